"""Reads PropBank's skeleton files for the English Web Treebank, joined to their words from Universal Dependencies."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from relations.roles.tags import Argument


@dataclass(frozen=True, slots=True)
class Annotated:
    words: list[str]
    tags: list[str]  # Penn Treebank
    tree: list[str]  # each word's fragment of the constituency parse, such as "(NP*"
    frames: dict[int, list[Argument]]  # by the predicate's word


def read_propbank(folder: Path, split: str) -> Iterator[Annotated]:
    """The sentences of "train", "dev" or "test", but for any that the two sources cut into words differently."""
    words = {}
    for lines in _blocks(folder / f"ud-r2.2-words.{split}.conllu.gz"):
        name = next(line.split()[-1] for line in lines if line.startswith("# sent_id"))
        words[name] = [line.split("\t")[1] for line in lines if line.partition("\t")[0].isdigit()]
    for lines in _blocks(folder / f"ewt.{split}.gold_skel.gz"):
        rows = [line.split() for line in lines if not line.startswith("#")]
        if not rows:
            continue
        document = Path(rows[0][0])
        own = words[f"{document.parts[2]}-{document.name.removesuffix('.xml')}-{int(rows[0][1]) + 1:04}"]
        if len(own) == len(rows):
            columns = list(zip(*rows, strict=True))
            predicates = [word for word, roleset in enumerate(columns[7]) if roleset != "-"]
            frames = {word: _arguments(column) for word, column in zip(predicates, columns[8:], strict=False)}
            yield Annotated(own, list(columns[4]), list(columns[5]), frames)


def _blocks(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from (list(lines) for filled, lines in groupby(map(str.strip, file), key=bool) if filled)


def _arguments(column: tuple[str, ...]) -> list[Argument]:
    arguments, label, start = [], "", 0
    for word, cell in enumerate(column):
        if cell.startswith("("):
            label, start = cell.strip("(*)").replace("ARGM-", ""), word
        if cell.endswith(")"):
            arguments.append((label, start, word + 1))
    return arguments
