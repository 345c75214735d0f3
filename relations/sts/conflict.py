"""Finds whether two texts contradict each other, which STS has too few examples to teach.

A wrong parse can make the prover see a contradiction, the more easily the more the texts differ. So one counts in full
only between texts that otherwise say the same, with more leeway if the wording bears it out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from relations.logic.inference import MUTUAL_VERBS, SYMMETRIC_VERBS
from relations.logic.polarity import NEGATIVE_WORDS
from relations.logic.proof import Proof, Step
from relations.sts.proofs import Proofs
from relations.sts.reading import Reading

_FIRM = 0.8  # the least weight of a relation that is proved as it stands, and not as a loose link
_SENTENCE = 16  # concepts; in a longer text, one contradiction is a smaller part of what is said
_LONGEST_PHRASE = 8
_NEGATORS = NEGATIVE_WORDS | {"without", "non"}
_ADDITIVE = ("only", "just", "merely", "simply", "doubt", "least")  # "not only" and the like deny nothing
_NUMBER = re.compile(r"\.? ?\d")
_JOINERS = frozenset("and or nor , & / - as well".split())
_MUTUAL = SYMMETRIC_VERBS | set("near next beside opposite adjacent similar same versus vs".split())


def contradiction(left: Reading, right: Reading, proofs: Proofs) -> tuple[str, float]:
    """The clearest kind of contradiction and its weight from 0 to 1, or ("", 0)."""
    concepts = [step for proof in proofs["basic"] for step in proof.steps if step.goal.kind != "NE"]
    unmatched, size = sum(step.premise is None for step in concepts), max(len(concepts), 1)
    found = [
        (float(np.interp(unmatched, (allowed, 2 * allowed + 2), (1, 0))), kind)
        for kind, allowed in _evidence(left, right, proofs)
        if unmatched < allowed + 1 or unmatched < size / 2
    ]
    weight, kind = max(found, default=(0.0, ""))
    return kind if weight else "", weight * min(1.0, 2 * _SENTENCE / size) ** 0.5


def _evidence(left: Reading, right: Reading, proofs: Proofs) -> Iterator[tuple[str, int]]:
    """Each sign of a contradiction, with the number of unmatched concepts that casts no doubt on it."""
    full = proofs["full"]
    one, other = ({step.reason for step in proof.contradictions if _telling(step, proof)} for proof in full)
    yield from ((reason, 0) for reason in one & other)
    if _exchanged(full[0], right) and _exchanged(full[1], left):
        yield "swapped roles", 2
    loose = any(step.weight < _FIRM for proof in full for step in proof.steps if step.goal.kind != "NE")
    if loose and _mirrored(left, right) and _mirrored(right, left):
        yield "swapped roles", _SENTENCE
    if _negators(left) != _negators(right):
        if "negation" in one & other:
            yield "negation", 2
        elif loose and _plain_words(left) == _plain_words(right):
            yield "negation", _SENTENCE


def _telling(step: Step, proof: Proof) -> bool:
    """Leaves out another name, number or noun, whose cost the model has learned, and opposites that both texts have."""
    if step.reason == "antonym":
        return step.goal.kind != "N" and all(fact.name != step.goal.name for fact in proof.premise.predicates)
    return not step.reason.startswith("another")


def _negators(text: Reading) -> int:
    tokens = text.parse.tokens
    return sum(
        (token.lemma in _NEGATORS or token.dep == "neg")
        and not (token.lemma == "no" and _NUMBER.match(text.parse.text, token.end_char))  # "Question No 6"
        and not (token.index + 1 < len(tokens) and tokens[token.index + 1].lemma in _ADDITIVE)
        for token in tokens
    )


def _plain_words(text: Reading) -> list[str]:
    return [word.lemma for word in text.words if word.lemma not in _NEGATORS]


def _mutual(text: Reading) -> set[int]:
    """The words whose two parties can change places: "met", "next to", "talked with"."""
    parse = text.parse
    with_another = {token.head for token in parse.tokens if parse.preposition(token) == "with"}
    return {
        token.index
        for token in parse.tokens
        if token.lemma in _MUTUAL or (token.lemma in MUTUAL_VERBS and token.index in with_another)
    }


def _exchanged(proof: Proof, premise: Reading) -> bool:
    """Whether two things each stand in a relation where the goal has the other."""
    fillers = defaultdict(set)
    for fact in proof.premise.predicates:
        if fact.kind == "SR":
            fillers[fact.name, fact.args[0]].add(fact.args[1])
    mutual, displaced = _mutual(premise), set()
    for step in proof.steps:
        if step.goal.kind == "SR" and step.weight < _FIRM and all(arg in proof.bindings for arg in step.goal.args):
            governor, argument = (proof.bindings[arg] for arg in step.goal.args)
            if governor not in mutual:
                displaced |= {(argument, other) for other in fillers[step.goal.name, governor] - {argument}}
    return any((second, first) in displaced for first, second in displaced)


def _mirrored(left: Reading, right: Reading) -> bool:
    """Whether the words are the same but for two phrases that change places, which shows even in a wrong parse."""
    one, other = (
        [token for token in side.parse.tokens if token.lemma not in ("a", "an", "the") and token.tag != "."]
        for side in (left, right)
    )
    words, others = ([token.text.lower() for token in side] for side in (one, other))
    if words == others or sorted(words) != sorted(others):
        return False
    differing = [place for place, (a, b) in enumerate(zip(words, others, strict=True)) if a != b]
    start, end = differing[0], differing[-1] + 1
    between = [
        one[first:last]
        for first in range(start + 1, min(end, start + _LONGEST_PHRASE + 1))
        for last in range(max(first, end - _LONGEST_PHRASE), end)
        if others[start:end] == words[last:end] + words[first:last] + words[start:first]
    ]
    mutual = _mutual(left)
    return bool(between) and not any(
        all(token.lemma in _JOINERS for token in middle) or any(token.index in mutual for token in middle)
        for middle in between
    )
