"""Fits a tagger, a pruner, a model of trees and a labeller to a treebank.

Each stage is trained on what the stages before it predict for sentences that they have not seen (jackknifing), so it
learns how far to trust them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from relations.parser import templates
from relations.parser.atoms import lay_out
from relations.parser.bands import NO_BANDS
from relations.parser.classifier import Classifier
from relations.parser.labeller import Labeller
from relations.parser.model import Parser, PartModel
from relations.parser.search import pruned
from relations.parser.steps import Steps, Tick, digest
from relations.parser.tagger import Tagger, word_keys
from relations.parser.treebank import Treebank
from relations.parser.updates import classifier_pass, new_learner, parser_step, pruner_step

FOLDS = 5
RUNS = 3  # of the model of trees, each in its own random order; their mean beats any one
FULL_WORDS = 200_000  # a treebank of this size or more takes the passes and tables below
_PASSES = {"classifier": 6, "pruner": 2, "trees": 4}
_BITS = {"tagger": 22, "pruner": 20, "trees": 22, "labeller": 21}
_RATE_AND_DAMPING = {"classifier": (0.15, 0.5), "pruner": (0.1, 1.0), "trees": (0.03, 1.0)}
_TICK = 100  # sentences

Model = TypeVar("Model", Classifier, PartModel)


class Supervised:
    """Making one fits all but the model of trees, which `parser` fits, with bands or without."""

    def __init__(self, treebank: Treebank, classes: np.ndarray, steps: Steps) -> None:
        self._treebank, self._steps, self._sheet = treebank, steps, lay_out(treebank.sentences)
        self._usable = partial(templates.usable, classes=len(classes) > 0)
        self._share = min(len(treebank.heads) / FULL_WORDS, 1.0)
        self._folds = treebank.folds(FOLDS)
        self._key = digest(treebank.key, classes)
        self._tagger = self._fit_tagger(treebank.untrained_tagger(self._sheet, classes))
        self._pruner, self._allowed = self._fit_pruner()
        self._labeller = self._fit_labeller()

    def parser(self, language: str, bands: np.ndarray = NO_BANDS, meta: Sequence[str] = ()) -> Parser:
        sheet, gold = self._sheet, self._treebank.projective
        model = PartModel(self._usable(templates.PARSER), np.zeros(0), meta=tuple(meta), bands=bands)

        def fit(seed: int, tick: Tick) -> dict[str, Any]:
            learner = new_learner(self._size("trees"), *_RATE_AND_DAMPING["trees"])
            scorer = replace(model, weights=learner.weights).scorer
            for some in self._rounds("trees", np.arange(len(gold)), tick, seed):
                for number in some:
                    parser_step(learner, scorer, sheet.atoms, sheet.roots[number], self._allowed[number], gold[number])
            return {"weights": learner.averaged()}

        stage, jobs = "Meta parser" if meta else "Baseline parser", [partial(fit, seed) for seed in range(RUNS)]
        runs = self._steps.run(stage, digest(self._key, bands, meta), jobs, [self._passes("trees") * len(gold)] * RUNS)
        model = _with_weights(model, np.mean([run["weights"] for run in runs], axis=0))
        return Parser(self._tagger, self._pruner, model, self._labeller, language)

    def _fit_tagger(self, tagger: Tagger) -> Tagger:
        sheet, gold = self._sheet, self._treebank.gold_tags
        tagger.put_classes(sheet)

        def fit(blank: Classifier, keys: np.ndarray, fold: int, tick: Tick) -> dict[str, Any]:
            weights = self._fit_classifier(blank, keys, gold, self._size("tagger"), fold, tick)
            best_two, leads = _with_weights(blank, weights).best_two(keys[sheet.each_word(self._folds) == fold])
            return {"best_two": best_two, "leads": leads} if fold < FOLDS else {"weights": weights}

        for number, own in enumerate(templates.TAGGERS, 1):
            blank = Classifier(self._usable(own), len(tagger.tags), np.zeros(0))
            keys = word_keys(blank, sheet)
            *folds, whole = self._jackknife(f"Tagger {number}", "classifier", partial(fit, blank, keys))
            places = np.argsort(np.argsort(sheet.each_word(self._folds), kind="stable"))
            tagger.put_tags(
                sheet, *(np.concatenate([f[name] for f in folds])[places] for name in ("best_two", "leads"))
            )
            tagger = replace(tagger, stages=[*tagger.stages, _with_weights(blank, whole["weights"])])
        return tagger

    def _fit_pruner(self) -> tuple[PartModel, dict[int, np.ndarray]]:
        """Also gives the arcs that each sentence is trained among: those that survive pruning, and the right ones."""
        sheet, gold = self._sheet, self._treebank.projective
        blank = PartModel(self._usable(templates.PRUNER), np.zeros(0))

        def fit(fold: int, tick: Tick) -> dict[str, Any]:
            learner = new_learner(self._size("pruner"), *_RATE_AND_DAMPING["pruner"])
            scorer = replace(blank, weights=learner.weights).scorer
            for some in self._rounds("pruner", np.flatnonzero(self._folds != fold), tick):
                for number in some:
                    pruner_step(learner, scorer, sheet.atoms, sheet.roots[number], gold[number])
            weights = learner.averaged()
            scorer = _with_weights(blank, weights).scorer
            unseen = np.flatnonzero(self._folds == fold)
            arcs = [pruned(scorer, sheet.atoms, sheet.roots[n], sheet.lengths[n]).ravel() for n in unseen]
            return {"weights": weights, "arcs": np.concatenate([np.zeros(0, bool), *arcs])}

        results = self._jackknife("Pruner", "pruner", fit)
        arcs, start, allowed = np.concatenate([result["arcs"] for result in results]), 0, {}
        for number in np.argsort(self._folds, kind="stable").tolist():
            size = len(gold[number]) + 1
            allowed[number] = arcs[start : start + size**2].reshape(size, size)
            allowed[number][gold[number], np.arange(1, size)] = True
            start += size**2
        return _with_weights(blank, results[-1]["weights"]), allowed

    def _fit_labeller(self) -> Labeller:
        treebank = self._treebank
        blank = Classifier(self._usable(templates.LABELLER), len(treebank.labels), np.zeros(0))

        def fit(tick: Tick) -> dict[str, Any]:
            keys = Labeller(treebank.labels, blank).keys(self._sheet, treebank.heads)
            weights = self._fit_classifier(blank, keys, treebank.gold_labels, self._size("labeller"), FOLDS, tick)
            return {"weights": weights}

        size = self._passes("classifier") * len(self._folds)
        [result] = self._steps.run("Labeller", self._key, [fit], [size])
        return Labeller(treebank.labels, _with_weights(blank, result["weights"]))

    def _fit_classifier(
        self, blank: Classifier, keys: np.ndarray, gold: np.ndarray, size: int, fold: int, tick: Tick
    ) -> np.ndarray:
        learner = new_learner(size + blank.classes, *_RATE_AND_DAMPING["classifier"])
        random, cases = np.random.default_rng(0), np.flatnonzero(self._sheet.each_word(self._folds) != fold)
        for _ in range(self._passes("classifier")):
            classifier_pass(learner, keys, gold, blank.classes, random.permutation(cases))
            tick(int((self._folds != fold).sum()))
        return learner.averaged()

    def _jackknife(
        self, stage: str, kind: str, fit: Callable[[int, Tick], dict[str, Any]]
    ) -> list[dict[str, np.ndarray]]:
        """The results of `fit(fold, tick)` without each fold, and last with all of them."""
        sizes = [self._passes(kind) * int((self._folds != fold).sum()) for fold in range(FOLDS + 1)]
        return [*self._steps.run(stage, self._key, [partial(fit, fold) for fold in range(FOLDS + 1)], sizes)]

    def _rounds(self, kind: str, sentences: np.ndarray, tick: Tick, seed: int = 0) -> Iterator[list[int]]:
        """The sentences a few at a time, in a new random order on each pass."""
        random = np.random.default_rng(seed)
        for _ in range(self._passes(kind)):
            order = random.permutation(sentences).tolist()
            for start in range(0, len(order), _TICK):
                yield (some := order[start : start + _TICK])
                tick(len(some))

    def _passes(self, kind: str) -> int:
        """A small treebank needs more."""
        return round(_PASSES[kind] * min(self._share**-0.25, 5))

    def _size(self, model: str) -> int:
        return 2 ** (_BITS[model] + int(np.log2(self._share) * 0.7))


def _with_weights(model: Model, weights: np.ndarray) -> Model:
    """In eight bits each, so that more of them stay in the processor's cache."""
    unit = float(2 ** np.ceil(np.log2(max(float(np.abs(weights).max()), 1e-6) / 127)))
    return replace(model, weights=np.rint(weights / unit).astype(np.int8), unit=unit)
