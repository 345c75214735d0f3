"""One reader for each kind of file. A reader takes bytes and gives a `Document`, or raises `InputError`."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from indexing.readers.characters import plain_block
from indexing.readers.structure import gather
from indexing.records import Document
from relations import InputError

VERSION = 1  # raise it when files would now be read or split differently: they are then indexed again

READERS = {".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".pdf": "pdf"}


def check_kind(path: Path) -> None:
    if path.suffix.lower() not in READERS:
        raise InputError(f"relqa does not read this kind of file; it reads {', '.join(READERS)}")


def read_document(path: Path, data: bytes) -> Document:
    """The document in `data`, read as the file name's ending says. Its title defaults to the file's name."""
    check_kind(path)
    if not data:
        raise InputError("the file is empty")
    document: Document = import_module(f"{__name__}.{READERS[path.suffix.lower()]}").read(data)
    if not any(block.text.strip() for block in document.blocks):
        raise InputError("the file holds no text")
    return replace(
        document, blocks=gather(map(plain_block, document.blocks)), title=document.title or path.stem.replace("_", " ")
    )
