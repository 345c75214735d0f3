"""Trains the frame model on FrameNet 1.7: python -m relations.frames.train

Needs the `train` extra and NLTK's framenet_v17.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from relations.errors import RelqaError
from relations.frames.chooser import Chooser, WordVectors
from relations.frames.corpus import Corpus, Sentence, ancestors, anchor, find_framenet, read_framenet, split
from relations.frames.features import context_choice, element_choices, frame_choice, is_relative
from relations.frames.fitting import fit_chooser
from relations.frames.lexicon import Lexicon, particle, unit_key
from relations.frames.model import WEIGHTS, FrameModel, save_model
from relations.lexicon.vectors import minilm

VECTOR_WIDTH = 128
MAX_ANCESTORS = 4
RIVAL_FRAMES = 9
RUNNING_TEXT_WEIGHT = 3  # only fully annotated documents show how common each sense of a word is


def build_lexicon(corpus: Corpus, sentences: Sequence[Sentence]) -> Lexicon:
    parents, units = corpus.parents(), defaultdict(list)
    for frame, unit, pos in sorted(set(corpus.units.values())):
        units[unit_key(anchor(unit, pos), pos)].append((frame, unit))
    elements = {
        frame: {
            name: [kind, *map(".".join, ancestors(parents, (frame, name))[:MAX_ANCESTORS])]
            for name, kind in types.items()
        }
        for frame, types in corpus.types.items()
    }
    seen = {
        f"{unit_key(instance.unit, 'v')} {particle(sentence.words, instance.target.word)}"
        for sentence in sentences
        for instance in sentence.instances
        if instance.target.pos == "v" and " " not in instance.unit and particle(sentence.words, instance.target.word)
    }
    return Lexicon(elements, dict(units), sorted(seen))


def word_vectors() -> WordVectors:
    """The main axes of the encoder's embeddings, past the first, which mostly tells common words from rare ones."""
    encoder = minilm()
    table = encoder.words.astype(np.float32)
    _, axes = np.linalg.eigh(table.T @ table)
    return WordVectors(encoder, axes[:, -VECTOR_WIDTH - 1 : -1].astype(np.float16).astype(np.float32))


def fit_frames(lexicon: Lexicon, vectors: WordVectors, sentences: Sequence[Sentence], epochs: int = 6) -> Chooser:
    """Each frame is also told from random ones by context alone, so that "sack a cook" teaches "fire a cook"."""
    choices, answers, rng = [], [], random.Random(0)
    seen = [instance.frame for sentence in sentences for instance in sentence.instances]
    for sentence in sentences:
        for instance in sentence.instances:
            frames = list(dict.fromkeys([instance.frame, *rng.choices(seen, k=RIVAL_FRAMES)]))
            choices.append(context_choice(sentence.words, instance.target, frames))
            answers.append(0)
            matches = lexicon.matches(sentence.words, instance.target)
            units, right = [match[:2] for match in matches], (instance.frame, instance.unit)
            if len(units) > 1 and right in units:
                copies = RUNNING_TEXT_WEIGHT if sentence.running else 1
                choices += [frame_choice(sentence.words, instance.target, matches)] * copies
                answers += [units.index(right)] * copies
    return fit_chooser(choices, vectors.of(choices), answers, width=48, epochs=epochs, min_count=10)


def fit_elements(lexicon: Lexicon, vectors: WordVectors, sentences: Sequence[Sentence], epochs: int = 6) -> Chooser:
    choices, answers = [], []
    for sentence in sentences:
        for instance in sentence.instances:
            names, spans = list(lexicon.elements[instance.frame]), [element[1:] for element in instance.elements]
            for number, choice in enumerate(
                element_choices(lexicon, sentence.words, instance.target, instance.frame, spans)
            ):
                if not is_relative(sentence.words, spans, number):
                    choices.append(choice)
                    answers.append(names.index(instance.elements[number][0]))
    return fit_chooser(choices, vectors.of(choices), answers, width=48, epochs=epochs, min_count=8)


def fit_model(corpus: Corpus, sentences: Sequence[Sentence]) -> FrameModel:
    lexicon, vectors = build_lexicon(corpus, sentences), word_vectors()
    return FrameModel(
        lexicon, vectors, fit_frames(lexicon, vectors, sentences), fit_elements(lexicon, vectors, sentences)
    )


@click.command(help=__doc__)
@click.option("--framenet", type=click.Path(exists=True, path_type=Path), help="Default: NLTK's framenet_v17 folder.")
@click.option("--output", default=WEIGHTS, type=click.Path(dir_okay=False, path_type=Path))
def main(framenet: Path | None, output: Path) -> None:
    try:
        corpus = read_framenet(framenet or find_framenet())
        train, _, _ = split(corpus.sentences)
        save_model(fit_model(corpus, train), output)
    except RelqaError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Trained on {len(train):,} sentences; wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
