"""Unlabelled text, cut into words once and kept on disk in chunks, so that it can be read again and again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from relations.errors import InputError
from relations.parser.steps import Steps, digest
from relations.parser.words import sentences_of

Unlabelled = Iterable[str | Sequence[str]]  # raw texts, or sentences as lists of words

CHUNK_CHARS = 300_000
WORDS = range(3, 101)  # in a sentence that is used; others are mostly headings, lists and tables

_WORD_END, _SENTENCE_END = "\t", "\n"


@dataclass(frozen=True, slots=True)
class Chunk:
    name: str
    words: int


def store_text(texts: Unlabelled, language: str, steps: Steps) -> list[Chunk]:
    chunks: list[Chunk] = []
    for batch in _batches(texts):
        name = digest(language, batch)
        if not steps.has(name):
            cut = (
                words for text in batch for words in (sentences_of(text, language) if isinstance(text, str) else [text])
            )
            kept = dict.fromkeys(tuple(words) for words in cut if len(words) in WORDS)
            lines = _SENTENCE_END.join(_WORD_END.join(" ".join(word.split()) for word in words) for words in kept)
            steps.put(
                name, {"text": np.frombuffer(lines.encode(errors="replace"), np.uint8), "words": sum(map(len, kept))}
            )
        if words := int(steps.get(name)["words"]):
            chunks.append(Chunk(name, words))
        steps.progress("Reading text", sum(chunk.words for chunk in chunks), 0)
    return list(dict.fromkeys(chunks))


def sentences_in(chunk: Chunk, steps: Steps) -> list[list[str]]:
    return [line.split(_WORD_END) for line in steps.get(chunk.name)["text"].tobytes().decode().split(_SENTENCE_END)]


def _batches(texts: Unlabelled) -> Iterator[list[str | Sequence[str]]]:
    batch, chars = [], 0
    for whole in [texts] if isinstance(texts, str) else texts:
        if not isinstance(whole, Sequence):
            raise InputError(f"An unlabelled text is of type {type(whole).__name__}: give a str or a list of words.")
        for text in _pieces(whole) if isinstance(whole, str) else [whole]:
            batch.append(text)
            chars += len(text) if isinstance(text, str) else sum(map(len, text)) + len(text)
            if chars >= CHUNK_CHARS:
                yield batch
                batch, chars = [], 0
    yield batch


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + CHUNK_CHARS
        if end < len(text):
            end = text.rfind("\n", start + CHUNK_CHARS // 2, end) + 1 or end
        yield text[start:end]
        start = end
