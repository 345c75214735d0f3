"""Measures the chunkers and aligners on SemEval's data: python -m benchmarks.alignment --data FOLDER [PART...]"""

import random
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from relations.alignment import train
from relations.alignment.aligner import align_by_rules, as_alignment, match_by_rules
from relations.alignment.api import align_pairs
from relations.alignment.comparison import SentencePair
from relations.alignment.crf_chunker import shared_chunker
from relations.alignment.features import Evidence
from relations.alignment.ists import SETS_2015, SETS_2016, Example, read_2015, read_2016
from relations.alignment.learned import Model, match_by_model, shared_model
from relations.alignment.rule_chunker import chunk_by_rules
from relations.alignment.scoring import score_blocks, score_chunks
from relations.alignment.wa import Block, Line, as_block, format_block
from relations.lexicon.vectors import word_vector
from relations.lexicon.wordnet import wordnet
from relations.spacy_parser import parse_sentences

FOLDS = 5
MEASURES = ("Ali", "Type", "Score", "Type+Score")
TESTS = ("headlines", "answers-students")


def scorer(data: Path) -> None:
    """Trivial systems, whose scores an independent implementation can confirm."""
    header("Test set", "System", *MEASURES, "Type+Score, 2015 rule")
    sets = {f"2016 {name}": read_2016(data, "test", name) for name in TESTS}
    for name, examples in (sets | {"2015 images": read_2015(data, "test", "images")}).items():
        gold = [example.gold for example in examples]
        systems = {
            "gold": [block.lines for block in gold],
            "all EQUI": [[Line(line.left, line.right, "EQUI", 5) for line in block.lines] for block in gold],
            "diagonal": [
                [Line((n,), (n,), "EQUI", 5) for n in range(1, min(len(b.left.split()), len(b.right.split())) + 1)]
                for b in gold
            ],
        }
        for system, lines in systems.items():
            blocks = [Block("", "", found) for found in lines]
            row(name, system, *score_blocks(gold, blocks), score_blocks(gold, blocks, forgiving=True)[3], digits=4)


def thresholds(_: Path) -> None:
    """The cosines from which the rules' thresholds are taken, among words of WordNet's tagged corpus."""
    net, chance = wordnet(), random.Random(0)
    senses = [sense for sense in range(len(net._uses)) if net.uses(sense) and net.word(sense).isalpha()]
    common = set(senses)
    synonyms = [(a, b) for a in senses for b in net.members(net.synset(a)) if a < b and b in common]
    header("Pairs of words", "Median", "99th percentile", "99.9th")
    for name, pairs in (("synonyms", synonyms), ("random", [chance.sample(senses, 2) for _ in range(100_000)])):
        cosines = [word_vector(net.word(a)) @ word_vector(net.word(b)) for a, b in pairs]
        row(name, *np.percentile(cosines, [50, 99, 99.9]).tolist(), digits=2)


def chunkers(data: Path) -> None:
    header("2015 test set", "Chunker", "Gold chunks found, %", "Whole sentences, %")
    sets = {name: read_2015(data, "test", name) for name in SETS_2015}
    for name, examples in (sets | {"both": [e for found in sets.values() for e in found]}).items():
        texts, gold = [t for e in examples for t in e.texts], [chunks for e in examples for chunks in e.chunks]
        parses = parse_sentences(texts)
        for chunker, chunk in (("rules", chunk_by_rules), ("crf", shared_chunker().chunk)):
            row(name, chunker, *(100 * share for share in score_chunks(texts, gold, [*map(chunk, parses)])), digits=2)


def aligners(data: Path) -> None:
    header("2016 test set", "Chunks", "Aligner", *MEASURES)
    for name in TESTS:
        examples = read_2016(data, "test", name)
        for chunks in ("gold", "crf"):
            _report(name, chunks, examples, [shared_model()] * len(examples))


def captions(data: Path) -> None:
    """Each fold is aligned by a model of the other folds and sets. The CRF chunks only pairs that it never saw."""
    examples = read_2016(data, "train", "images")
    others = list(train.lessons([e for name in SETS_2016 if name != "images" for e in read_2016(data, "train", name)]))
    own, folds = list(train.lessons(examples)), [zlib.crc32(e.gold.left.encode()) % FOLDS for e in examples]
    models = [train.fit(others + [k for k, f in zip(own, folds, strict=True) if f != fold]) for fold in range(FOLDS)]
    header("Cross-validated", "Chunks", "Aligner", *MEASURES)
    _report("images", "gold", examples, [models[fold] for fold in folds])
    held_out = {example.texts for example in read_2015(data, "test", "images")}
    unseen = [n for n, example in enumerate(examples) if example.texts in held_out]
    _report(f"images, {len(unseen)} pairs", "crf", [examples[n] for n in unseen], [models[folds[n]] for n in unseen])


def _report(name: str, chunks: str, examples: Sequence[Example], models: Sequence[Model]) -> None:
    parses = iter(parse_sentences([text for example in examples for text in example.texts]))
    by_rules, in_full = [], []
    for example, model, left, right in zip(examples, models, parses, parses, strict=True):
        spans = example.chunks if chunks == "gold" else (shared_chunker().chunk(left), shared_chunker().chunk(right))
        pair = SentencePair((left, right), spans)
        by_rules.append(as_block(as_alignment(pair, match_by_rules(pair))))
        in_full.append(as_block(as_alignment(pair, match_by_model(Evidence(pair), model))))
    for aligner, blocks in (("rules", by_rules), ("full", in_full)):
        row(name, chunks, aligner, *score_blocks([example.gold for example in examples], blocks), digits=3)


def speed(data: Path) -> None:
    """Processor time, with the models loaded. Run alone, it meets each set's words for the first time."""
    click.echo(f"\n{describe_cpu()}")
    list(align_pairs([("A dog runs.", "The cat sleeps.")]))
    header("2016 set", "Rules on a parsed pair, mean ms", "Plain pairs a second, rules", "Full")
    for split, name in (("test", "headlines"), ("test", "answers-students"), ("train", "images")):
        texts = [example.texts for example in read_2016(data, split, name)][:375]
        parses = parse_sentences([text for pair in texts for text in pair])
        parsed = _seconds(lambda: [*map(align_by_rules, parses[::2], parses[1::2])])  # noqa: B023
        whole = [_seconds(lambda: _write(texts, aligner)) for aligner in ("rules", "full")]  # noqa: B023
        row(name, f"{1000 * parsed / len(texts):.2f}", *(round(len(texts) / seconds) for seconds in whole))


def _write(texts: Sequence[tuple[str, str]], aligner: str) -> list[str]:
    return [format_block(n, as_block(found)) for n, found in enumerate(align_pairs(texts, aligner=aligner))]


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


PARTS = {part.__name__: part for part in (speed, scorer, thresholds, chunkers, aligners, captions)}


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    """DATA holds ists2015 and ists2016."""
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main()
