"""The verb-adverb classifier of Girju, Putcha and Moldovan (2003): Naive Bayes over seven features."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from relations.syntax import Parse, Token

_PHRASE_TYPES = {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "NUM": "QP", "ADP": "PP"}
_FAR = 5  # words; greater distances are one value


class Adverb(NamedTuple):
    word: str  # lower case
    parent: str  # the type of the phrase that it attaches to
    distance: int  # words between it and its verb, or -1 where it has none
    before: str  # the tags of its neighbours
    after: str

    @classmethod
    def in_parse(cls, parse: Parse, token: Token, governor: Token) -> "Adverb":
        before, after = (
            "" if not 0 <= i < len(parse.tokens) else "AUX" if parse.tokens[i].pos == "AUX" else parse.tokens[i].tag
            for i in (token.index - 1, token.index + 1)
        )
        parent = _PHRASE_TYPES.get(governor.pos, "NP")
        return cls(token.text.lower(), parent, abs(token.index - governor.index) - 1, before, after)


def seven_features(adverb: Adverb, dictionary: Container[str]) -> list[str]:
    """In the paper's order."""
    return [
        f"adverb {adverb.word}",
        f"parent {adverb.parent}",
        f"dictionary {adverb.word in dictionary}",
        f"distance {min(adverb.distance, _FAR)}",
        f"before {adverb.before}",
        f"after {adverb.after}",
        f"ly {adverb.word.endswith('ly')}",
    ]


class NaiveBayes:
    """The adverb dictionary is `glossed`, from WordNet, together with the manner adverbs of the examples."""

    def __init__(self, examples: Sequence[tuple[Adverb, bool]], glossed: Iterable[str]) -> None:
        self.dictionary = {*glossed, *(adverb.word for adverb, manner in examples if manner)}
        self._sizes = Counter(manner for _, manner in examples)
        rows = [seven_features(adverb, self.dictionary) for adverb, _ in examples]
        self._counts = Counter(
            (value, manner) for row, (_, manner) in zip(rows, examples, strict=True) for value in row
        )
        self._vocabularies = [set(column) for column in zip(*rows, strict=True)]

    def log_odds(self, adverb: Adverb) -> float:
        """Positive for manner. A value never seen in training has no say."""
        odds = math.log(self._sizes[True] / self._sizes[False])
        for value, vocabulary in zip(seven_features(adverb, self.dictionary), self._vocabularies, strict=True):
            if value in vocabulary:
                # The m-estimate, with a uniform prior and m the number of values that the feature takes.
                yes, no = ((self._counts[value, c] + 1) / (self._sizes[c] + len(vocabulary)) for c in (True, False))
                odds += math.log(yes / no)
        return odds
