"""The ranker: one model for how right each candidate is if there is an answer, and one for whether there is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from relations.models.cache import load_once
from relations.models.trees import Row, Trees, sigmoid

FOLDER = Path(__file__).parent
LEAST_CONFIDENCE = 0.05
CAUTION = 0.7  # what a right decline is worth, where a wholly right answer is worth 1

LOGIT_FEATURES = (
    "margin",
    "best_margin",
    "passage_margin",
    "proof_second_look",
    "proof_look_",
)  # prefixes; other readers lack them
_AGAINST = (
    "sentence_cover",
    "proof_open",
    "proof_lost",
    "proof_another",
    "proof_antonym",
    "proof_negation",
    "align_lost",
)
_COMPARED = (
    "margin margin_overlap retrieval_relevance sentence_cover passage_cover proof_score proof_basic proof_gap_relation "
    "proof_gap_concept proof_contradicted proof_order proof_over_opposite proof_name align_score role_probability "
    "proof_look_margin proof_opposite_anywhere role_focus_vector role_overlap_asked manner_probability"
).split()


def compared(rows: Sequence[Row]) -> list[dict[str, float]]:
    """The rows, with how far each lies behind the best, and ahead of the worst, in what matters most."""
    result = [dict(row) for row in rows]
    for name in _COMPARED:
        having = [row for row in result if name in row]
        values = [row[name] for row in having]
        best, worst = max(values, default=0), min(values, default=0)
        for row in having:
            row[f"{name}_behind"] = best - row[name]
            if name.startswith("proof"):
                row[f"{name}_ahead"] = row[name] - worst
    magnitudes = [row.pop("proof_magnitude", None) for row in result]  # only their order means anything
    if len(known := {value for value in magnitudes if value is not None}) > 1:
        for row, value in zip(result, magnitudes, strict=True):
            row.update({"proof_greatest": value == max(known)} if value is not None else {})
    return result


def summary(rows: Sequence[Row], quality: np.ndarray) -> dict[str, float]:
    """What decides whether there is an answer: the best candidate's features and predicted quality, and those of the
    sentence most like the question, which may speak against it."""
    closest = max(rows, key=lambda row: row["sentence_cover"])
    against = {f"{name}_closest": value for name, value in closest.items() if name.startswith(_AGAINST)}
    return {**rows[int(quality.argmax())], **against, "quality": float(quality.max())}


@dataclass(frozen=True)
class Ranking:
    confidences: list[float]  # each candidate's expected token F1, from 0 to 1
    no_answer: float  # the probability that the documents hold none

    def answers(self, caution: float = CAUTION) -> bool:
        """Whether answering is worth more than declining."""
        return max(self.confidences, default=0) >= max(caution * self.no_answer, LEAST_CONFIDENCE)


@dataclass(frozen=True)
class Ranker:
    quality: Trees
    absence: Trees

    def rank(self, rows: Sequence[Mapping[str, float]]) -> Ranking:
        if not rows:
            return Ranking([], 1.0)
        rows = compared(rows)
        quality = sigmoid(self.quality.predict(rows))
        [no_answer] = sigmoid(self.absence.predict([summary(rows, quality)])).tolist()
        return Ranking((quality * (1 - no_answer)).tolist(), no_answer)

    def save(self, folder: Path) -> None:
        self.quality.save(folder / "quality.npz")
        self.absence.save(folder / "absence.npz")

    @classmethod
    def load(cls, folder: Path = FOLDER) -> "Ranker":
        return cls(Trees.load(folder / "quality.npz"), Trees.load(folder / "absence.npz"))


shared_ranker = load_once(Ranker.load)
