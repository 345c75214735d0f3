"""Derives chunks from PropBank's constituency trees."""

import re
from itertools import groupby

from relations.alignment.rule_chunker import Base, merged
from relations.roles.propbank import Annotated

_INSIDE_NP = ("ADJP", "QP", "NML", "ADVP", "NX", "NAC", "UCP")
_KINDS = {"WHNP": "NP", "PP": "P", "WHPP": "P", "QP": "NP", "NML": "NP"}
_PUNCTUATION = frozenset([",", ".", ":", "``", "''", "-LRB-", "-RRB-", "NFP"])


def chunk_starts(sentence: Annotated) -> set[int]:
    """The words that start a chunk: base phrases in the manner of CoNLL-2000, then the paper's merges."""
    paths = _paths(sentence)
    lasts = {node: word for word, path in enumerate(paths) for node in path}
    noun_ends = {path[-1]: word for word, path in enumerate(paths) if path[-1][0] == "NP"}
    keys: list[tuple[str, int]] = []
    for word, (tag, path) in enumerate(zip(sentence.tags, paths, strict=True)):
        while len(path) > 1 and path[-1][0] in _INSIDE_NP and path[-2][0] in ("NP", *_INSIDE_NP):
            if path[-2][0] == "NP" and noun_ends.get(path[-2], 0) < lasts[path[-1]]:
                break  # it follows the noun
            path = path[:-1]
        kind, node = path[-1]
        in_verb_group = keys and keys[-1][0] == "VP" and paths[word - 1][-1] in path
        if tag == "POS":
            keys.append(("P", -word))
        elif tag == "CC" and word >= noun_ends.get(path[-1], 0) and kind != "ADJP":
            keys.append(("CC" if kind == "NP" else "O", -word))
        elif tag in _PUNCTUATION and word >= noun_ends.get(path[-1], 0):
            keys.append(("O", -word))
        elif kind == "VP" and in_verb_group and all(label == "VP" for label, _ in path[len(paths[word - 1]) :]):
            keys.append(keys[-1])
        else:
            keys.append((_KINDS.get(kind, kind), node))
    phrases, start = [], 0
    for (kind, _), words in groupby(keys):
        phrases.append(Base(kind, start, start := start + len(list(words))))
    return {phrase.start for phrase in merged(phrases)}


def _paths(sentence: Annotated) -> list[list[tuple[str, int]]]:
    """For each word, the (label, number) of every node above it, the highest first."""
    paths, opened = [], 0
    path: list[tuple[str, int]] = []
    for fragment in sentence.tree:
        for label in re.findall(r"\(([^(*]+)", fragment):
            opened += 1
            path = [*path, (label, opened)]
        paths.append(path)
        path = path[: len(path) - fragment.count(")")]
    return paths
