"""`relqa align`"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from relations import InputError
from relations.alignment.config import CHOICES, Config
from relations.pairs import Pair, read_pairs
from ui import terminal
from ui.commands.options import FILE, json_option, settings, word_list_options

if TYPE_CHECKING:
    from relations import Alignment

Results = Iterable[tuple[Pair, "Alignment"]]


def _choice(name: str) -> click.Choice:
    return click.Choice(CHOICES[name], case_sensitive=False)


@click.command(epilog="Example: relqa align --input pairs.tsv --format plain")
@click.argument("texts", nargs=-1, metavar="[A B]")
@click.option("--input", type=FILE, help="Two texts a line, with a tab between them.")
@click.option(
    "--format", "input_format", type=_choice("input_format"), help="Chunked: [ A cat ] [ sleeps ]. Default: plain."
)
@click.option("--chunker", type=_choice("chunker"), help="For plain text. Default: crf.")
@click.option("--aligner", type=_choice("aligner"), help="Default: full.")
@click.option("--output", type=FILE, help="Write to this file.")
@click.option("--output-format", type=_choice("output_format"), help="Default: wa for a file, table for A B.")
@json_option
@click.option("--vectors", type=click.Path(path_type=Path), metavar="DIR", help="A folder with voc.txt and model.txt.")
@word_list_options
def align(texts: tuple[str, ...], as_json: bool, config_file: Path | None, **options: Any) -> None:
    """Link the chunks of texts A and B, or of each pair in a file, and say how they relate."""
    config = settings(config_file, **options)
    if len(texts) == 2 and not options["input"]:
        pairs = [Pair(1, *texts)]
    elif config.input and not texts:
        pairs = read_pairs(config.input)
    else:
        raise click.UsageError("Give either two texts, each in quotes, or --input FILE.")
    style = "json" if as_json else config.output_format or ("table" if texts else "wa")
    pieces = {"wa": _wa, "json": _json, "table": _table}[style](_results(pairs, config))
    if config.output:
        _save(pieces, config.output, [config_file, *(path for name, path in vars(config).items() if name != "output")])
    else:
        for piece in pieces:
            click.echo(piece, nl=False)


def _results(pairs: list[Pair], config: Config) -> Results:
    """A pair that cannot be aligned is reported, and keeps its place with an empty alignment."""
    from relations.alignment.api import align_pairs
    from relations.alignment.own_vectors import read_vectors
    from relations.alignment.records import Alignment

    alignments = align_pairs(
        ((pair.left, pair.right) for pair in pairs if not pair.problem),
        chunked=config.input_format == "chunked",
        chunker=config.chunker,
        aligner=config.aligner,
        lists=config.lists,
        vectors=read_vectors(config.vectors) if config.vectors else None,
    )
    failures = 0
    for pair in pairs:
        result = InputError(f"{pair.problem.capitalize()}.") if pair.problem else next(alignments)
        if isinstance(result, InputError):
            failures += 1
            click.echo(terminal.plain(f"Line {pair.line}: {result}"), err=True)
            yield replace(pair, problem=str(result)), Alignment("", "", [])
        else:
            yield pair, result
    if failures == len(pairs):
        raise InputError("No pair could be aligned: mend the lines above.")


def _save(pieces: Iterable[str], path: Path, settings: Iterable[object]) -> None:
    """An earlier file stays as it was unless the run completes."""
    if any(isinstance(source, Path) and source.resolve() == path.resolve() for source in settings):
        raise InputError(f"{path} is also an input: write to another file.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}: create it, or write elsewhere.")
    text = "".join(map(click.unstyle, pieces))
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}): write to another file.") from error


def _wa(results: Results) -> Iterator[str]:
    from relations.alignment.wa import as_block, format_block

    for number, (_, alignment) in enumerate(results, 1):
        yield format_block(number, as_block(alignment))


def _json(results: Results) -> Iterator[str]:
    records = [{"line": pair.line, "problem": pair.problem or None, **found.to_dict()} for pair, found in results]
    yield json.dumps(records, indent=2) + "\n"


def _table(results: Results) -> Iterator[str]:
    for number, (pair, alignment) in enumerate(results):
        title = [f"Line {pair.line}: not aligned"] if pair.problem else [alignment.left, alignment.right]
        links = [link for link in alignment.links if link.rule != "punctuation"]
        texts = [[terminal.plain(chunk.text) if chunk else "-" for chunk in (k.left, k.right)] for k in links]
        left, right = (max((len(row[side]) for row in texts), default=0) for side in (0, 1))
        yield "\n" * bool(number) + "".join(click.style(terminal.plain(line), bold=True) + "\n" for line in title)
        for (first, second), link in zip(texts, links, strict=True):
            yield f"  {first:{left}}  {second:{right}}  {link.label:5} {link.score}  {link.rule}\n"
