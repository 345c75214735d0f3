"""Look-ups in the compiled WordNet. Words are lower-case lemmas, with spaces inside; synsets and senses are numbers."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from relations.models.arrays import load_arrays
from relations.models.cache import load_once

TABLES = Path(__file__).with_name("wordnet.npz")
GLOSSES = Path(__file__).with_name("glosses.npz")

POS = "nvar"  # noun, verb, adjective, adverb
SYNSET_LINKS = ("hypernym", "similar", "entailment", "cause", "attribute", "holonym")
SENSE_LINKS = ("antonym", "derivation", "pertainym")


class _Lists:
    """A list of numbers for each number, stored end to end."""

    def __init__(self, lengths: np.ndarray, values: np.ndarray) -> None:
        self._ends = np.concatenate([[0], np.cumsum(lengths, dtype=np.int32)]).data
        self._values = values.data  # a memoryview is indexed several times faster than an array

    def __getitem__(self, key: int) -> list[int]:
        return self._values[self._ends[key] : self._ends[key + 1]].tolist()


class WordNet:
    """A sense is one meaning of one word. A word's senses are numbered together, the commonest first in each POS."""

    def __init__(self) -> None:
        arrays = load_arrays(TABLES)
        self.words = _lines(arrays["words"])
        self._categories = _lines(arrays["categories"])
        counts, synsets = arrays["senses_of_word"], arrays["synset_of_sense"]
        self._senses = _Lists(counts, np.arange(len(synsets)))
        self._members = _Lists(np.bincount(synsets), np.argsort(synsets, kind="stable"))
        self._word, self._synset = np.repeat(np.arange(len(counts)), counts).data, synsets.data
        self._uses, self._pos, self._category = arrays["uses"].data, arrays["pos"].data, arrays["category"].data
        self._information = arrays["information"].astype(np.float32).data
        self._links = {name: _Lists(arrays[f"{name}:lengths"], arrays[name]) for name in SYNSET_LINKS + SENSE_LINKS}

    def __contains__(self, word: str) -> bool:
        return bool(self.senses(word))

    def senses(self, word: str, pos: str = POS) -> list[int]:
        """The word's senses in any of the parts of speech whose letters are in `pos`."""
        place = bisect_left(self.words, word)
        if self.words[place : place + 1] != [word]:
            return []
        return [sense for sense in self._senses[place] if POS[self._pos[self._synset[sense]]] in pos]

    def synsets(self, word: str, pos: str = POS) -> list[int]:
        return [self._synset[sense] for sense in self.senses(word, pos)]

    def word(self, sense: int) -> str:
        return self.words[self._word[sense]]

    def synset(self, sense: int) -> int:
        return self._synset[sense]

    def uses(self, sense: int) -> int:
        """How often the sense occurs in WordNet's tagged corpus, up to 255."""
        return self._uses[sense]

    def members(self, synset: int) -> list[int]:
        return self._members[synset]

    def pos(self, synset: int) -> str:
        return POS[self._pos[synset]]

    def category(self, synset: int) -> str:
        """The lexicographer's file, such as "noun.person"."""
        return self._categories[self._category[synset]]

    def information(self, synset: int) -> float:
        """Information content: minus the log of the share of nouns, or of verbs, that fall under the synset."""
        return self._information[synset]

    def linked(self, link: str, key: int) -> list[int]:
        """Synsets linked to a synset by one of `SYNSET_LINKS`, or senses to a sense by one of `SENSE_LINKS`."""
        return self._links[link][key]

    def ancestors(self, synset: int) -> dict[int, int]:
        """The synset and all above it, each with its distance."""
        distances, waiting = {synset: 0}, [synset]
        for current in waiting:
            for above in self._links["hypernym"][current]:
                if above not in distances:
                    distances[above] = distances[current] + 1
                    waiting.append(above)
        return distances

    def gloss(self, synset: int) -> str:
        """The definition, without its examples."""
        return self._glosses[synset]

    @cached_property
    def _glosses(self) -> Sequence[str]:
        return _lines(load_arrays(GLOSSES)["glosses"])


def _lines(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")


wordnet = load_once(WordNet)
