"""Word vectors from MiniLM's token embeddings. No network is run, so a word costs microseconds."""

from functools import lru_cache

import numpy as np

from relations.models.cache import load_once
from relations.models.encoder import Encoder

MINILM = "sentence-transformers/all-MiniLM-L6-v2"

_FIRST_WORD = 1996  # the vocabulary opens with special tokens and single characters
_ENDINGS = {"a": 0.6, "e": 0.25, "i": 0.2, "y": 0.1, "h": 0.0}
_MALE = "he him his mr man father brother john david michael peter james robert thomas carlos ahmed ivan"
_FEMALE = "she her hers mrs woman mother sister mary sarah jennifer anna susan laura emily maria fatima olga"

minilm = load_once(lambda: Encoder(MINILM))


@lru_cache(20_000)
def word_vector(word: str) -> np.ndarray:
    """The sum of the word's pieces, with length 1; all zeros if it has none."""
    summed = minilm().words[minilm().tokenize(word).ids].astype(np.float32).sum(axis=0)
    return summed / max(float(np.linalg.norm(summed)), 1e-9)


def gender(word: str) -> float:
    """From -1 for a clearly male name or noun to 1 for a clearly female one; near 0 if it could be either."""
    if len(minilm().tokenize(word).ids) > 1:  # the pieces of a rare name tell less than its ending
        return float(np.clip(3 * (word_vector(word) @ _gender_axis()) + _ENDINGS.get(word[-1], -0.2), -1, 1))
    return float(np.clip(5 * (word_vector(word) @ _gender_axis()) + 0.1, -1, 1))


@load_once
def _gender_axis() -> np.ndarray:
    female, male = (np.sum([word_vector(word) for word in words.split()], axis=0) for words in (_FEMALE, _MALE))
    return (female - male) / np.linalg.norm(female - male)


@lru_cache(20_000)
def rarity(word: str) -> float:
    """From 0 for the commonest words to 1, by the word's place in MiniLM's vocabulary, which is sorted by frequency."""
    pieces = [piece for piece in minilm().tokenize(word).ids if piece >= _FIRST_WORD]
    return 1.0 if len(pieces) != 1 else float(np.log(pieces[0] - _FIRST_WORD + 1) / np.log(len(minilm().words)))
