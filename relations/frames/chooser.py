"""A small network that scores the options of a choice: the frames of a word, or the elements of a phrase.

The features' vectors are summed, joined to pretrained word vectors and passed through one hidden layer. An option's
score is the result's dot product with the sum of its parts' vectors.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from relations.frames.features import Choice
from relations.models.encoder import Encoder


@dataclass(frozen=True, slots=True)
class WordVectors:
    """The encoder's input embeddings, reduced. The encoder itself is not run."""

    encoder: Encoder
    projection: np.ndarray  # (encoder's width, width)

    def of(self, choices: Sequence[Choice]) -> np.ndarray:
        """(choices, bags * width): a unit vector for each bag of words, or zeros for an empty one."""
        bags = [bag for choice in choices for bag in choice.bags]
        vectors = {word: self._word(word) for word in {word for bag in bags for word in bag}}
        summed = np.zeros((len(bags), self.projection.shape[1]), np.float32)
        for row, bag in zip(summed, bags, strict=True):
            for word in bag:
                row += vectors[word]
        summed /= np.sqrt(np.einsum("ij,ij->i", summed, summed))[:, None] + 1e-6
        return summed.reshape(len(choices), -1)

    def _word(self, word: str) -> np.ndarray:
        """Not scaled to length 1: function words have short vectors, and so count for little in a bag."""
        pieces = self.encoder.tokenize(word).ids
        return self.encoder.words[pieces].sum(axis=0, dtype=np.float32) @ self.projection / max(len(pieces), 1)


@dataclass(frozen=True, slots=True)
class Chooser:
    features: dict[str, int]  # rows of weights["features"]
    parts: dict[str, int]  # rows of weights["parts"]
    weights: dict[str, np.ndarray]

    def log_probabilities(self, choices: Sequence[Choice], vectors: np.ndarray) -> list[np.ndarray]:
        """Of each choice's options. Unknown features and parts count for nothing."""
        summed = np.stack([_total(self.weights["features"], self.features, choice.features) for choice in choices])
        _, outputs = forward(self.weights, np.hstack([summed, vectors]))
        options = {option for choice in choices for option in choice.options}
        embedded = {option: _total(self.weights["parts"], self.parts, option) for option in options}
        scores = (np.array([embedded[o] for o in c.options]) @ out for c, out in zip(choices, outputs, strict=True))
        return [own - np.logaddexp.reduce(own) for own in scores]


def forward(weights: Mapping[str, np.ndarray], inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hidden layer and the output. The summed features also skip the hidden layer."""
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
    return hidden, hidden @ weights["output"] + weights["output_bias"] + inputs[:, : weights["output"].shape[1]]


def _total(table: np.ndarray, rows: Mapping[str, int], names: Sequence[str]) -> np.ndarray:
    return table[[rows[name] for name in names if name in rows]].sum(axis=0)
