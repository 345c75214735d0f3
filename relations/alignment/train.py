"""Trains the full aligner: python -m relations.alignment.train --data FOLDER"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import lightgbm
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from relations.alignment.comparison import SentencePair
from relations.alignment.context import Group, Row, Side
from relations.alignment.features import Evidence, wording
from relations.alignment.ists import SETS_2016, Example, read_2016
from relations.alignment.learned import WEIGHTS, Model
from relations.alignment.records import TYPES
from relations.alignment.wa import Line, token_spans
from relations.models.trees import Trees, as_matrix
from relations.spacy_parser import parse_sentences

_SHARED = {"learning_rate": 0.06, "feature_fraction": 0.25, "max_bin": 63, "verbose": -1, "num_threads": 1}
_MIRRORED = {"SPE1": "SPE2", "SPE2": "SPE1"}
_WORDING_WEIGHT = 0.6  # of the linear model of types, beside the trees


class GoldLink(NamedTuple):
    row: Row
    wording: set[int]
    type: int
    score: float


class Lesson(NamedTuple):
    """What one sentence pair teaches."""

    cells: list[tuple[Row, bool]]  # each left chunk with each right one, and whether they are linked
    links: list[GoldLink]


def lessons(examples: Sequence[Example]) -> Iterator[Lesson]:
    """Types and scores are also learned with the sentences swapped."""
    parses = iter(parse_sentences([text for example in examples for text in example.texts]))
    for (gold, chunks), left, right in zip(examples, parses, parses, strict=True):
        evidence = Evidence(SentencePair((left, right), chunks))
        groups = _gold_groups(evidence, gold.lines)
        linked = {(i, j) for rows, columns, _ in groups for i in rows for j in columns}
        mirror = Evidence(SentencePair((right, left), chunks[::-1]))
        yield Lesson(
            [(evidence.row((i,), (j,)), (i, j) in linked) for i, j in evidence.cells],
            [_gold_link(evidence, a, b, line.label[:4], line.score) for a, b, line in groups]
            + [
                _gold_link(mirror, b, a, _MIRRORED.get(line.label[:4], line.label[:4]), line.score)
                for a, b, line in groups
            ],
        )


def _gold_groups(evidence: Evidence, lines: Sequence[Line]) -> list[tuple[Group, Group, Line]]:
    groups = ((_group(evidence.left, line.left), _group(evidence.right, line.right), line) for line in lines)
    return [(left, right, line) for left, right, line in groups if left and right and line.label.startswith(TYPES)]


def _group(side: Side, numbers: Sequence[int]) -> Group:
    starts = {start for number, (start, _) in enumerate(token_spans(side.parse.text), 1) if number in numbers}
    return tuple(n for n in side.alignable if not starts.isdisjoint(range(*side.phrases[n].span)))


def _gold_link(evidence: Evidence, left: Group, right: Group, label: str, score: float) -> GoldLink:
    return GoldLink(
        evidence.row(left, right), wording(evidence.comparison(left, right)), TYPES.index(label.rstrip("_")), score
    )


def fit(taught: Sequence[Lesson]) -> Model:
    rows, linked = zip(*(cell for lesson in taught for cell in lesson.cells), strict=True)
    links = [link for lesson in taught for link in lesson.links]
    graded = [link for link in links if TYPES[link.type] != "EQUI"]
    types = [link.type for link in links]
    columns = DictVectorizer()
    linear = LogisticRegression(fit_intercept=False, max_iter=300)
    linear.fit(columns.fit_transform([dict.fromkeys(link.wording, 1) for link in links]), types)
    return Model(
        _boost(rows, linked, 200, objective="binary", num_leaves=24, lambda_l2=5),
        _boost(
            [k.row for k in links], types, 120, objective="multiclass", num_class=len(TYPES), num_leaves=12, lambda_l2=3
        ),
        _boost(
            [k.row | {"type": k.type} for k in graded],
            [k.score for k in graded],
            150,
            objective="huber",
            alpha=0.5,
            num_leaves=8,
        ),
        np.array(columns.feature_names_, np.uint32),
        (_WORDING_WEIGHT * linear.coef_.T).astype(np.float16),
    )


def _boost(rows: Sequence[Row], labels: Sequence[float], rounds: int, **options: Any) -> Trees:
    names = list(rows[0])
    data = lightgbm.Dataset(as_matrix(rows, names), np.array(labels, float))
    return Trees.from_lightgbm(lightgbm.train(_SHARED | options, data, rounds), names)


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
def main(data: Path) -> None:
    """DATA holds ists2016."""
    examples = [example for name in SETS_2016 for example in read_2016(data, "train", name)]
    fit(list(lessons(examples))).save(WEIGHTS)
    click.echo(f"Trained on {len(examples):,} pairs.")


if __name__ == "__main__":
    main()
