"""Seven measures of how alike two words are in WordNet, each scaled to run from 0 to 1.

A word scores by the best pair of senses. All but Lesk's depend only on a shared ancestor and on what lies nearest
below it on each side, so a whole text is merged into one table, and a word meets all of its words in one pass.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from relations.lexicon.chains import stem
from relations.lexicon.wordnet import wordnet
from relations.words import STOP_WORDS

Word = tuple[str, str]  # a lemma, and WordNet's letters for its parts of speech

_SENSES = 4  # rarer ones make most pairs of words look alike
_REMEMBERED = 20_000
_ROOT = -1  # joins the verbs' many hierarchies into one
_HEIGHT = {"n": 19, "v": 13}
_MOST_INFORMATION = 16.0  # about that of a synset that was never seen


class Measures(NamedTuple):
    path: float
    leacock_chodorow: float
    lesk: float
    wu_palmer: float
    resnik: float
    lin: float
    jiang_conrath: float


class _Below(NamedTuple):
    """The least distance to, and the least information of, the senses under an ancestor."""

    distance: int
    information: float


class Vocabulary:
    """The words of a text, ready to be compared with."""

    def __init__(self, words: Iterable[Word]) -> None:
        words = set(words)
        self._lemmas = {lemma for lemma, _ in words}
        self._ancestors = _merged(entry for word in words for entry in _ancestors(word).items())
        self._defined: dict[str, list[Word]] = defaultdict(list)
        for word in words:
            for term in _definition(word):
                self._defined[term].append(word)

    def nearest(self, word: Word) -> Measures:
        """Each measure's highest value between the word and any of the text's. A word that the text has scores 1."""
        if word[0] in self._lemmas:
            return Measures(*[1.0] * len(Measures._fields))
        own, lesk = _ancestors(word), self._lesk(word)
        found = [Measures(0.0, 0.0, lesk, 0.0, 0.0, 0.0, 0.0)]
        for above in own.keys() & self._ancestors.keys():
            left, right = own[above], self._ancestors[above]
            steps, apart = left.distance + right.distance, left.information + right.information
            shared = wordnet().information(above) if above != _ROOT else 0.0
            depth, longest = _depth(above), 2 * _HEIGHT["n" if word[1] == "n" else "v"]
            found.append(
                Measures(
                    path=1 / (steps + 1),
                    leacock_chodorow=1 - math.log(steps + 1, longest),
                    lesk=lesk,
                    wu_palmer=2 * depth / (steps + 2 * depth),
                    resnik=min(shared / _MOST_INFORMATION, 1.0),
                    lin=2 * shared / apart if apart else 1.0,
                    jiang_conrath=1 / (1 + apart - 2 * shared),
                )
            )
        return Measures(*map(max, zip(*found, strict=True)))

    def _lesk(self, word: Word) -> float:
        """The overlap of two words' definitions, as a cosine."""
        terms = _definition(word)
        shared = Counter(other for term in terms for other in self._defined.get(term, ()))
        return max((n / math.sqrt(len(terms) * len(_definition(other))) for other, n in shared.items()), default=0.0)


def measures(word: Word, other: Word) -> Measures:
    """
    >>> measures(("car", "n"), ("automobile", "n")).path
    1.0
    """
    return Vocabulary([other]).nearest(word)


def _synsets(word: Word) -> list[int]:
    return wordnet().synsets(*word)[:_SENSES]


@lru_cache(_REMEMBERED)
def _ancestors(word: Word) -> dict[int, _Below]:
    net, found = wordnet(), []
    for synset in _synsets(word):
        distances = net.ancestors(synset)
        if net.pos(synset) == "v":
            distances[_ROOT] = max(distances.values()) + 1
        found += [(above, _Below(distance, net.information(synset))) for above, distance in distances.items()]
    return _merged(found)


def _merged(entries: Iterable[tuple[int, _Below]]) -> dict[int, _Below]:
    table: dict[int, _Below] = {}
    for above, new in entries:
        old = table.get(above)
        table[above] = _Below(min(old[0], new[0]), min(old[1], new[1])) if old else new
    return table


@lru_cache(_REMEMBERED)
def _depth(synset: int) -> int:
    """The synsets on the longest way from the top down to this one."""
    return 1 if synset == _ROOT else 1 + max(map(_depth, wordnet().linked("hypernym", synset)), default=0)


@lru_cache(_REMEMBERED)
def _definition(word: Word) -> frozenset[str]:
    """The stems of the word, its synonyms and its glosses, with the words just above or beside it."""
    net, parts = wordnet(), [word[0]]
    for synset in _synsets(word):
        near = [synset, *net.linked("hypernym", synset), *net.linked("similar", synset)[:2]]
        parts += [net.gloss(synset), *(net.word(sense) for other in near for sense in net.members(other))]
    return frozenset(map(stem, set(re.findall(r"\w+", " ".join(parts).lower())) - STOP_WORDS))
