"""The full aligner: learned links, assigned globally and many to many, with learned types and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from relations.alignment.aligner import Match, match_by_rules
from relations.alignment.comparison import Comparison, SentencePair
from relations.alignment.context import Group, Row
from relations.alignment.features import Evidence, wording
from relations.alignment.matching import best_matching
from relations.alignment.phrases import Word
from relations.alignment.records import TYPES
from relations.alignment.rules import RULES, first_rule
from relations.models.arrays import load_arrays, save_arrays
from relations.models.cache import load_once
from relations.models.trees import Trees, sigmoid

WEIGHTS = Path(__file__).with_name("aligner.npz")

LINK_FROM = 0.4  # the least probability of a link
_RIVALS = 3  # partners that the model weighs for each chunk
_FORESTS = ("links", "types", "scores")


@dataclass(frozen=True)
class Model:
    links: Trees  # the log-odds that two chunks are in one link
    types: Trees  # the trees take turns among `TYPES`
    scores: Trees  # given the type
    wordings: np.ndarray  # see `features.wording`
    wording_weights: np.ndarray  # (wordings, types), added to the trees' logits

    def probabilities(self, rows: Sequence[Row]) -> np.ndarray:
        return sigmoid(self.links.predict(rows))

    def type_logits(self, rows: Sequence[Row], wordings: Sequence[set[int]]) -> np.ndarray:
        """(rows, types)"""
        known = ([self._numbers[name] for name in names if name in self._numbers] for names in wordings)
        return self._by_type.predict(rows) + [
            self.wording_weights[numbers].sum(axis=0, dtype=float) for numbers in known
        ]

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {name: number for number, name in enumerate(self.wordings.tolist())}

    @cached_property
    def _by_type(self) -> Trees:
        """`types` with a vector in each leaf, so that one walk gives every type's logit."""
        trees = np.searchsorted(self.types.roots, np.arange(len(self.types.value)), "right") - 1
        return replace(self.types, value=np.eye(len(TYPES))[trees % len(TYPES)] * self.types.value[:, None])

    def save(self, path: Path) -> None:
        arrays = {f"{name}:{key}": array for name in _FORESTS for key, array in vars(getattr(self, name)).items()}
        save_arrays(path, {**arrays, "wordings": self.wordings, "wording_weights": self.wording_weights})

    @classmethod
    def load(cls, path: Path) -> "Model":
        arrays = load_arrays(path)
        links, types, scores = (Trees(*(arrays[f"{name}:{key.name}"] for key in fields(Trees))) for name in _FORESTS)
        return cls(links, types, scores, arrays["wordings"], arrays["wording_weights"])


shared_model = load_once(lambda: Model.load(WEIGHTS))


def match_by_model(evidence: Evidence, model: Model, *, own_vectors: bool = False) -> list[Match]:
    settled = _settled(evidence.pair, own_vectors)
    rows, columns = {match.left[0] for match in settled}, {match.right[0] for match in settled}
    cells = [(i, j) for i, j in evidence.likeliest(_RIVALS) if i not in rows and j not in columns]
    if not cells:
        return settled
    chances = np.zeros((len(evidence.left.phrases), len(evidence.right.phrases)))
    chances[tuple(np.transpose(cells))] = model.probabilities([evidence.row((i,), (j,)) for i, j in cells])
    groups = group_links(chances)
    return settled + (_labelled(evidence, model, groups) if groups else [])


def group_links(chances: np.ndarray) -> list[tuple[Group, Group]]:
    """The best one-to-one assignment. Then each chunk left over joins a link, if it is likely to belong there."""
    gains = np.maximum(chances - LINK_FROM, 0)
    links = [({i}, {j}) for i, j in best_matching(gains.tolist()) if gains[i, j]]
    for i, j in sorted(np.argwhere(gains).tolist(), key=lambda cell: -gains[tuple(cell)]):
        holders = [link for link in links if i in link[0]] + [link for link in links if j in link[1]]
        if len(holders) == 1:
            holders[0][0].add(i)
            holders[0][1].add(j)
    return [(tuple(sorted(left)), tuple(sorted(right))) for left, right in links]


def _settled(pair: SentencePair, own_vectors: bool) -> list[Match]:
    """The links that the rules make from a user's own lists or vectors, of which the model knows nothing."""
    sides = pair.left.phrases, pair.right.phrases
    if not own_vectors and not any("listed" in phrase.marks for side in sides for phrase in side):
        return []
    return [
        match
        for match in match_by_rules(pair)
        if match.label in ("EQUI", "OPPO", "SPE1", "SPE2")
        if "listed" in sides[0][match.left[0]].marks | sides[1][match.right[0]].marks
        or (own_vectors and match.rule == "close vectors")
    ]


def _labelled(evidence: Evidence, model: Model, groups: list[tuple[Group, Group]]) -> list[Match]:
    rows, compared = [evidence.row(*group) for group in groups], [evidence.comparison(*group) for group in groups]
    logits = model.type_logits(rows, [*map(wording, compared)])
    types = [int(np.argmax(found + _bounds(chunks))) for found, chunks in zip(logits, compared, strict=True)]
    scores = model.scores.predict([row | {"type": kind} for row, kind in zip(rows, types, strict=True)])
    return [
        Match(
            *group,
            TYPES[kind],
            {"EQUI": 5, "OPPO": 4}.get(TYPES[kind], int(np.clip(round(score), 1, 4))),
            RULES[int(row["rule"])].name if row["rule type"] == kind else "learned",
        )
        for group, row, kind, score in zip(groups, rows, types, scores, strict=True)
    ]


def _bounds(chunks: Comparison) -> np.ndarray:
    """-inf for the types that a plain difference rules out. The training data has too few of them to learn it."""
    found = first_rule(chunks)
    rule = RULES[found[0]] if found else None
    allowed = set(TYPES)
    if all(any(map(_is_value, words)) for words in (chunks.left_over, chunks.right_over)):
        allowed.remove("EQUI")
    if rule and (rule.label == "OPPO" or rule.name == "other modal"):
        # A man is SIMI to a woman, and a black cat to a white one.
        of_things = rule.name == "antonyms" and any(word.pos[0] in "np" for word in chunks.left_over + chunks.shared)
        allowed = {"OPPO"} if rule.label == "OPPO" and not of_things else allowed - {"EQUI"}
    return np.array([0 if kind in allowed else -np.inf for kind in TYPES])


def _is_value(word: Word) -> bool:
    return any(map(str.isdigit, word.lemma))
