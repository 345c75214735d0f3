"""One reader for each kind of file. A reader takes bytes and gives a `Document`, or raises `InputError`."""

import re
import zipfile
import zlib
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from indexing.readers.characters import plain, plain_block
from indexing.readers.hyphens import mend_hyphens
from indexing.readers.structure import gather
from indexing.records import Document
from relations import InputError

_REVISION = 2  # raise it when files would now be read or split differently: they are then indexed again
HAS_OCR = find_spec("rapidocr") is not None
VERSION = f"{_REVISION}+ocr" if HAS_OCR else str(_REVISION)

_ENDINGS = {
    "text": ".txt .text .log .rst",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "delimited": ".csv .tsv",
    "jsonl": ".jsonl .ndjson",
    "pdf": ".pdf",
    "office.docx": ".docx .docm",
    "office.xlsx": ".xlsx .xlsm",
    "office.pptx": ".pptx .pptm",
}
READERS = {ending: reader for reader, endings in _ENDINGS.items() for ending in endings.split()}
_NEWER_FORMAT = {
    ".doc": "docx",
    ".odt": "docx",
    ".rtf": "docx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".ppt": "pptx",
    ".odp": "pptx",
}

# What zipfile, lxml and openpyxl raise for an archive that is cut short, or lacks or garbles a part.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
)
_STOCK_TITLE = re.compile(
    r"\W*(untitled|anonymous|unspecified|(word |powerpoint )?(document|presentation))\W*\d*"
    r"|microsoft \w+ - .*|.*\.(docx?|pdf|pptx?|xlsx?|indd|dvi|tex|tmp)",
    re.I,
)
_MAX_TITLE_CHARS = 200
_MAX_HEADING_CHARS = 300


def check_kind(path: Path) -> None:
    ending = path.suffix.lower()
    if ending in _NEWER_FORMAT:
        raise InputError(f"relqa does not read this kind of file; save a copy as .{_NEWER_FORMAT[ending]}")
    if ending not in READERS:
        usual = ", ".join(endings.split()[0] for endings in _ENDINGS.values())
        raise InputError(f"relqa does not read this kind of file; it reads {usual}")


def read_document(path: Path, data: bytes) -> Document:
    """The document in `data`, read as the file name's ending says. Its title defaults to the file's name."""
    check_kind(path)
    if not data:
        raise InputError("the file is empty")
    document = _read(READERS[path.suffix.lower()], data)
    # Every passage carries its headings, so a whole paragraph that is styled as one counts as text.
    blocks = [replace(b, level=0) if b.level and len(b.text) > _MAX_HEADING_CHARS else b for b in document.blocks]
    blocks = gather(map(plain_block, mend_hyphens(blocks)))
    if not any(block.text.strip() for block in blocks):
        raise InputError("the file holds no text")
    title = plain(document.title)[:_MAX_TITLE_CHARS]
    if not title or _STOCK_TITLE.fullmatch(title):
        title = path.stem.replace("_", " ")
    return replace(document, blocks=blocks, title=title)


def _read(reader: str, data: bytes) -> Document:
    read = import_module(f"{__name__}.{reader}").read
    try:
        return read(data)
    except _DAMAGE as error:
        if isinstance(error, InputError) or not reader.startswith("office."):
            raise
        raise InputError("the file is damaged, or is not the kind that its name says; get a whole copy") from error
