"""Manner detection beside Girju's classifier: python -m benchmarks.manner --data FOLDER

Needs the `train` extra and NLTK's `treebank` corpus.
"""

import time
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.model_selection import GroupKFold

from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from relations.manner.features import logit, phrase_features
from relations.manner.girju import Adverb, NaiveBayes
from relations.manner.model import WEIGHTS, Model, combined, log_odds, shared_model
from relations.manner.phrases import Phrase, extent, form_of, phrase_at
from relations.manner.tagger import manner_candidates, settle_manner
from relations.manner.train import Sentences, fit_classifier, fit_combination, read_split
from relations.manner.treebank import Sentence, read_treebank
from relations.roles.labeller import Labelled, shared_labeller
from relations.roles.scoring import precision_recall, span_scores
from relations.spacy_parser import parse_words
from relations.syntax import Parse, Token

FOLDS = 10
View = tuple[list[str], dict[str, float]]


def manner_heads(parse: Parse, frames: Sequence[Labelled]) -> set[int]:
    """The words that head an MNR role, or one of its conjuncts."""
    phrases = [phrase_at(parse, *span) for frame in frames for label, *span in frame.arguments if label == "MNR"]
    return {t.index for p in phrases for t in parse.conjuncts(p.head) if p.start <= t.index < p.end}


def modified(parse: Parse, word: int) -> tuple[Token, Token]:
    """The first of the adverb's conjuncts, and the word that they modify."""
    first = parse.tokens[word]
    while first.dep == "conj":
        first = parse.tokens[first.head]
    return first, parse.parent(first) or first


def bayes(adverbs: Sequence[Adverb], gold: np.ndarray, documents: np.ndarray) -> np.ndarray:
    found = np.zeros_like(gold)
    for train, test in GroupKFold(FOLDS).split(gold, groups=documents):
        model = NaiveBayes([(adverbs[i], bool(gold[i])) for i in train], shared_model().dictionary)
        found[test] = [model.log_odds(adverbs[i]) > 0 for i in test]
    return found


def adverb_view(parse: Parse, frames: Sequence[Labelled], word: int) -> View:
    """The classifier's features for one adverb, and what the models trained on PropBank make of it."""
    token, (first, governor) = parse.tokens[word], modified(parse, word)
    features = phrase_features(parse, governor.index, Phrase(*extent(parse, token), token), shared_model())
    candidates = [candidate for frame in frames for candidate in manner_candidates(parse, frame)]
    heading = [p for start, end, p in candidates if phrase_at(parse, start, end).head in (token, first)]
    return features, {"bias": 1.0, "tagger": logit(max(heading, default=0)), "considered": float(bool(heading))}


def refitted(views: Sequence[View], gold: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Each fold's decisions by a classifier, a combination and a threshold that were all fitted on the other folds."""

    def evidence(train: np.ndarray, test: np.ndarray) -> list[dict[str, float]]:
        weights = fit_classifier([views[i][0] for i in train], gold[train].tolist())
        return [views[i][1] | {"classifier": log_odds(weights, views[i][0])} for i in test]

    found = np.zeros_like(gold)
    for train, test in GroupKFold(FOLDS).split(gold, groups=documents):
        inner = [(train[a], train[b]) for a, b in GroupKFold(4).split(train, groups=documents[train])]
        labels = [label for _, held in inner for label in gold[held].tolist()]
        weights = fit_combination([own for split in inner for own in evidence(*split)], labels)
        found[test] = [combined(weights, own) > weights["threshold"] for own in evidence(train, test)]
    return found


def show_treebank(sentences: Sequence[Sentence], parses: Sequence[Parse], labelled: Sequence[list[Labelled]]) -> None:
    examples = [example for sentence in sentences for example in sentence.adverbs.values()]
    gold = np.array([manner for _, manner in examples])
    documents = np.array([sentence.document for sentence in sentences for _ in sentence.adverbs])
    adverbs = [adverb for adverb, _ in examples]
    parsed = [
        Adverb.in_parse(parse, parse.tokens[word], modified(parse, word)[1])
        for sentence, parse in zip(sentences, parses, strict=True)
        for word in sentence.adverbs
    ]
    alone, shipped, views = [], [], []
    for sentence, parse, frames in zip(sentences, parses, labelled, strict=True):
        before, after = manner_heads(parse, frames), manner_heads(parse, settle_manner(parse, frames))
        alone += [word in before for word in sentence.adverbs]
        shipped += [word in after for word in sentence.adverbs]
        views += [adverb_view(parse, frames, word) for word in sentence.adverbs]
    header(f"Treebank: {len(gold)} adverbs, {gold.sum()} of manner", "Precision", "Recall", "F1")
    for name, found in {
        "Girju's Naive Bayes, cross-validated, on the treebank's trees": bayes(adverbs, gold, documents),
        "The same, on spaCy's parses": bayes(parsed, gold, documents),
        "The tagger's recipe, cross-validated": refitted(views, gold, documents),
        "The role labeller alone, untrained": np.array(alone),
        "The shipped tagger, untrained": np.array(shipped),
    }.items():
        row(name, *precision_recall(int((found & gold).sum()), int(found.sum()), int(gold.sum())).values())


def show_propbank(sentences: Sentences, labelled: Sequence[list[Labelled]]) -> None:
    gold, started = [frames for _, frames in sentences], time.process_time()
    settled = [settle_manner(parse, frames) for (parse, _), frames in zip(sentences, labelled, strict=True)]
    seconds = time.process_time() - started
    alone, tagged = ([{f.predicate: f.arguments for f in frames} for frames in run] for run in (labelled, settled))
    header("PropBank, predicates given", "MNR precision", "MNR recall", "MNR F1", "F1 over all roles")
    for name, found in {"The role labeller alone": alone, "The shipped tagger": tagged}.items():
        row(name, *span_scores(gold, found, only="MNR").values(), span_scores(gold, found)["f1"])

    def by_form(run: Sequence[dict]) -> dict[str, set[tuple[int, ...]]]:
        forms: dict[str, set[tuple[int, ...]]] = {}
        for number, ((parse, _), frames) in enumerate(zip(sentences, run, strict=True)):
            for word, start, end in ((w, *span) for w in frames for label, *span in frames[w] if label == "MNR"):
                forms.setdefault(form_of(parse, phrase_at(parse, start, end)), set()).add((number, word, start, end))
        return forms

    header("Form", "Roles", "Labeller's F1", "Tagger's F1")
    runs = by_form(alone), by_form(tagged)
    for form, wanted in sorted(by_form(gold).items(), key=lambda item: -len(item[1])):
        spans = [run.get(form, set()) for run in runs]
        row(form, len(wanted), *(precision_recall(len(own & wanted), len(own), len(wanted))["f1"] for own in spans))
    started = time.process_time()
    Model.load()
    loading, words = time.process_time() - started, sum(len(parse.tokens) for parse, _ in sentences)
    header("Processor ms a sentence", "Words a sentence", "Processor ms to load", "Weights, kB")
    row(f"{1000 * seconds / len(gold):.2f}", words / len(gold), 1000 * loading, WEIGHTS.stat().st_size // 1000)


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds propbank_ewt/.")
@click.option("--split", default="test", type=click.Choice(["dev", "test"]), help="PropBank's part to score.")
def main(data: Path, split: str) -> None:
    click.echo(describe_cpu())
    label = shared_labeller().label
    treebank = [sentence for sentence in read_treebank() if sentence.adverbs]
    parses = parse_words([sentence.words for sentence in treebank])
    show_treebank(treebank, parses, [label(parse) for parse in parses])
    sentences = read_split(data, split)
    show_propbank(sentences, [label(parse, list(frames)) for parse, frames in sentences])


if __name__ == "__main__":
    main()
