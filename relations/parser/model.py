"""A trained parser: from words to tags, heads and labels."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

import numpy as np

from relations.cores import usable_cores
from relations.errors import InputError
from relations.parser.atoms import FIRST_TAG, Sheet, lay_out
from relations.parser.bands import NO_BANDS
from relations.parser.features import layout_of
from relations.parser.jit import announce
from relations.parser.labeller import Labeller
from relations.parser.search import MAX_WORDS, Scorer, find_trees
from relations.parser.tagger import Tagger
from relations.parser.trees import Tree

_BATCH = 200  # sentences


@dataclass(frozen=True)
class PartModel:
    """A linear model over the parts of a tree."""

    templates: Sequence[str]
    weights: np.ndarray
    unit: float = 1.0
    meta: Sequence[str] = ()
    bands: np.ndarray = field(default_factory=lambda: NO_BANDS)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(layout_of(self.templates, self.meta), self.weights, self.unit, self.bands)


@dataclass(frozen=True, eq=False, repr=False)
class Parser:
    """Threads may share a parser."""

    tagger: Tagger
    pruner: PartModel
    trees: PartModel
    labeller: Labeller
    language: str  # whose rules cut raw text into words

    def parse(self, sentences: Iterable[Sequence[str]]) -> list[Tree]:
        """A tree for each sentence, which is a list of words.

        >>> load().parse([["Ann", "won", "."]])[0].heads
        [2, 0, 2]
        """
        given = list(sentences)
        if any(isinstance(words, str) for words in given) or {*map(type, chain.from_iterable(given))} - {str}:
            raise InputError("Give each sentence as a list of words, such as [['Ann', 'won', '.']].")
        announce(find_trees)
        batches = [given[start : start + _BATCH] for start in range(0, len(given), _BATCH)]
        if len(batches) < 2:
            return self._parse(given)
        with ThreadPoolExecutor(usable_cores()) as threads:
            return [*chain.from_iterable(threads.map(self._parse, batches))]

    def heads(self, sheet: Sheet) -> np.ndarray:
        """Tags the sheet, whose sentences have from 1 to `MAX_WORDS` words, and gives each word's head."""
        self.tagger.tag(sheet)
        return find_trees(self.pruner.scorer, self.trees.scorer, sheet.atoms, sheet.roots, sheet.lengths)

    def _parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        pieces = [_pieces(words) for words in sentences]
        parsed = self._parse_pieces([*chain.from_iterable(pieces)])
        return [next(parsed) if len(own) == 1 else _joined([*islice(parsed, len(own))]) for own in pieces]

    def _parse_pieces(self, pieces: Sequence[Sequence[str]]) -> Iterator[Tree]:
        sheet = lay_out(pieces)
        heads = self.heads(sheet)
        pos, tags = np.array(self.tagger.tags, object)[sheet["t"] - FIRST_TAG].T.tolist()
        labels, numbers = self.labeller.label(sheet, heads), heads.tolist()
        for words, span in zip(pieces, sheet.spans(), strict=True):
            yield Tree(list(words), pos[span], tags[span], numbers[span], labels[span])


def _pieces(words: Sequence[str]) -> list[Sequence[str]]:
    """The sentence cut to the length that the search takes, after punctuation where there is some."""
    pieces, start = [], 0
    while start < len(words):
        end = start + MAX_WORDS
        if end < len(words):
            ends = range(end, start + MAX_WORDS // 2, -1)
            end = max(ends, key=lambda place: (words[place - 1] in ".!?;。", not words[place - 1][:1].isalnum()))
        pieces.append(words[start:end])
        start = end
    return pieces


def _joined(trees: Sequence[Tree]) -> Tree:
    """One tree, with the roots of the later pieces under that of the first."""
    heads: list[int] = []
    labels, top = [], 0
    for tree in trees:
        heads += [head + len(heads) if head else top for head in tree.heads]
        labels += ["dep" if top and not head else label for head, label in zip(tree.heads, tree.labels, strict=True)]
        top = top or heads.index(0) + 1
    words, pos, tags = ([item for tree in trees for item in getattr(tree, name)] for name in ("words", "pos", "tags"))
    return Tree(words, pos, tags, heads, labels)
