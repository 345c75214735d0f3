"""`relqa ask`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from relations import InputError
from ui import terminal
from ui.commands.options import (
    FILE,
    index_option,
    json_option,
    parser_option,
    reader_option,
    settings,
    word_list_options,
)


@click.command(epilog='Example: relqa ask "How are refunds paid?"')
@click.argument("question", nargs=-1)
@index_option
@click.option(
    "--top-k", default=5, type=click.IntRange(1), show_default=True, help="The most candidates to list in JSON."
)
@click.option("--within", multiple=True, metavar="PATH", help="Ask only this file or folder. Can be repeated.")
@click.option("--proof", is_flag=True, help="Show what was matched and what was dropped.")
@click.option("--input", "source", type=FILE, help="Ask each question in a text, CSV or JSON Lines file; - for stdin.")
@click.option("--output", type=FILE, help="With --input: write to this .csv or .jsonl file.")
@click.option("--format", "form", type=click.Choice(["jsonl", "csv"], False), help="With --input; jsonl by default.")
@click.option("--workers", type=click.IntRange(1), help="With --input: how many processes; by default one a core.")
@reader_option
@parser_option
@word_list_options
@json_option
def ask(
    question: tuple[str, ...],
    index_folder: str,
    top_k: int,
    within: tuple[str, ...],
    proof: bool,
    source: Path | None,
    output: Path | None,
    form: str | None,
    workers: int | None,
    reader: str | None,
    parser: str | None,
    as_json: bool,
    **word_lists: Any,
) -> None:
    """Answer a question, or a file of them, from the indexed documents."""
    from qa import Collection

    if bool(question) == bool(source):
        raise click.UsageError("Give either a QUESTION or --input FILE.")
    if not source and (output or form or workers):
        raise click.UsageError("--output, --format and --workers go with --input FILE.")
    empty = InputError(f"Nothing is indexed in {index_folder}: run `relqa index PATH --index {index_folder}` first.")
    if not Collection.exists(index_folder):
        raise empty
    with Collection(index_folder, lists=settings(**word_lists).lists, reader=reader, parser=parser) as docs:
        if not docs.store.count():
            raise empty
        if source:
            from ui.commands.batch import ask_file

            ask_file(partial(docs.ask_each, top_k=top_k, within=within, workers=workers), source, output, form)
            return
        result = docs.ask(" ".join(question), top_k=top_k, within=within)
    if as_json:
        terminal.show_json(result.to_dict())
    else:
        terminal.show_result(result, proof=proof)
