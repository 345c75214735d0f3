"""Fits the ranker to cases, and scores it on others."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import lightgbm
import numpy as np

from qa.ranker.examples import Case
from qa.ranker.model import CAUTION, LOGIT_FEATURES, Ranker, Ranking, compared, summary
from relations.models.trees import Row, Trees, as_matrix, sigmoid

_SHARED = {"objective": "cross_entropy", "max_bin": 63, "lambda_l2": 10, "deterministic": True, "verbose": -1}
QUALITY = {
    **_SHARED,
    "learning_rate": 0.07,
    "num_leaves": 40,
    "max_depth": 8,
    "min_data_in_leaf": 50,
    "feature_fraction": 0.3,
    "num_iterations": 300,
}
ABSENCE = {
    **_SHARED,
    "learning_rate": 0.05,
    "num_leaves": 12,
    "max_depth": 5,
    "min_data_in_leaf": 25,
    "feature_fraction": 0.3,
    "num_iterations": 220,
}
_BETTER = (
    "margin margin_overlap share proof_look_margin proof_look_overlap retrieval_relevance proof_score proof_name "
    "proof_gap_relation proof_gap_concept proof_order proof_over_opposite proof_greatest proof_weakest proof_predicate "
    "proof_standing proof_lead proof_decisive role_overlap_asked role_probability manner_probability role_type_fits "
    "role_focus_chain"
).split()
_WORSE = (
    "proof_contradicted proof_contradicted_anywhere proof_opposite proof_opposite_anywhere proof_outdone echo sentences"
).split()
# A passage with its answer removed often answers in other words, so those labels are the least sure.
_WEIGHTS = {"behaviour": 1.6, "policyqa-dev": 0.5, "removed": 0.6, "squad2-dev": 1.3, "off-topic": 1.3}
FOLDS = 3
PARTS = ("proof", "role", "manner", "align")


def fit(cases: Sequence[Case]) -> Ranker:
    return _fit(cases)[0]


def cross_validate(cases: Sequence[Case]) -> tuple[Ranker, list[Ranking]]:
    """The ranker, and each case's ranking by models that did not see its article."""
    ranker, quality, summaries = _fit(cases)
    absent = np.ones(len(cases))
    for fold in range(FOLDS):
        own = [number for number, row in summaries.items() if number < len(cases) and _fold(cases[number]) == fold]
        others = {n: row for n, row in summaries.items() if n < len(cases) and _fold(cases[n]) != fold}
        absent[own] = sigmoid(_fit_absence(cases, others).predict([summaries[number] for number in own]))
    return ranker, [Ranking((quality[n] * (1 - p)).tolist(), p) for n, p in enumerate(absent.tolist())]


def outcome(case: Case, ranking: Ranking, caution: float = CAUTION) -> float:
    """The F1 of what relqa would say."""
    return case.labels[int(np.argmax(ranking.confidences))] if ranking.answers(caution) else not case.example.answers


def without(case: Case, parts: Sequence[str]) -> Case:
    """The case without the features of some of `PARTS`, or the candidates that they alone propose."""
    sources = {f"from_{part}" for part in parts} | ({"from_second_look"} if "proof" in parts else set())
    prefixes = (*(f"{part}_" for part in parts), *sources)
    kept = [n for n, row in enumerate(case.rows) if any(k.startswith("from_") and k not in sources for k in row)]
    return _keeping(case, kept, prefixes)


def _keeping(case: Case, kept: Sequence[int], dropped: tuple[str, ...]) -> Case:
    rows = [{name: value for name, value in case.rows[n].items() if not name.startswith(dropped)} for n in kept]
    return replace(case, rows=rows, texts=[case.texts[n] for n in kept], labels=[case.labels[n] for n in kept])


def _foreign(cases: Sequence[Case]) -> Iterator[Case]:
    """Some cases again, as another store or reader would give them: no retrieval scores, or no logits either."""
    rng = random.Random(0)
    for case in cases:
        if (draw := rng.random()) < 0.08:
            yield _keeping(case, range(len(case.rows)), ("retrieval",))
        elif draw < 0.16:
            read = [n for n, row in enumerate(case.rows) if "from_reader" in row]
            yield _keeping(case, read, ("retrieval", *LOGIT_FEATURES))


def _direction(name: str) -> int:
    """1 if more of the feature can only make a candidate better, -1 if only worse. This holds on unseen domains."""
    base = name.removesuffix("_behind").removesuffix("_ahead")
    return ((base in _BETTER) - (base in _WORSE)) * (-1 if name.endswith("_behind") else 1)


def _weight(case: Case) -> float:
    return _WEIGHTS.get(case.source, 1.0) * _WEIGHTS.get(case.way, 1.0)


def _fold(case: Case) -> int:
    return zlib.adler32(case.example.title.encode()) % FOLDS


def _fit(cases: Sequence[Case]) -> tuple[Ranker, list[np.ndarray], dict[int, Row]]:
    """The second model learns from the first's predictions for articles that it did not see, as it will in use."""
    cases = [*cases, *_foreign(cases)]
    rows = [compared(case.rows) for case in cases]
    names = sorted({name for own in rows for row in own for name in row})
    matrix = np.concatenate([as_matrix(own, names).astype(np.float32) for own in rows])
    sizes = [len(own) for own in rows]
    labels = np.concatenate([case.labels for case in cases])
    answerable = np.repeat([bool(case.example.answers) for case in cases], sizes)
    folds = np.repeat([*map(_fold, cases)], sizes)
    settings = {**QUALITY, "monotone_constraints": [*map(_direction, names)]}
    data = lightgbm.Dataset(matrix, labels, weight=np.repeat([*map(_weight, cases)], sizes), params=settings)

    def train(chosen: np.ndarray) -> Any:
        return lightgbm.train(settings, data.subset(np.flatnonzero(chosen).tolist()))

    predicted = np.zeros(len(matrix))
    for fold in range(FOLDS):
        predicted[folds == fold] = train(answerable & (folds != fold)).predict(matrix[folds == fold])
    quality = np.split(predicted, np.cumsum(sizes)[:-1])
    summaries: dict[int, Row] = {n: summary(own, quality[n]) for n, own in enumerate(rows) if own}
    return Ranker(Trees.from_lightgbm(train(answerable), names), _fit_absence(cases, summaries)), quality, summaries


def _fit_absence(cases: Sequence[Case], summaries: dict[int, Row]) -> Trees:
    names = sorted({name for row in summaries.values() for name in row})
    labels, weights = [not cases[n].example.answers for n in summaries], [_weight(cases[n]) for n in summaries]
    data = lightgbm.Dataset(as_matrix([*summaries.values()], names), labels, weight=weights)
    return Trees.from_lightgbm(lightgbm.train(ABSENCE, data), names)
