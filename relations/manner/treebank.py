"""Reads the adverbs of NLTK's Penn Treebank sample. Its licence allows scoring only: nothing shipped learns from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from relations.manner.girju import Adverb

_ADVERB_TAGS = ("RB", "RBR", "RBS")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}


@dataclass(frozen=True, slots=True)
class Sentence:
    document: int
    words: list[str]
    adverbs: dict[int, tuple[Adverb, bool]]  # by word: as the treebank's tree shows it, and whether it is manner


def read_treebank() -> Iterator[Sentence]:
    from nltk.corpus import treebank

    for document, name in enumerate(treebank.fileids()):
        yield from (read_tree(tree, document) for tree in treebank.parsed_sents(name))


def read_tree(tree: Any, document: int = 0) -> Sentence:
    """Every adverb is an example. It is manner if it heads an ADVP-MNR, so "very" in "very fast" is not."""
    paths = [path[:-1] for path in tree.treepositions("leaves") if tree[path[:-1]].label() != "-NONE-"]
    words = [_BRACKETS.get(tree[path][0], tree[path][0]) for path in paths]
    tags = [tree[path].label() for path in paths]
    verbs = [word for word, tag in enumerate(tags) if tag.startswith("VB")]
    for word, path in enumerate(paths):
        if tags[word] == "MD" or (word in verbs and any(_kind(node) == "VP" for node in tree[path[:-1]])):
            tags[word] = "AUX"
    adverbs = {}
    for word, path in enumerate(paths):
        if tags[word] in _ADVERB_TAGS:
            manner = False
            while _kind(tree[path[:-1]]) == "ADVP" and len(path) > 1 and _is_head(tree[path[:-1]], path[-1]):
                path = path[:-1]
                manner |= "-MNR" in tree[path].label()
            parent = path[:-1]
            gaps = [abs(verb - word) - 1 for verb in verbs if paths[verb][: len(parent)] == parent]
            before, after = (tags[i] if 0 <= i < len(tags) else "" for i in (word - 1, word + 1))
            adverb = Adverb(words[word].lower(), _kind(tree[parent]), min(gaps, default=-1), before, after)
            adverbs[word] = adverb, manner
    return Sentence(document, words, adverbs)


def _kind(node: Any) -> str:
    return node.label().split("-")[0].split("=")[0]


def _is_head(phrase: Any, child: int) -> bool:
    """The last adverb or adjective of each conjunct is a head, unless it is the "enough" of "fast enough"."""
    for later in phrase[child + 1 :]:
        if later.label() in ("CC", ","):
            break
        if _kind(later) in (*_ADVERB_TAGS, "ADVP", "JJ", "JJR") and later.leaves() != ["enough"]:
            return False
    return child == 0 or phrase[child].leaves() != ["enough"]
