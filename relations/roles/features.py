"""The labeller's input: word pieces, and what the parse says of each word and of its path to a predicate.

Each feature is a row number in an embedding table; the features of one table take separate ranges of it.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from relations.syntax import DEPENDENCIES, Parse

MAX_WORDS = 160  # a longer sentence is labelled in parts
_PIECES_A_WORD = 3  # so that MAX_WORDS fit the encoder's 512 positions


def _numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, 1)}  # 0 is any other


_DEPS = _numbered(DEPENDENCIES)
_TAGS = _numbered(
    "CC CD DT EX IN JJ JJR JJS MD NN NNP NNPS NNS POS PRP PRP$ RB RBR RP TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB "
    ", . : HYPH".split()
)
_ENTITIES = _numbered("PERSON ORG GPE LOC FAC DATE TIME MONEY PERCENT QUANTITY CARDINAL".split())
_DISTANCES = (-15, -7, -4, -2, -1, 0, 1, 2, 3, 5, 8, 16)
_MAX_CLIMB = 3

*_WORD_OFFSETS, WORD_ROWS = accumulate((len(_TAGS) + 1, len(_DEPS) + 1, len(_ENTITIES) + 1, 2), initial=0)
*_PAIR_OFFSETS, PAIR_ROWS = accumulate(
    (len(_DISTANCES) + 1, (_MAX_CLIMB + 1) * (len(_DEPS) + 1), len(_DEPS) + 1, 8), initial=0
)


def word_pieces(tokenizer: Any, parse: Parse) -> tuple[list[int], list[int]]:
    """The pieces' ids, and the place of each word's first piece in the encoder's output."""
    encoding = tokenizer.encode([token.text for token in parse.tokens], is_pretokenized=True, add_special_tokens=False)
    pieces: list[list[int]] = [[] for _ in parse.tokens]
    for word, piece in zip(encoding.word_ids, encoding.ids, strict=True):
        pieces[word].append(piece)
    kept = [own[:_PIECES_A_WORD] or [tokenizer.token_to_id("[UNK]")] for own in pieces]
    return [piece for own in kept for piece in own], list(accumulate(map(len, kept), initial=1))[:-1]


def word_features(parse: Parse) -> np.ndarray:
    """(words, 4)"""
    rows = [(_TAGS.get(t.tag, 0), _DEPS[t.dep], _ENTITIES.get(t.entity, 0), t.text[0].isupper()) for t in parse.tokens]
    return np.array(rows, dtype=np.int64) + _WORD_OFFSETS


def pair_features(parse: Parse, predicates: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Features, (words, predicates, 4), and the head of each word's branch, (words, predicates).

    The path from the predicate to the root is its spine. Every other word lies in a branch that hangs from the
    spine, and an argument is nearly always one whole branch.
    """
    tokens = parse.tokens
    features, heads = [], []
    for predicate in predicates:
        spine = [tokens[predicate], *parse.ancestors(tokens[predicate])]
        climb = {token.index: steps for steps, token in enumerate(spine)}
        branches = []
        for token in tokens:
            while token.index not in climb and token.head >= 0 and token.head not in climb:
                token = tokens[token.head]
            branches.append(token.index)
        rows = []
        for word, branch in enumerate(branches):
            steps = climb[branch] if branch in climb else climb.get(tokens[branch].head, 0)
            opens, closes = branches[word - 1 : word] != [branch], branches[word + 1 : word + 2] != [branch]
            rows.append((
                bisect(_DISTANCES, word - predicate),
                min(steps, _MAX_CLIMB) * (len(_DEPS) + 1) + (0 if branch in climb else _DEPS[tokens[branch].dep]),
                _DEPS[spine[steps - 1].dep] if steps else 0,
                opens + 2 * closes + 4 * (word == branch),
            ))  # fmt: skip
        features.append(rows)
        heads.append(branches)
    shape = len(predicates), len(tokens)
    table = np.array(features, dtype=np.int64).reshape(*shape, 4) + _PAIR_OFFSETS
    return table.transpose(1, 0, 2).copy(), np.array(heads, dtype=np.int64).reshape(shape).T.copy()
