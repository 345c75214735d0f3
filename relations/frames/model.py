"""The shipped frame model: names a word's frame, and the elements that given spans are."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from relations.frames.chooser import Chooser, WordVectors
from relations.frames.features import Choice, Span, element_choices, frame_choice, is_relative
from relations.frames.lexicon import Lexicon, Match, Target, Words
from relations.lexicon.vectors import minilm
from relations.models.arrays import load_arrays, save_arrays
from relations.models.cache import load_once

WEIGHTS = Path(__file__).with_name("frames.npz")
REPEAT_COST = 3.0  # in log probability. Not a ban: an element can be cut in two, as a quotation is by "she said"
BEAM = 8
_STEPS = {"features": 1 / 12, "parts": 1 / 20, "hidden": 1 / 60, "output": 1 / 200}  # weights ship as multiples


@dataclass(frozen=True, slots=True)
class FrameModel:
    lexicon: Lexicon
    vectors: WordVectors
    frames: Chooser
    elements: Chooser

    def identify(self, words: Words, target: Target, matches: Sequence[Match]) -> Match | None:
        """The one of the target's lexical units that fits the context best, if it has any."""
        if len(matches) < 2:
            return matches[0] if matches else None
        [scores] = self._score(self.frames, [frame_choice(words, target, matches)])
        return matches[int(scores.argmax())]

    def element_scores(self, words: Words, target: Target, frame: str, spans: Sequence[Span]) -> np.ndarray:
        """Log probabilities, (spans, the frame's elements). There must be a span."""
        return np.array(self._score(self.elements, element_choices(self.lexicon, words, target, frame, spans)))

    def assign(self, words: Words, frame: str, spans: Sequence[Span], scores: np.ndarray) -> list[str]:
        """An element for each span, chosen together so that core elements seldom repeat."""
        names = list(self.lexicon.elements[frame])
        own = [number for number in range(len(spans)) if not is_relative(words, spans, number)]
        costs = [REPEAT_COST * self.lexicon.is_core(frame, name) for name in names]
        chosen = dict(zip(own, best_assignment(scores[own], costs), strict=True))
        return [names[chosen[max(other for other in own if other <= number)]] for number in range(len(spans))]

    def _score(self, chooser: Chooser, choices: Sequence[Choice]) -> list[np.ndarray]:
        return chooser.log_probabilities(choices, self.vectors.of(choices))


def best_assignment(scores: np.ndarray, repeat_costs: Sequence[float]) -> tuple[int, ...]:
    """A column for each row, by beam search. Every use of a column after its first pays that column's cost."""
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for row in scores.tolist():
        grown = (
            (total + score - repeat_costs[column] * (column in used), (*used, column))
            for total, used in beam
            for column, score in enumerate(row)
        )
        beam = sorted(grown, reverse=True)[:BEAM]
    return beam[0][1]


def save_model(model: FrameModel, path: Path) -> None:
    arrays, names = {"projection": model.vectors.projection.astype(np.float16)}, asdict(model.lexicon)
    for task, chooser in (("frames", model.frames), ("elements", model.elements)):
        names[f"{task}.names"] = [list(chooser.features), list(chooser.parts)]
        for name, value in chooser.weights.items():
            step = _STEPS.get(name)
            arrays[f"{task}.{name}"] = np.rint(value / step).clip(-127, 127).astype(np.int8) if step else value
    save_arrays(path, {**arrays, "names": np.frombuffer(json.dumps(names, separators=(",", ":")).encode(), np.uint8)})


def load_model(path: Path = WEIGHTS) -> FrameModel:
    arrays = load_arrays(path)
    names = json.loads(arrays["names"].tobytes())

    def chooser(task: str) -> Chooser:
        features, parts = ({name: row for row, name in enumerate(rows)} for rows in names.pop(f"{task}.names"))
        stored = {key.removeprefix(f"{task}."): value for key, value in arrays.items() if key.startswith(task)}
        return Chooser(
            features, parts, {name: value * np.float32(_STEPS.get(name, 1)) for name, value in stored.items()}
        )

    frames, elements = chooser("frames"), chooser("elements")
    vectors = WordVectors(minilm(), arrays["projection"].astype(np.float32))
    return FrameModel(Lexicon(**names), vectors, frames, elements)


shared_model = load_once(load_model)
