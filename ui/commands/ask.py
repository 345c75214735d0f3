"""`relqa ask`"""

from typing import Any

import click

from relations import InputError
from ui import terminal
from ui.commands.options import index_option, json_option, settings, word_list_options


@click.command(epilog='Example: relqa ask "How are refunds paid?"')
@click.argument("question", nargs=-1, required=True)
@index_option
@click.option(
    "--top-k", default=5, type=click.IntRange(1), show_default=True, help="The most candidates to list in JSON."
)
@click.option("--within", multiple=True, metavar="PATH", help="Ask only this file or folder. Can be repeated.")
@click.option("--proof", is_flag=True, help="Show what was matched and what was dropped.")
@word_list_options
@json_option
def ask(
    question: tuple[str, ...],
    index_folder: str,
    top_k: int,
    within: tuple[str, ...],
    proof: bool,
    as_json: bool,
    **word_lists: Any,
) -> None:
    """Answer a question from the indexed documents."""
    from qa import Collection

    empty = InputError(f"Nothing is indexed in {index_folder}: run `relqa index PATH --index {index_folder}` first.")
    if not Collection.exists(index_folder):
        raise empty
    with Collection(index_folder, lists=settings(**word_lists).lists) as docs:
        if not docs.store.count():
            raise empty
        result = docs.ask(" ".join(question), top_k=top_k, within=within)
    if as_json:
        terminal.show_json(result.to_dict())
    else:
        terminal.show_result(result, proof=proof)
