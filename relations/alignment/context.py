"""One sentence as the learned aligner sees it: its chunks' heads and forms, and MiniLM's vectors for its words."""

from functools import lru_cache

import numpy as np

from relations.alignment.phrases import Chunked, Phrase, united
from relations.lexicon.vectors import minilm
from relations.lexicon.wordnet import POS, wordnet
from relations.syntax import Parse
from relations.words import MODALS, PRONOUNS

Row = dict[str, float]
Group = tuple[int, ...]  # chunks of one sentence, by number

_WINDOW = 500  # word pieces; the model has 512 positions
_CLASSES = {"NOUN": 0, "PROPN": 1, "NUM": 2, "PRON": 3, "ADJ": 4, "ADV": 5, "VERB": 6, "AUX": 7, "ADP": 8}
_ROLES = {"nsubj": 0, "nsubjpass": 1, "obj": 2, "attr": 3, "nmod": 4, "obl": 5, "acl": 6, "root": 7}
_MARKS = ("number", "place", "time", "conjunction", "negation", "function")


class Side:
    def __init__(self, chunked: Chunked) -> None:
        self.parse, self.words, self.phrases = chunked
        self.vectors = unit(_in_context(self.parse))  # (tokens, width)
        self.heads = [self.parse.head_among(phrase.tokens) for phrase in self.phrases]
        owners = {token.index: number for number, phrase in enumerate(self.phrases) for token in phrase.tokens}
        self.parents = [owners.get(head.head, -1) for head in self.heads]
        self.children = [[n for n, up in enumerate(self.parents) if up == at] for at in range(len(self.phrases))]
        self.alignable = [number for number, phrase in enumerate(self.phrases) if phrase.words]
        self.lemmas = {word.lemma for word in self.words}
        self._rows: dict[Group, Row] = {}

    def phrase(self, group: Group) -> Phrase:
        return self.phrases[group[0]] if len(group) == 1 else united([self.phrases[number] for number in group])

    def row(self, group: Group) -> Row:
        if group not in self._rows:
            phrase, head = self.phrase(group), self.heads[group[0]]
            self._rows[group] = {
                "chunks": len(group),
                "tokens": len(phrase.spelling),
                "words": len(phrase.words),
                "class": _CLASSES.get(head.pos, 9),
                "role": _ROLES.get(head.dep, 8),
                "preposition": phrase.tokens[0].pos == "ADP",
                "plural": head.tag in ("NNS", "NNPS"),
                "pronoun": not PRONOUNS.isdisjoint(phrase.spelling[-1:]),
                "modal": not MODALS.isdisjoint(phrase.spelling),
                "verbness": _verbness(self.words[phrase.words[-1]].lemma),
                "before": sum(number < group[0] for number in self.alignable),
                "after": sum(number > group[-1] for number in self.alignable),
                "stop": self.parse.text.endswith("."),
                "capitals": sum(token.text[0].isupper() for token in self.parse.tokens) / len(self.parse.tokens),
                **{mark: mark in phrase.marks for mark in _MARKS},
            }
        return self._rows[group]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-9)


def _in_context(parse: Parse) -> np.ndarray:
    """For each token, the sum of its pieces' vectors."""
    pieces = minilm().tokenize(parse.text)
    owners = (
        np.searchsorted([token.start_char for token in parse.tokens], [at for at, _ in pieces.offsets], "right") - 1
    )
    vectors = np.zeros((len(parse.tokens), minilm().words.shape[1]), np.float32)
    for start in range(0, len(owners), _WINDOW):
        window = slice(start, start + _WINDOW)
        np.add.at(vectors, owners[window], minilm().run(pieces.ids[window])[1:-1])
    return vectors


@lru_cache(20_000)
def _verbness(lemma: str) -> float:
    verbs, every = (sum(wordnet().uses(sense) + 1 for sense in wordnet().senses(lemma, pos)) for pos in ("v", POS))
    return verbs / every if every else np.nan
