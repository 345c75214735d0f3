"""The shipped weights: tables keyed by text, so that scoring a phrase is a few dozen dictionary look-ups."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from relations.models.arrays import load_arrays, save_arrays
from relations.models.cache import load_once

WEIGHTS = Path(__file__).with_name("manner.npz")


@dataclass(frozen=True)
class Lexicon:
    """What is known of each word; `wordnet_classes` and `usage` explain the values."""

    nouns: Mapping[str, str]
    verbs: Mapping[str, str]
    adverbs: Mapping[str, str]
    adjectives: Mapping[str, str]
    dictionary: Mapping[str, bool]  # the adverbs glossed "in a ... manner"
    implicit: Mapping[str, str]  # whisper: speak softly
    usage: Mapping[str, str]  # of adverbs, in FrameNet


@dataclass(frozen=True)
class Model(Lexicon):
    classifier: Mapping[str, float]  # a logistic regression's weight for each feature
    combination: Mapping[str, float]  # the same for each piece of evidence, and the "threshold" of probability

    def save(self, path: Path) -> None:
        """Keys are grouped by their value, which loads about twice as fast as plain JSON."""
        text = json.dumps({name: _grouped(table) for name, table in vars(self).items()})
        save_arrays(path, {"tables": np.frombuffer(text.encode(), dtype=np.uint8)})

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        stored = json.loads(load_arrays(path)["tables"].tobytes())
        return cls(**{name: {k: v for v, keys in groups for k in keys.split("\n")} for name, groups in stored.items()})


def _grouped(table: Mapping[str, Any]) -> list[tuple[Any, str]]:
    groups = defaultdict(list)
    for key in sorted(table):
        groups[table[key]].append(key)
    return [(value, "\n".join(keys)) for value, keys in groups.items()]


def log_odds(weights: Mapping[str, float], features: Iterable[str]) -> float:
    return sum([weights.get(feature, 0.0) for feature in features])


def combined(weights: Mapping[str, float], evidence: Mapping[str, float]) -> float:
    """The probability that a logistic regression gives."""
    return (1 + math.tanh(sum([weights[name] * value for name, value in evidence.items()]) / 2)) / 2


shared_model = load_once(Model.load)
