"""Training trees as arrays, with the tags and labels that a model of them will have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from relations.errors import InputError
from relations.parser.atoms import FIRST_TAG, Sheet
from relations.parser.features import COUNTED_TAGS, TAG_ROOM
from relations.parser.search import MAX_WORDS
from relations.parser.steps import digest
from relations.parser.tagger import Tagger
from relations.parser.trees import Tree, projective, word_in_cycle

MOST_TAGS = 200  # a word with a rarer tag keeps only its universal tag
MOST_KINDS = 500  # of universal tags, and of labels
COMMON_WORDS = 100
_RUN = 50  # sentences that stay in one fold, since those of one document share their rare words


class Treebank:
    def __init__(self, trees: Iterable[Tree]) -> None:
        given = list(trees)
        if not all(isinstance(tree, Tree) for tree in given):
            raise InputError("The treebank is not a list of trees: give what `read_trees` gives.")
        self.trees = [tree for tree in given if 0 < len(tree.words) <= MAX_WORDS]
        if not self.trees:
            raise InputError(f"The treebank has no sentence of 1 to {MAX_WORDS} words: give one that has.")
        for number, tree in enumerate(self.trees, 1):
            _check(tree, number)
        self.sentences = [tree.words for tree in self.trees]
        self.heads = np.array([*chain.from_iterable(tree.heads for tree in self.trees)], np.int32)
        self.projective = [np.array(projective(tree.heads), np.int32) for tree in self.trees]

        pairs = [pair for tree in self.trees for pair in zip(tree.pos, tree.tags, strict=True)]
        kept = dict(Counter(pairs).most_common(MOST_TAGS))
        self.tags, self.gold_tags = _numbered([pair if pair in kept else (pair[0], "_") for pair in pairs])
        labels = [label for tree in self.trees for label in tree.labels]
        [(root, _)] = Counter(labels[word] for word in np.flatnonzero(self.heads == 0)).most_common(1)
        self.labels, self.gold_labels = _numbered(labels, first=[root])
        if max(len(self.labels), len({pos for pos, _ in self.tags})) > MOST_KINDS:
            raise InputError(f"The treebank has over {MOST_KINDS} labels or universal tags: check its columns' order.")
        self.key = digest(self.sentences, self.tags, self.labels, self.gold_tags, self.heads, self.gold_labels)

    def folds(self, count: int) -> np.ndarray:
        """Each sentence's fold."""
        return np.arange(len(self.trees)) // min(_RUN, len(self.trees) // count or 1) % count

    def untrained_tagger(self, sheet: Sheet, classes: np.ndarray) -> Tagger:
        """`sheet` holds the treebank's sentences."""
        coarse = [(tag if pos == "_" else pos).upper() for pos, tag in self.tags]
        _, numbers = _numbered(["CCONJ" if pos == "CONJ" else pos for pos in coarse], first=COUNTED_TAGS)
        words, counts = np.unique(sheet["w"], return_counts=True)
        common = np.sort(words[np.argsort(-counts, kind="stable")[:COMMON_WORDS]])
        return Tagger(self.tags, (numbers + FIRST_TAG).clip(max=TAG_ROOM - 1).astype(np.uint32), common, classes, ())


def _check(tree: Tree, number: int) -> None:
    words = len(tree.words)
    even = all(len(column) == words for column in (tree.pos, tree.tags, tree.heads, tree.labels))
    if not even or not all(0 <= head <= words for head in tree.heads) or word_in_cycle(tree.heads):
        raise InputError(
            f"Sentence {number} is not a tree: give each word its tags, a label and a head, with no cycle."
        )


def _numbered(items: Sequence, first: Sequence = ()) -> tuple[list, np.ndarray]:
    """The different items, commonest first, and each item's place among them."""
    places = {item: place for place, item in enumerate(dict.fromkeys([*first, *dict(Counter(items).most_common())]))}
    return list(places), np.array([places[item] for item in items], np.int32)
