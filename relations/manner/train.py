"""Trains the manner tagger: python -m relations.manner.train --data FOLDER

Needs the `train` extra and NLTK's `framenet_v17`. Run it again whenever the role labeller is retrained, since the
combination is fitted to the labeller's confidence.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from relations.frames.corpus import find_framenet, read_framenet
from relations.manner.features import evidence, phrase_features
from relations.manner.model import WEIGHTS, Lexicon, Model, combined, log_odds
from relations.manner.phrases import candidate_phrases, phrase_at
from relations.manner.usage import adverb_usage
from relations.manner.wordnet_classes import compile_lexicon
from relations.roles.labeller import Labelled, shared_labeller
from relations.roles.propbank import read_propbank
from relations.roles.scoring import Frames
from relations.spacy_parser import parse_words
from relations.syntax import Parse

Sentences = Sequence[tuple[Parse, Frames]]

MIN_COUNT, MIN_WEIGHT = 2, 0.03  # rarer and weaker features are dropped


def regression(rows: Sequence[Mapping[str, float]], labels: Sequence[bool]) -> dict[str, float]:
    """Logistic regression. Rows bring their own "bias" feature."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(matrix, labels)
    return dict(zip(vectorizer.feature_names_, fitted.coef_[0].tolist(), strict=True))


def fit_classifier(rows: Sequence[Sequence[str]], labels: Sequence[bool]) -> dict[str, float]:
    counts = Counter(feature for row in rows for feature in row)
    weights = regression([Counter(f for f in row if counts[f] >= MIN_COUNT) for row in rows], labels)
    return {feature: round(weight, 2) for feature, weight in weights.items() if abs(weight) >= MIN_WEIGHT}


def classifier_examples(sentences: Sentences, lexicon: Lexicon) -> tuple[list[list[str]], list[bool]]:
    rows, labels = [], []
    for parse, frames in sentences:
        for predicate, arguments in frames.items():
            heads = [phrase_at(parse, start, end).head for label, start, end in arguments if label == "MNR"]
            for phrase in candidate_phrases(parse, predicate, arguments):
                rows.append(phrase_features(parse, predicate, phrase, lexicon))
                labels.append(phrase.head in heads)  # the combination judges the edges
    return rows, labels


def combination_examples(
    sentences: Sentences, labelled: Sequence[Sequence[Labelled]], lexicon: Lexicon, classifier: Mapping[str, float]
) -> tuple[list[dict[str, float]], list[bool]]:
    rows, labels = [], []
    for (parse, gold), frames in zip(sentences, labelled, strict=True):
        for frame in frames:
            for phrase in candidate_phrases(parse, frame.predicate, frame.arguments):
                own = log_odds(classifier, phrase_features(parse, frame.predicate, phrase, lexicon))
                rows.append(evidence(frame, phrase, own))
                labels.append(("MNR", phrase.start, phrase.end) in gold[frame.predicate])
    return rows, labels


def fit_combination(rows: Sequence[Mapping[str, float]], labels: Sequence[bool]) -> dict[str, float]:
    """The threshold is half the best F1, which is where calibrated probabilities give that F1.

    That is steadier than the best threshold itself, with so few examples.
    """
    weights = regression(rows, labels)
    precision, recall, _ = precision_recall_curve(labels, [combined(weights, row) for row in rows])
    return weights | {"threshold": float(np.max(precision * recall / np.maximum(precision + recall, 1e-9)))}


def fit_model(lexicon: Lexicon, train: Sentences, dev: Sentences, labelled: Sequence[Sequence[Labelled]]) -> Model:
    """The labeller is too sure of the sentences it learned from, so the combination is fitted on `dev`."""
    classifier = fit_classifier(*classifier_examples(train, lexicon))
    combination = fit_combination(*combination_examples(dev, labelled, lexicon, classifier))
    return Model(**vars(lexicon), classifier=classifier, combination=combination)


def read_split(data: Path, split: str) -> Sentences:
    sentences = [sentence for sentence in read_propbank(data / "propbank_ewt", split) if sentence.frames]
    parses = parse_words([sentence.words for sentence in sentences])
    return [(parse, sentence.frames) for parse, sentence in zip(parses, sentences, strict=True)]


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds propbank_ewt/.")
def main(data: Path) -> None:
    lexicon = compile_lexicon(adverb_usage(read_framenet(find_framenet()).sentences))
    train, dev = read_split(data, "train"), read_split(data, "dev")
    labelled = [shared_labeller().label(parse, list(frames)) for parse, frames in dev]
    model = fit_model(lexicon, train, dev, labelled)
    model.save(WEIGHTS)
    click.echo(", ".join(f"{name} {weight:.2f}" for name, weight in model.combination.items()))


if __name__ == "__main__":
    main()
