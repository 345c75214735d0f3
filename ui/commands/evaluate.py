"""`relqa eval`"""

from pathlib import Path

import click

from ui import terminal
from ui.commands.options import json_option


@click.command("eval", epilog="Example: relqa eval my-questions.json")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--given-passage", is_flag=True, help="Ask each question of its own passage, not of the whole file.")
@json_option
def evaluate(file: Path, given_passage: bool, as_json: bool) -> None:
    """Score relqa on a file of questions and answers in SQuAD's format."""
    from tqdm import tqdm

    from qa import evaluation, squad

    questions = squad.load_squad(file)
    outcomes = evaluation.evaluate(questions, given_passage=given_passage)
    scores = evaluation.summarize(list(tqdm(outcomes, total=len(questions.examples), disable=None, leave=False)))
    if as_json:
        terminal.show_json(scores)
    else:
        click.echo(
            "Questions    {questions}\nExact match  {exact_match:.1f}\nF1           {f1:.1f}\n"
            "Answered     {answered:.1f}%\n"
            "Latency      median {median_ms:.0f} ms, mean {mean_ms:.0f} ms, 95th percentile {p95_ms:.0f} ms".format(
                **scores
            )
        )
