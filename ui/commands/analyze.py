"""`relqa analyze`"""

import sys
from typing import TYPE_CHECKING

import click

from ui import terminal
from ui.commands.options import json_option, parser_option

if TYPE_CHECKING:
    from relations import Sentence


@click.command(epilog='Example: relqa analyze "Ann opened the door slowly."')
@click.argument("text", nargs=-1, required=True)
@click.option("--framenet/--no-framenet", default=True, show_default=True, help="Name FrameNet frames and elements.")
@parser_option
@json_option
def analyze(text: tuple[str, ...], framenet: bool, parser: str | None, as_json: bool) -> None:
    """Show who did what, and how, in TEXT. With "-", read the text from standard input."""
    import relations
    from relations.decoding import decode

    sentences = relations.analyze(decode(sys.stdin.buffer.read()) if text == ("-",) else " ".join(text), parser=parser)
    if as_json:
        terminal.show_json([sentence.to_dict(framenet=framenet) for sentence in sentences])
        return
    for number, sentence in enumerate(sentences):
        click.echo("\n" * bool(number), nl=False)
        _show(sentence, framenet)


def _show(sentence: "Sentence", framenet: bool) -> None:
    click.secho(terminal.plain(sentence.text), bold=True)
    for frame in sentence.frames:
        name = frame.name if framenet else None
        click.echo(f"  {click.style(terminal.plain(frame.predicate.text), fg='green')}{f' ({name})' if name else ''}")
        elements = {(element.start_char, element.end_char): element.label for element in frame.elements} if name else {}
        for role in frame.roles + frame.implicit_roles:
            element = elements.get((role.start_char, role.end_char)) if role in frame.roles else "implicit"
            label = click.style(f"{role.label:7}", fg="magenta" if role.label == "MNR" else "cyan")
            click.echo(f"    {label}{terminal.plain(role.text)}{f' ({element})' if element else ''}")
    for manner in sentence.manners:
        if not any(role.label == "MNR" and role.start_char == manner.start_char for role in sentence.roles):
            line = f"  Manner of {manner.head.text}: {manner.meaning or manner.text} ({manner.form})"
            click.echo(terminal.plain(line))
