"""Reads the pairs of SemEval's STS task: STS.input.GENRE.txt beside STS.gs.GENRE.txt."""

from pathlib import Path
from typing import NamedTuple

from relations.errors import InputError


class Rated(NamedTuple):
    genre: str
    left: str
    right: str
    score: float


def read_split(data: Path, split: str) -> list[Rated]:
    folder, pairs = data / "sts2012" / split, []
    for path in sorted(folder.glob("STS.input.*.txt")):
        genre = path.name.split(".")[2]
        scores = (folder / f"STS.gs.{genre}.txt").read_text().split()
        for line, score in zip(path.read_bytes().splitlines(), scores, strict=True):
            left, right = line.decode().split("\t")
            pairs.append(Rated(genre, left.strip(), right.strip(), float(score)))
    if not pairs:
        raise InputError(f"{folder} has no STS.input.*.txt files: give the folder that holds sts2012/.")
    return pairs
