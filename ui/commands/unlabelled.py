"""The text behind each `--unlabelled` of `relqa parser train`."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from indexing.paths import absolute, missing
from qa import Collection
from relations.pairs import read_text
from relations.parser.conllu import MAX_FILE_BYTES, is_conllu, read_blocks
from relations.parser.words import SPACES
from ui.commands.documents import show_skipped


def unlabelled_text(sources: Sequence[str], language: str) -> Iterator[str | list[str]]:
    for source in sources:  # a slip in the last must not wait until the others have been read
        if not Collection.exists(source) and not os.path.exists(absolute(source)):  # noqa: PTH110 (it never raises)
            raise missing(source)
    return chain.from_iterable(_text_of(source, language) for source in sources)


def _text_of(source: str, language: str) -> Iterator[str | list[str]]:
    if Collection.exists(source):
        with Collection(source) as docs:
            yield from docs.texts()
        return
    path = Path(absolute(source))
    files = sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]
    already_cut = [file for file in files if is_conllu(file) or language == SPACES]
    for file in already_cut:
        yield from (
            (block.words for block in read_blocks(file)) if is_conllu(file) else [read_text(file, MAX_FILE_BYTES)]
        )
    if len(already_cut) < len(files):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Collection(folder) as docs:
            skipped = [file for file in docs.add(path).skipped if not is_conllu(file.path)]
            show_skipped(skipped, most=len(skipped))
            yield from docs.texts()
