"""All that similarity needs to know of one text, worked out once however many pairs it is in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from relations.annotation import annotate
from relations.lexicon.vectors import minilm
from relations.logic.forms import LogicForm
from relations.logic.transform import logic_form
from relations.parsers import ParserName
from relations.sentences import split_sentences
from relations.syntax import Parse, Token, join_parses
from relations.words import STOP_WORDS

_WINDOW = 254  # word pieces: with its two markers, the most that MiniLM was tuned to read at once
_FUNCTIONAL = ("PUNCT", "DET", "ADP", "AUX", "PART", "CCONJ", "SCONJ", "SYM")


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    form: LogicForm
    parse: Parse
    words: list[Token]  # the content words, or else all tokens; empty only for a blank text
    vectors: np.ndarray  # (words, width): each word in its context; longer for those that matter more
    vector: np.ndarray  # of the whole text, with length 1


def read(texts: Iterable[str], parser: ParserName = None) -> dict[str, Reading]:
    sentences = {text: [text[start:end] for start, end in split_sentences(text)] for text in texts}
    annotations = iter(annotate([sentence for own in sentences.values() for sentence in own], parser))
    readings = {}
    for text, own in sentences.items():
        found = [next(annotations) for _ in own]
        parse = join_parses([annotation.parse for annotation in found])
        words = [t for t in parse.tokens if t.pos not in _FUNCTIONAL and t.lemma not in STOP_WORDS] or [*parse.tokens]
        readings[text] = Reading(logic_form(*found), parse, words, *_encode(parse.text, words))
    return readings


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _encode(text: str, words: Sequence[Token]) -> tuple[np.ndarray, np.ndarray]:
    encoding = minilm().tokenize(text)
    ids = encoding.ids
    windows = [minilm().run(ids[start : start + _WINDOW]) for start in range(0, len(ids) or 1, _WINDOW)]
    pieces = np.concatenate([window[1:-1] for window in windows])
    starts, ends = np.array(encoding.offsets).reshape(-1, 2).T
    spans = np.array([(word.start_char, word.end_char) for word in words]).reshape(-1, 2)
    inside = ((starts < spans[:, 1:]) & (ends > spans[:, :1])).astype(np.float32)  # (words, pieces)
    vectors = inside @ pieces / np.maximum(inside.sum(axis=1, keepdims=True), 1)
    return vectors, unit(np.concatenate(windows).mean(axis=0))
