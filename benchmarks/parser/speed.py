"""The shipped parser beside en_core_web_sm's tagger and parser: python -m benchmarks.parser.speed --data FOLDER

Both are given words and sentence boundaries, and run on one core.
"""

import os
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

import click
from spacy.tokens import Doc

from benchmarks.machine import describe_cpu
from benchmarks.parser.english import data_option, treebank
from benchmarks.report import header, row
from qa.squad import load_squad
from relations import parser
from relations.models.spacy_model import english
from relations.parser.words import sentences_of

ROUNDS = 3

Sentences = Sequence[Sequence[str]]


def run_spacy(sentences: Sentences) -> None:
    nlp = english()
    docs = (Doc(nlp.vocab, words=list(words), sent_starts=[True] + [False] * (len(words) - 1)) for words in sentences)
    list(nlp.pipe(docs, batch_size=64, disable=["attribute_ruler", "lemmatizer", "ner"]))


def singly(run: Callable[[Sentences], object], sentences: Sentences) -> None:
    for words in sentences:
        run([words])


def show(name: str, sentences: Sentences, runs: Sequence[Callable[[Sentences], object]]) -> None:
    seconds = []
    for run in [*runs] * ROUNDS:
        started = time.perf_counter()
        run(sentences)
        seconds.append(time.perf_counter() - started)
    words = sum(map(len, sentences))
    ours, theirs = (words / statistics.median(seconds[number::2]) for number in range(2))
    row(name, f"{words:,}", f"{ours:,.0f}", f"{theirs:,.0f}", ours / theirs)


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    click.echo(describe_cpu())
    web = [tree.words for tree in treebank(data, "test")]
    articles = load_squad(data / "qa" / "squad1-dev.json.gz").articles
    wikipedia = [words for _, texts in articles for text in texts for words in sentences_of(text, "en")]
    runs = (parser.load().parse, run_spacy)
    with patch.dict(os.environ, RELQA_THREADS="1"):
        for run in runs:
            run(web[:10])
        header("Text", "Words", "relqa, words a second", "spaCy", "Ratio")
        show("EWT test", web, runs)
        show("Wikipedia", wikipedia, runs)
        show("Wikipedia, a sentence a call", wikipedia[:500], [partial(singly, run) for run in runs])
        show("Sentences of 60 words or more", [words for words in wikipedia if len(words) >= 60], runs)
    started = time.perf_counter()
    parser.train(treebank(data, "train"))
    click.echo(f"\nThe baseline trains on EWT in {time.perf_counter() - started:.0f} s, on all cores.")


if __name__ == "__main__":
    main()
