"""Trains the baseline parser, and from it and unlabelled text the meta parser (Chen, Zhang and Zhang 2013)."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from relations.errors import InputError
from relations.parser.atoms import FIRST_TAG, Sheet, lay_out
from relations.parser.classes import word_classes
from relations.parser.counting import bands_of, count_features, new_counts
from relations.parser.features import META_TEMPLATES, has_word, layout_of
from relations.parser.jit import announce
from relations.parser.model import Parser
from relations.parser.steps import Progress, Steps, Tick, digest
from relations.parser.supervised import Supervised
from relations.parser.tagger import NO_CLASSES
from relations.parser.treebank import Treebank
from relations.parser.trees import Tree
from relations.parser.unlabelled import Chunk, Unlabelled, sentences_in, store_text
from relations.parser.updates import pruner_step
from relations.parser.words import SPACES, tokenizer


def train(
    trees: Iterable[Tree],
    unlabelled: Unlabelled | None = None,
    *,
    language: str = "en",
    work: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Parser:
    """The baseline parser; or, given unlabelled texts or sentences, the meta parser with word classes.

    Finished steps are kept in the folder `work`, and a later call with the same input takes them from there.
    `progress` is called with a stage's name, how much of it is done and how much there is, or 0 if that is unknown.
    """
    treebank = Treebank(trees)
    if language != SPACES:
        tokenizer(language)  # an unknown one is an error now
    announce(pruner_step)
    with tempfile.TemporaryDirectory() as scratch:
        steps = Steps(Path(work or scratch).expanduser(), progress)
        if unlabelled is None:
            return Supervised(treebank, NO_CLASSES, steps).parser(language)
        chunks = store_text(unlabelled, language, steps)
        if not chunks:
            raise InputError("The unlabelled text has no sentence of 3 to 100 words: give other text, or none.")
        text = Text(chunks, treebank, steps)
        supervised = Supervised(treebank, text.classes(), steps)
        return supervised.parser(language, text.bands(supervised.parser(language)), META_TEMPLATES)


class Text:
    """What unlabelled text has to teach."""

    def __init__(self, chunks: Sequence[Chunk], treebank: Treebank, steps: Steps) -> None:
        self._chunks, self._treebank, self._steps = chunks, treebank, steps
        self._key = digest(chunks, treebank.key)
        self._words = sum(chunk.words for chunk in chunks)
        self._labelled = {*map(tuple, treebank.sentences)}

    def classes(self) -> np.ndarray:
        def find(tick: Tick) -> dict[str, Any]:
            def sheets() -> Iterator[Sheet]:
                yield lay_out(self._treebank.sentences)
                for chunk in self._chunks:
                    yield self._sheet(chunk)
                    tick(chunk.words)

            return {"classes": word_classes(sheets)}

        [result] = self._steps.run("Word classes", self._key, [find], [2 * self._words])
        return result["classes"]

    def bands(self, baseline: Parser) -> np.ndarray:
        """Parses the text, counts the features of its trees, and ranks them."""

        def parse(chunk: Chunk, tick: Tick) -> dict[str, Any]:
            sheet = self._sheet(chunk)
            heads = baseline.heads(sheet)
            tick(chunk.words)
            return {"tags": (sheet["t"] - FIRST_TAG).astype(np.int16), "heads": heads.astype(np.uint8)}

        key, jobs = digest(self._key, baseline.trees.weights), [partial(parse, chunk) for chunk in self._chunks]
        parses = self._steps.run("Parsing text", key, jobs, [chunk.words for chunk in self._chunks])

        def count(tick: Tick) -> dict[str, Any]:
            counts, layout = new_counts(self._words), layout_of([*filter(has_word, baseline.trees.templates)])
            for chunk, parsed in zip(self._chunks, parses, strict=True):
                sheet = self._sheet(chunk)
                baseline.tagger.put_best(sheet, parsed["tags"])
                count_features(
                    counts, layout, sheet.atoms, sheet.roots, sheet.lengths, parsed["heads"].astype(np.int32)
                )
                tick(chunk.words)
            return {"bands": bands_of(counts)}

        [result] = self._steps.run("Counting features", key, [count], [self._words])
        return result["bands"]

    def _sheet(self, chunk: Chunk) -> Sheet:
        """Without the treebank's own sentences, whose features would teach the model that a band means a right arc."""
        return lay_out([words for words in sentences_in(chunk, self._steps) if tuple(words) not in self._labelled])
