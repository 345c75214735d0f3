"""Sentences as one array of atoms: the numbers that features are made from, a row for each word.

A sentence takes the rows `gap, root, words..., gap`, so that a feature may look two places to either side. Stored
models depend on these definitions: add columns, and change none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

SPELLING = "w form shape stem a1 a2 a3 a4 z1 z2 z3 z4".split()  # w is in lower case; a is a prefix and z a suffix
COLUMNS = [
    *SPELLING,
    "case",  # of the whole sentence
    *("k1", "k2", "k3"),  # word classes, from coarse to fine
    "t",  # the tag: universal and language-specific together
    "p",  # the universal tag alone
    "rival",  # the second likeliest tag, where it stands a chance
    "f",  # the word itself if it is among the commonest, else its tag
    "span",  # direction and distance to the head
]
COLUMN = {name: number for number, name in enumerate(COLUMNS)}
WORD, TAG, UNIVERSAL, COMMON = COLUMN["w"], COLUMN["t"], COLUMN["p"], COLUMN["f"]
ROOT = 1  # every atom of a root's row; those of a gap are 0
FIRST_TAG = 2

_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(.)\1\1+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "..."})


@dataclass(frozen=True)
class Sheet:
    atoms: np.ndarray  # (rows, columns)
    roots: np.ndarray  # each sentence's row for its root
    lengths: np.ndarray  # in words
    rows: np.ndarray  # each word's row

    def __getitem__(self, column: str) -> np.ndarray:
        return self.atoms[self.rows, COLUMN[column]]

    def __setitem__(self, column: str, values: np.ndarray) -> None:
        self.atoms[self.rows, COLUMN[column]] = values

    def each_word(self, values: np.ndarray) -> np.ndarray:
        """A value for each sentence, repeated for its words."""
        return np.repeat(values, self.lengths)

    def spans(self) -> Iterator[slice]:
        """Each sentence's share of an array that has an item for each word."""
        ends = np.cumsum(self.lengths).tolist()
        return map(slice, [0, *ends], ends)


def lay_out(sentences: Sequence[Sequence[str]]) -> Sheet:
    """The sheet with the columns that spelling alone decides."""
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(word, len(numbers)) for word in chain.from_iterable(sentences)], np.intp)
    lengths = np.array([len(sentence) for sentence in sentences], np.intp)
    roots = np.cumsum(lengths + 3) - lengths - 1
    rows = np.arange(len(words)) + np.repeat(3 * np.arange(len(lengths)) + 3, lengths)
    sheet = Sheet(np.zeros((len(words) + 3 * len(lengths) + 4, len(COLUMNS)), np.uint32), roots, lengths, rows)
    sheet.atoms[roots] = ROOT
    spellings = np.frombuffer(b"".join(map(_spelling, numbers)), np.uint32).reshape(-1, len(SPELLING))
    sheet.atoms[rows, : len(SPELLING)] = spellings[words]
    sheet["case"] = sheet.each_word(np.array([_case(sentence) for sentence in sentences]))
    return sheet


def look_up(known: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(len(values), -1)
    places = np.searchsorted(known, values).clip(max=len(known) - 1)
    return np.where(known[places] == values, places, -1)


@lru_cache(50_000)
def _spelling(word: str) -> bytes:
    form = _DIGIT.sub("0", word.translate(_PLAIN))
    lower = form.lower()
    shape = _RUN.sub(r"\1\1", "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in form))
    parts = [lower, form, shape, lower[:5], lower[:1], lower[:2], lower[:3], lower[:4]]
    parts += [lower[-1:], lower[-2:], lower[-3:], lower[-4:]]
    return np.array([crc32(part.encode(errors="replace")) for part in parts], np.uint32).tobytes()


def _case(words: Sequence[str]) -> int:
    text = " ".join(words)
    return 2 if text.islower() else 3 if text.isupper() else 4 if text.istitle() else 5
