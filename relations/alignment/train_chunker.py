"""Trains the CRF chunker: python -m relations.alignment.train_chunker --data FOLDER"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import pycrfsuite

from relations.alignment.crf_chunker import WEIGHTS, features
from relations.alignment.ists import SETS_2015, Example, read_2015, read_2016
from relations.alignment.treebank import chunk_starts
from relations.models.arrays import save_arrays
from relations.roles.propbank import read_propbank
from relations.sentences import Span
from relations.spacy_parser import parse_sentences, parse_words
from relations.syntax import Parse

PROPBANK_STEP = 6  # every sixth sentence

Lesson = tuple[list[list[str]], list[str]]  # each word's features, and its label


def lesson(parse: Parse, starts: set[int], *, treebank: bool = False) -> Lesson:
    """A word is a chunk's Beginning, Inside or End, or a Single one.

    A treebank's words get marked copies of their first features, which take up the treebank's own conventions.
    """
    ends = {start - 1 for start in starts} | {len(parse.tokens) - 1}
    labels = ["IEBS"[2 * (word in starts) + (word in ends)] for word in range(len(parse.tokens))]
    return [row + [f"treebank {name}" for name in row[:2] if treebank] for row in features(parse)], labels


def span_starts(parse: Parse, chunks: Sequence[Span]) -> set[int]:
    """Students' answers leave a final comma or stop on its word. It is a chunk here, as it is everywhere else."""
    starts, ends = ({chunk[side] for chunk in chunks} for side in (0, 1))
    return {t.index for t in parse.tokens if t.start_char in starts or (t.text in ".,?!;" and t.end_char in ends)}


def semeval_sentences(data: Path) -> dict[str, list[Span]]:
    """The training sentences with their chunks, but for any that a test set also holds."""
    train = [e for name in SETS_2015 for e in read_2015(data, "train", name)]
    train += read_2016(data, "train", "answers-students")
    test: list[Example] = [e for name in SETS_2015 for e in read_2015(data, "test", name)]
    test += [e for name in ("headlines", "answers-students") for e in read_2016(data, "test", name)]
    held_out = {_letters(text) for example in test for text in example.texts}
    return {
        text: chunks
        for example in train
        for text, chunks in zip(example.texts, example.chunks, strict=True)
        if _letters(text) not in held_out
    }


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def fit(lessons: Sequence[Lesson], c1: float = 0.1, c2: float = 0.5) -> bytes:
    trainer = pycrfsuite.Trainer(params={"c1": c1, "c2": c2, "max_iterations": 60}, verbose=False)
    for rows, labels in lessons:
        trainer.append(rows, labels)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model"
        trainer.train(str(path))
        return path.read_bytes()


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
def main(data: Path) -> None:
    """DATA holds propbank_ewt, ists2015 and ists2016."""
    trees = list(read_propbank(data / "propbank_ewt", "train"))[::PROPBANK_STEP]
    parses = parse_words([sentence.words for sentence in trees])
    lessons = [lesson(parse, chunk_starts(tree), treebank=True) for parse, tree in zip(parses, trees, strict=True)]
    chunked = semeval_sentences(data)
    lessons += [lesson(parse, span_starts(parse, chunked[parse.text])) for parse in parse_sentences(list(chunked))]
    save_arrays(WEIGHTS, {"model": np.frombuffer(fit(lessons), np.uint8)})
    click.echo(f"Trained on {len(trees):,} PropBank and {len(chunked):,} SemEval sentences.")


if __name__ == "__main__":
    main()
