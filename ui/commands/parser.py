"""`relqa parser`"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from relations import InputError, RelqaError
from ui import terminal
from ui.commands.options import FILE, json_option

if TYPE_CHECKING:
    from relations.parser import Tree

_BATCH = 2000  # sentences

model_option = click.option(
    "--parser", "--model", "model", default="meta", metavar="PATH", help="A trained model; by default the shipped one."
)


@click.group()
def parser() -> None:
    """Train, run and score relqa's own dependency parser."""


@parser.command(epilog="Example: relqa parser train en_ewt-ud-train.conllu --unlabelled relqa-index --output mine.npz")
@click.argument("treebanks", nargs=-1, required=True, type=FILE, metavar="TREEBANK...")
@click.option("--output", default="parser.npz", type=FILE, show_default=True, help="The model's file.")
@click.option(
    "--unlabelled",
    "--unlabeled",
    "--index",
    multiple=True,
    metavar="PATH",
    help="Text to learn from: a document, a folder of them, a CoNLL-U file or a relqa index. Can be repeated.",
)
@click.option(
    "--language",
    default="en",
    show_default=True,
    type=str.lower,
    metavar="CODE",
    help="Whose rules cut raw text into words; `spaces` if it has a sentence on each line, already cut.",
)
def train(treebanks: Sequence[Path], output: Path, unlabelled: Sequence[str], language: str) -> None:
    """Train a parser on CoNLL-U files, and on unlabelled text if any is given.

    If it is stopped, the same command goes on from where it was.
    """
    from relations import parser as api
    from relations.parser.steps import Steps
    from ui.commands.unlabelled import WORK_ENDING, unlabelled_text
    from ui.progress import stage_bars

    output = output.expanduser()
    if output.exists():
        try:
            api.load(output.absolute())
        except RelqaError as error:
            raise InputError(f"{output} exists, and is not a parser: give another --output.") from error
    trees = [tree for path in treebanks for tree in api.read_trees(path)]
    with stage_bars() as progress:
        steps = Steps(output.with_name(output.name + WORK_ENDING), progress)
        text = unlabelled_text(unlabelled, language, steps) if unlabelled else None
        api.save(api.train(trees, text, language=language, work=steps.folder, progress=progress), output)
    steps.clear()
    name = f"./{output}" if str(output).lower() in ("meta", "spacy") else output
    click.echo(terminal.plain(f"Saved {output}. Use it with --parser {name}."))


@parser.command(epilog="Example: relqa parser parse sentences.conllu > parsed.conllu")
@click.argument("source", metavar="IN.conllu")
@model_option
@click.option("--text", "is_text", is_flag=True, help="The file is plain text, to be cut into sentences and words.")
@json_option
def parse(source: str, model: str, is_text: bool, as_json: bool) -> None:
    """Print a CoNLL-U file with the parser's tags, heads and labels in place of its own. With "-", read stdin."""
    from relations.pairs import read_text
    from relations.parser import conllu, load
    from relations.parser.words import sentences_of

    chosen = load(model)
    name, stream = ("standard input", sys.stdin.buffer) if source == "-" else (source, None)
    text = read_text(name, conllu.MAX_FILE_BYTES, keep_spaces=True, stream=stream)
    blocks = map(conllu.block_of, sentences_of(text, chosen.language)) if is_text else conllu.blocks_in(text, name)

    def parsed() -> Iterator[tuple[conllu.Block, "Tree"]]:
        while batch := list(islice(blocks, _BATCH)):
            yield from zip(batch, chosen.parse(block.words for block in batch), strict=True)

    if as_json:
        terminal.show_json([asdict(tree) for _, tree in parsed()])
    else:  # CoNLL-U is UTF-8, whatever the terminal's encoding
        sys.stdout.buffer.writelines(conllu.written(block, tree).encode() for block, tree in parsed())


@parser.command("eval", epilog="Example: relqa parser eval en_ewt-ud-dev.conllu --parser mine.npz --baseline meta")
@click.argument("gold", type=FILE, metavar="GOLD.conllu")
@model_option
@click.option("--baseline", metavar="PATH", help="Another model, or `meta`, to test the gain against.")
@json_option
def evaluate(gold: Path, model: str, baseline: str | None, as_json: bool) -> None:
    """Score a parser on a treebank. It is given the words, and predicts the tags itself."""
    from relations import parser as api

    trees = api.read_trees(gold)
    models = [api.load(name) for name in (model, baseline) if name is not None]
    parsed, *before = (chosen.parse(tree.words for tree in trees) for chosen in models)
    scores, gain = api.score(trees, parsed), api.compare(trees, parsed, *before) if before else None
    if as_json:
        terminal.show_json(asdict(scores) | ({"gain": asdict(gain)} if gain else {}))
        return
    click.echo(
        f"Sentences  {scores.sentences:,}\nWords      {scores.words:,}\n"
        f"UAS        {scores.uas:.2f} ({scores.uas_with_punctuation:.2f} with punctuation)\n"
        f"LAS        {scores.las:.2f} ({scores.las_with_punctuation:.2f} with punctuation)\n"
        f"UPOS       {scores.pos:.2f}\nXPOS       {scores.tags:.2f}"
    )
    if gain:
        click.echo(f"UAS gain   {gain.uas:+.2f} (95%: {gain.low:+.2f} to {gain.high:+.2f}; p = {gain.p:.4f})")
