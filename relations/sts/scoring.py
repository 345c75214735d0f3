"""`relations.similarity`: how alike two texts are in meaning, with the proofs behind the score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from relations.errors import InputError, checked_text
from relations.logic.proof import Proof
from relations.parsers import ParserName
from relations.sts.conflict import contradiction
from relations.sts.features import pair_features, trigram_overlap
from relations.sts.model import CONTRADICTION_COST, TOP, Model, shared_model
from relations.sts.proofs import Proofs, prove_both_ways, prover_score
from relations.sts.reading import Reading, read

MAX_TEXT_CHARS = 5000
BATCH = 64  # pairs


@dataclass(frozen=True, slots=True)
class Similarity:
    score: float  # from 0 for unrelated texts to 5 for the same meaning
    prover_score: float  # the unsupervised score: 5 times the mean of the two proofs' scores
    contradiction: str  # what lowered the score, such as "negation" or "swapped roles", or the empty string
    proofs: tuple[Proof, Proof]  # of the first text from the second, and of the second from the first

    def to_dict(self, *, proofs: bool = True) -> dict[str, Any]:
        scores = {"score": self.score, "prover_score": self.prover_score, "contradiction": self.contradiction or None}
        return scores | ({"proofs": [proof.to_dict() for proof in self.proofs]} if proofs else {})


@dataclass(frozen=True, slots=True)
class Comparison:
    """All that is known of a pair before the model sees it."""

    proofs: Proofs
    features: dict[str, float]
    contradiction: str
    contradiction_weight: float
    evident: float | None  # the score of a pair that needs no model


def similarity(left: str, right: str, *, parser: ParserName = None) -> Similarity:
    """How alike two texts are in meaning. Their order makes no difference to the score.

    >>> similarity("The dog chased the cat.", "The cat chased the dog.").contradiction
    'swapped roles'
    """
    return next(_scored([checked_pair(left, right)], parser))


def similarities(pairs: Iterable[tuple[str, str]], *, parser: ParserName = None) -> list[Similarity]:
    """`similarity` for each pair, but faster."""
    checked = []
    for number, pair in enumerate(pairs, 1):
        texts = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else ()
        if len(texts) != 2:
            raise InputError(f"Pair {number} is not two texts: give a list such as [(left, right), (left, right)].")
        checked.append(checked_pair(texts[0], texts[1], f" of pair {number}"))
    return list(_scored(checked, parser))


def checked_pair(left: object, right: object, place: str = "") -> tuple[str, str]:
    return (
        checked_text(left, MAX_TEXT_CHARS, f"first text{place}"),
        checked_text(right, MAX_TEXT_CHARS, f"second text{place}"),
    )


def compare(left: Reading, right: Reading, *, drop_unbound: bool = True) -> Comparison:
    proofs = prove_both_ways(left.form, right.form, drop_unbound=drop_unbound)
    one, other = (" ".join(side.parse.text.casefold().split()).removesuffix(".") for side in (left, right))
    evident = TOP if one == other else None
    if not (_is_legible(one) and _is_legible(other)):
        return Comparison(proofs, {}, "", 0.0, evident or TOP * trigram_overlap(one, other))
    kind, weight = contradiction(left, right, proofs) if evident is None else ("", 0.0)
    return Comparison(proofs, pair_features(left, right, proofs), kind, weight, evident)


def scores(model: Model, comparisons: Sequence[Comparison]) -> np.ndarray:
    learned = model.predict([found.features for found in comparisons])
    return np.array(
        [
            score * (1 - CONTRADICTION_COST * found.contradiction_weight) if found.evident is None else found.evident
            for score, found in zip(learned, comparisons, strict=True)
        ]
    )


def _scored(pairs: Sequence[tuple[str, str]], parser: ParserName) -> Iterator[Similarity]:
    for start in range(0, len(pairs), BATCH):
        batch = pairs[start : start + BATCH]
        readings = read((text for pair in batch for text in pair), parser)
        comparisons = [compare(readings[left], readings[right]) for left, right in batch]
        for score, found in zip(scores(shared_model(), comparisons).tolist(), comparisons, strict=True):
            unsupervised = TOP if found.evident == TOP else TOP * prover_score(found.proofs)
            # The last digits depend on the order of sums, and so on the order of the texts.
            yield Similarity(round(score, 3), round(unsupervised, 3), found.contradiction, found.proofs["full"])


def _is_legible(text: str) -> bool:
    """Whether the text is mostly in the Latin alphabet. To the models, all that is not looks much the same."""
    signs = [sign for sign in text if sign.isalnum()]
    return 2 * sum(sign.isascii() for sign in signs) > len(signs)
