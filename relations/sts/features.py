"""A pair's features. None changes when the texts change places. A name starts with its family."""

import re
from collections.abc import Iterator

import numpy as np

from relations.lexicon.chains import category
from relations.lexicon.measures import Measures, Vocabulary
from relations.lexicon.vectors import word_vector
from relations.sts.proofs import Proofs, both_ways, proof_features, score_features
from relations.sts.reading import Reading, unit
from relations.syntax import Token

_LETTERS = {"VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_CLASSES = ("number", "name", "thing", "idea", "verb", "modifier")
_CONCRETE = {f"noun.{name}" for name in "animal artifact body food object plant substance person".split()}
_MATCHED, _MISSING = 0.8, 0.3  # the cosines at which a word's best partner says the same, and says nothing of it


def pair_features(left: Reading, right: Reading, proofs: Proofs) -> dict[str, float]:
    row = score_features(proofs) | proof_features(proofs)
    one, other = _one_way(left, right), _one_way(right, left)
    for name in one:
        if name.startswith("vector"):
            row |= both_ways(name, one[name], other[name])
        else:
            row[name] = (one[name] + other[name]) / 2
    cosine = float(left.vector @ right.vector)
    for name in _CLASSES:  # people rate abstract texts more leniently than concrete ones, if they are alike at all
        row[f"share:{name}"] *= max(cosine, 0)
    return row | dict(_surface(left, right)) | {"vector:cosine": cosine, "vector:cosine squared": max(cosine, 0) ** 2}


def trigram_overlap(one: str, other: str) -> float:
    mine, theirs = ({text[start : start + 3] for start in range(len(text) - 2)} for text in (one, other))
    return 2 * len(mine & theirs) / (len(mine) + len(theirs) or 1)


def _one_way(text: Reading, other: Reading) -> dict[str, float]:
    """How well the other text covers this one's words."""
    vocabulary = Vocabulary(map(_entry, other.words))
    measured = np.array([vocabulary.nearest(_entry(word)) for word in text.words])
    row = {f"wordnet:{name}": value for name, value in zip(Measures._fields, measured.mean(axis=0), strict=True)}

    lemmas = {word.lemma for word in other.words}
    shared = np.array([word.lemma in lemmas for word in text.words])
    weights = (text.vectors**2).sum(axis=1) + 1e-6
    weights /= weights.sum()
    in_context = (unit(text.vectors) @ unit(other.vectors).T).max(axis=1)
    own, others = (np.array([word_vector(word.text.lower()) for word in side.words]) for side in (text, other))
    alone = np.maximum((own @ others.T).max(axis=1), shared)
    best = np.maximum.reduce([in_context, alone, measured[:, 0] == 1])
    missing = np.clip((_MATCHED - best) / (_MATCHED - _MISSING), 0, 1)
    row |= {
        "vector:in context": weights @ in_context,
        "vector:alone": weights @ alone,
        "vector:covered": 1 - weights @ missing,
        "vector:other words": 0.9 if shared.all() else np.average(in_context[~shared], weights=weights[~shared]),
    }
    classes = np.array([*map(_word_class, text.words)])
    for name in _CLASSES:
        row[f"class:{name}:weight dropped"] = (weights * missing)[classes == name].sum()
        row[f"class:{name}:dropped"] = np.log1p(missing[classes == name].sum())
        row[f"share:{name}"] = (classes == name).mean()
    return row


def _surface(left: Reading, right: Reading) -> Iterator[tuple[str, float]]:
    one, other = (" ".join(re.findall(r"\w+", side.parse.text.lower())) for side in (left, right))
    yield "surface:trigrams", trigram_overlap(one, other)
    yield "surface:length", min(len(one), len(other)) / (max(len(one), len(other)) or 1)
    found = [*_numbers_found(left, right), *_numbers_found(right, left)]
    yield "surface:numbers dropped", float(np.log1p(found.count(False)))
    yield "surface:numbers", (sum(found) + 2) / (len(found) + 2)


def _numbers_found(text: Reading, other: Reading) -> Iterator[bool]:
    """For each number that the text writes in digits, whether the other has it in any spelling."""
    values = {predicate.name for predicate in other.form.predicates if predicate.sort}
    equal = [range(p.start_char, p.end_char) for p in text.form.predicates if p.sort and p.name in values]
    digits = set(re.findall(r"\d+", other.parse.text))
    for number, start in {match[0]: match.start() for match in re.finditer(r"\d+", text.parse.text)}.items():
        yield number in digits or any(start in span for span in equal)


def _entry(word: Token) -> tuple[str, str]:
    return word.lemma, _LETTERS.get(word.pos, "n")


def _word_class(word: Token) -> str:
    if word.pos == "NUM" or word.text[0].isdigit():
        return "number"
    if word.pos == "NOUN":
        return "thing" if category(word.lemma) in _CONCRETE else "idea"
    return {"PROPN": "name", "VERB": "verb"}.get(word.pos, "modifier")
