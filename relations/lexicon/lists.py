"""A user's own vocabulary, which adds to WordNet's."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from relations.errors import InputError
from relations.pairs import read_rows

Related = Mapping[str, frozenset[str]]
File = str | os.PathLike[str] | None


@dataclass(frozen=True, eq=False)
class WordLists:
    """Entries are words or phrases in lower case. Synonyms and antonyms are listed in both directions."""

    synonyms: Related = field(default_factory=dict)
    antonyms: Related = field(default_factory=dict)
    hypernyms: Related = field(default_factory=dict)  # from the narrower word to the broader ones
    stop_words: frozenset[str] = frozenset()


NO_LISTS = WordLists()

MAX_ROW_ENTRIES = 200  # a row of synonyms relates each entry to every other

_HEADING = re.compile(r"(?:word|term|phrase|entry|synonym|antonym|hypernym|hyponym|opposite)s?[ _]?\d*")
_STOP_HEADING = re.compile(r"stop[ _-]?words?")


def read_word_lists(
    *, synonyms: File = None, antonyms: File = None, hypernyms: File = None, stop_words: File = None
) -> WordLists:
    """Reads files with a word or phrase on each line, then its synonyms, antonyms or hypernyms, each after a tab.

    The entries of a line of synonyms are all synonyms of each other. Lines that start with "#" are comments.
    """
    same = [(a, b) for row in _rows(synonyms, "synonym") for a in row for b in row]
    opposed = [pair for word, *rest in _rows(antonyms, "antonym") for b in rest for pair in ((word, b), (b, word))]
    broader = [(word, other) for word, *rest in _rows(hypernyms, "hypernym") for other in rest]
    stops = frozenset(word for row in _rows(stop_words) for word in row if not _STOP_HEADING.fullmatch(word))
    return WordLists(_related(same), _related(opposed), _related(broader), stops)


def bare_spelling(entry: str) -> str:
    """The spelling under which a run of tokens finds an entry: "u.s." is "us", and "sign-off" is "sign off"."""
    return " ".join(entry.replace(".", "").replace("-", " ").split())


def _rows(path: File, relation: str = "") -> list[list[str]]:
    if path is None:
        return []
    rows = [(line, cells) for line, cells in read_rows(path, _HEADING) if not cells[0].startswith("#")]
    for line, cells in rows if relation else ():
        if len(cells) == 1:
            raise InputError(f'Line {line} of {path} has only "{cells[0][:60]}": put a tab before its {relation}.')
        if len(cells) > MAX_ROW_ENTRIES:
            raise InputError(f"Line {line} of {path} has {len(cells):,} entries: keep to {MAX_ROW_ENTRIES} a line.")
    return [[cell.lower().replace("_", " ") for cell in cells] for _, cells in rows]


def _related(pairs: Iterable[tuple[str, str]]) -> Related:
    found = defaultdict(set)
    for word, other in pairs:
        if word != other:
            found[word].add(other)
    for word in list(found):
        found[bare_spelling(word)] |= found[word]
    return {word: frozenset(others) for word, others in found.items()}
