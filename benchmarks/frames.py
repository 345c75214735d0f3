"""Scores frames and frame elements on FrameNet 1.7: python -m benchmarks.frames

Needs NLTK's framenet_v17. Times are CPU time.
"""

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks.machine import describe_cpu
from benchmarks.report import difference, header, row
from relations.frames.corpus import Corpus, Sentence, find_framenet, read_framenet, split
from relations.frames.counting import CountingClassifier, Method, Phrase, first_noun, phrases
from relations.frames.features import Span, head_word
from relations.frames.model import WEIGHTS, FrameModel, load_model
from relations.frames.naming import name_frame, words_of
from relations.roles.labeller import shared_labeller
from relations.spacy_parser import parse_words
from relations.syntax import Parse

BOTH = ("first", "head")
STEPS = {
    "Most frequent role": Method(),
    "Most frequent role before or after the target": Method(position=True),
    "First word": Method(("first",)),
    "First word and head word": Method(BOTH),
    "Hierarchical counting": Method(BOTH, sharing="hierarchy"),
    "Smoothing along frame relations": Method(BOTH, sharing="relations"),
    "Smoothing, with position": Method(BOTH, position=True, sharing="relations"),
}
SMOOTHING = (0.3, 1, 3, 10)
PARSED_SENTENCES = 12_000
RAW_SENTENCES = 1_500


def counting_hits(corpus: Corpus, method: Method, train: list[Phrase], dev: list[Phrase], test: list[Phrase]):
    """100 for each right test phrase and 0 for each wrong one, with the smoothing that does best on `dev`."""
    classifier = CountingClassifier(corpus, train, method)

    def hits(some: Sequence[Phrase], smoothing: float) -> np.ndarray:
        return 100.0 * np.array([classifier.predict(phrase, smoothing) == phrase.role for phrase in some])

    return hits(test, max(SMOOTHING, key=lambda smoothing: hits(dev[:5000], smoothing).mean()))


def model_hits(model: FrameModel, sentences: Sequence[Sentence]) -> tuple[np.ndarray, np.ndarray]:
    """With each span labelled alone, and with a frame's spans labelled together."""
    alone, together = [], []
    for sentence in sentences:
        for instance in (instance for instance in sentence.instances if instance.elements):
            frame, spans = instance.frame, [element[1:] for element in instance.elements]
            roles, names = [element[0] for element in instance.elements], list(model.lexicon.elements[frame])
            scores = model.element_scores(sentence.words, instance.target, frame, spans)
            alone += [names[best] == role for best, role in zip(scores.argmax(axis=1), roles, strict=True)]
            together += map(str.__eq__, model.assign(sentence.words, frame, spans, scores), roles)
    return 100.0 * np.array(alone), 100.0 * np.array(together)


def report_elements(corpus: Corpus, model: FrameModel, parts: Sequence[list[Sentence]]) -> None:
    spans = [(s, i, start, end) for s in parts[2] for i in s.instances for _, start, end in i.elements]
    subsets = {
        "All spans": np.ones(len(spans), bool),
        "Of verbs": np.array([instance.target.pos == "v" for _, instance, _, _ in spans]),
        "In running text": np.array([sentence.running for sentence, *_ in spans]),
    }
    header("Element accuracy", *(f"{name} ({kept.sum():,})" for name, kept in subsets.items()))
    counted = [phrases(part) for part in parts]
    results = {name: counting_hits(corpus, method, *counted) for name, method in STEPS.items()}
    results["Network"], results["Network, joint assignment (shipped)"] = model_hits(model, parts[2])
    for name, hits in results.items():
        row(name, *(hits[kept].mean() for kept in subsets.values()))


def report_heads(corpus: Corpus, parts: Sequence[list[Sentence]]) -> None:
    """Head rules on a sample of whole frames, which keeps as many examples of each role as the corpus has."""
    sizes = Counter(frame for s in corpus.sentences if not s.running for frame in {i.frame for i in s.instances})
    shuffled = random.Random(0).sample(sorted(sizes), len(sizes))
    frames = set(shuffled[: np.searchsorted(np.cumsum([sizes[frame] for frame in shuffled]), PARSED_SENTENCES)])
    samples = [
        [
            replace(sentence, instances=kept)
            for sentence in part
            if not sentence.running and (kept := [i for i in sentence.instances if i.frame in frames])
        ]
        for part in parts
    ]
    sentences = [sentence for sample in samples for sentence in sample]
    parses = dict(zip(map(id, sentences), parse_words([sentence.cased for sentence in sentences]), strict=True))

    def from_parse(sentence: Sentence, span: Span) -> str:
        parse = parses[id(sentence)]
        return parse.head_of(parse.tokens[span[0]].start_char, parse.tokens[span[1] - 1].end_char).text.lower()

    rules = {
        "First noun": first_noun,
        "Head from tags": lambda sentence, span: sentence.words.texts[head_word(sentence.words, span)],
        "Head from the parse": from_parse,
    }
    header(f"Head rule ({len(frames)} frames, {len(sentences):,} sentences)", "Step", "Test spans", "Accuracy", "Gain")
    for step in ("First word and head word", "Smoothing along frame relations"):
        results = {
            name: counting_hits(corpus, STEPS[step], *(phrases(sample, rule) for sample in samples))
            for name, rule in rules.items()
        }
        for name, hits in results.items():
            row(name, step, len(hits), hits.mean(), difference(hits, results["First noun"]))


def report_identification(model: FrameModel, train: list[Sentence], test: list[Sentence]) -> None:
    counts = Counter((i.frame, i.unit, i.target.pos) for sentence in train for i in sentence.instances)
    rows = []
    for sentence in test:
        for instance in sentence.instances:
            matches, pos = model.lexicon.matches(sentence.words, instance.target), instance.target.pos
            # The baseline takes the longest unit that matches, so that "give up" is not counted with "give".
            usual = max(matches, key=lambda match: (match.fit == "adjacent", counts[*match[:2], pos]), default=None)
            chosen = model.identify(sentence.words, instance.target, matches)
            right = [m is not None and m.frame == instance.frame for m in (usual, chosen)]
            rows.append((*right, True, len({match.frame for match in matches}) > 1, sentence.running))
    table = np.array(rows).T
    header("Frame accuracy", "Targets", "Most frequent frame", "Network")
    for name, kept in zip(("All", "With several frames", "In running text"), table[2:], strict=True):
        row(name, f"{kept.sum():,}", 100 * table[0, kept].mean(), 100 * table[1, kept].mean())


def report_raw(model: FrameModel, test: list[Sentence]) -> None:
    """As `analyze` works: tags, lemmas and spans are predicted. Only the words and the target's place are given."""
    sample = random.Random(0).sample(test, min(RAW_SENTENCES, len(test)))
    parses = parse_words([sentence.cased for sentence in sample])
    retagged = [replace(sentence, words=words_of(parse)) for sentence, parse in zip(sample, parses, strict=True)]
    header(f"Element accuracy ({len(sample):,} sentences)", "FrameNet's tags", "spaCy's tags")
    row("Frame and spans given", model_hits(model, sample)[1].mean(), model_hits(model, retagged)[1].mean())
    header("From words", "Targets", "Named", "Right if named", "Element precision", "Element recall", "ms a target")
    for name, pos in (("Verbs", "v"), ("Nouns", "n")):
        row(name, *raw_scores(sample, parses, pos))


def raw_scores(sentences: Sequence[Sentence], parses: Sequence[Parse], pos: str) -> tuple:
    """An element is right if its frame, its name and its span's head word are."""
    tally: Counter[str] = Counter()
    for sentence, parse in zip(sentences, parses, strict=True):

        def headed(elements, parse=parse):
            tokens = parse.tokens
            return {(name, parse.head_of(tokens[a].start_char, tokens[b - 1].end_char)) for name, a, b in elements}

        for instance in (instance for instance in sentence.instances if instance.target.pos == pos):
            [labelled] = shared_labeller().label(parse, [instance.target.word])
            started = time.process_time()
            frame, elements = name_frame(parse, labelled)
            tally["ms"] += 1000 * (time.process_time() - started)
            found, gold, right = headed(elements), headed(instance.elements), frame == instance.frame
            tally.update(targets=1, named=frame is not None, right=right)
            tally.update(found=len(found), gold=len(gold), shared=right * len(found & gold))
    shares = ("named", "targets"), ("right", "named"), ("shared", "found"), ("shared", "gold")
    return tally["targets"], *(100 * tally[a] / tally[b] for a, b in shares), tally["ms"] / tally["targets"]


@click.command(help=__doc__)
@click.option("--framenet", type=click.Path(exists=True, path_type=Path), help="Default: NLTK's framenet_v17 folder.")
def main(framenet: Path | None) -> None:
    started = time.process_time()
    model = load_model()
    loading = time.process_time() - started
    click.echo(f"{describe_cpu()}. The model takes {WEIGHTS.stat().st_size / 1e6:.1f} MB and loads in {loading:.2f} s.")
    corpus = read_framenet(framenet or find_framenet())
    train, _, test = parts = split(corpus.sentences)
    click.echo("Sentences: {:,} for training, {:,} for development, {:,} for the test.".format(*map(len, parts)))
    report_elements(corpus, model, parts)
    report_heads(corpus, parts)
    report_identification(model, train, test)
    report_raw(model, test)


if __name__ == "__main__":
    main()
