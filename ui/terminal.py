"""Results as a person reads them in a terminal."""

import json
import re
from typing import TYPE_CHECKING, Any

import click

from ui.display import DECLINED, around, place

if TYPE_CHECKING:
    from qa import Answer, Result

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def plain(text: str) -> str:
    """One line with no control characters, so that a document cannot send commands to the terminal."""
    return _CONTROL.sub(" ", text)


def show_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def show_result(result: "Result", *, proof: bool) -> None:
    if not result.answers:
        click.echo(DECLINED)
    for number, answer in enumerate(result.answers):
        click.echo("\n" * bool(number), nl=False)
        _show_answer(answer, proof)


def _show_answer(answer: "Answer", proof: bool) -> None:
    before, text, after = map(plain, around(answer))
    click.secho(text if answer.verdict is None else "Yes" if answer.verdict else "No", bold=True)
    click.echo(f"  Confidence: {answer.confidence:.0%}")
    click.echo(f"  Source:     {plain(place(answer))}")
    click.echo(f"  Sentence:   {before}{click.style(f'[{text}]', fg='green', bold=True)}{after}")
    if proof:
        click.echo(f"  Proof:      {answer.proof.score:.0%} of the question follows from the sentence")
        for line in str(answer.proof).splitlines():
            click.echo(f"    {plain(line)}")
