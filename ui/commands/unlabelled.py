"""The text behind each `--unlabelled` of `relqa parser train`."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from indexing.paths import absolute, check_exists
from qa import Collection
from relations import InputError
from relations.pairs import read_text
from relations.parser.conllu import MAX_FILE_BYTES, is_conllu, read_blocks
from relations.parser.steps import Steps
from relations.parser.words import SPACES
from ui.commands.documents import show_skipped

WORK_ENDING = ".steps"


def unlabelled_text(sources: Sequence[str], language: str, steps: Steps) -> Iterator[str | list[str]]:
    for source in sources:  # a slip in the last must not wait until the others have been read
        if not Collection.exists(source):
            check_exists(source)
        elif language == SPACES:
            raise InputError(f"An index does not keep a sentence on each line: with `{SPACES}`, give the files.")
    return chain.from_iterable(_text_of(source, language, steps) for source in sources)


def _text_of(source: str, language: str, steps: Steps) -> Iterator[str | list[str]]:
    if Collection.exists(source):
        with Collection(source) as docs:
            yield from docs.texts()
        return
    path = Path(absolute(source))
    files = _visible_files(path) if path.is_dir() else [path]
    raw = (".txt.gz", ".txt") if language == SPACES else (".txt.gz",)
    direct = [f for f in files if is_conllu(f) or f.name.lower().endswith(raw) or (f == path and language == SPACES)]
    for file in direct:
        yield from (
            (block.words for block in read_blocks(file)) if is_conllu(file) else [read_text(file, MAX_FILE_BYTES)]
        )
    if len(direct) < len(files) and language != SPACES:
        yield from _documents(path, {*map(str, direct)}, steps)


def _visible_files(folder: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and not name.endswith(WORK_ENDING)]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(Path.is_file, files))


def _documents(path: Path, already_read: set[str], steps: Steps) -> Iterator[str]:
    """They are indexed among the steps, so a run that goes on need not read them again."""
    with Collection(steps.scratch(str(path))) as docs:
        report = docs.add(
            path, exclude=[f"*{WORK_ENDING}"], progress=lambda done, total: steps.progress(path.name, done, total)
        )
        skipped = [f for f in report.skipped if f.path not in already_read and not f.path.endswith(WORK_ENDING)]
        show_skipped(skipped, most=len(skipped))
        yield from docs.texts()
