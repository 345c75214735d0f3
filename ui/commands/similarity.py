"""`relqa similarity`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from relations import InputError
from ui import terminal
from ui.commands.options import json_option, parser_option

if TYPE_CHECKING:
    from relations import Similarity
    from relations.pairs import Pair


@click.command(epilog='Example: relqa similarity "A man dances." "A person is dancing."')
@click.argument("texts", nargs=-1, metavar="[A B]")
@click.option("--input", "path", type=Path, metavar="PAIRS.tsv", help="Score a file with two texts a line.")
@parser_option
@json_option
def similarity(texts: tuple[str, ...], path: Path | None, parser: str | None, as_json: bool) -> None:
    """Score how alike two texts are in meaning, from 0 to 5, and show the proofs.

    With --input, print each pair's line number and score, with a tab between them. Malformed lines are reported and
    the others still scored.
    """
    import relations

    if len(texts) != (0 if path else 2):
        raise click.UsageError("Give two texts, each in quotation marks, or else --input with a file of pairs.")
    if path:
        _score_file(path, parser, as_json)
    elif as_json:
        terminal.show_json(relations.similarity(*texts, parser=parser).to_dict())
    else:
        _show(relations.similarity(*texts, parser=parser))


def _show(result: "Similarity") -> None:
    click.secho(f"Similarity: {result.score:.2f} of 5", bold=True)
    click.echo(f"Prover alone: {result.prover_score:.2f} of 5")
    if result.contradiction:
        click.secho(terminal.plain(f"Lowered by a contradiction: {result.contradiction}"), fg="red")
    for proof, (goal, premise) in zip(result.proofs, (("A", "B"), ("B", "A")), strict=True):
        click.echo(f"\n{goal}: {terminal.plain(proof.goal.text)}")
        click.echo(f"  {proof.score:.0%} follows from {premise}")
        for line in str(proof).splitlines():
            click.echo(f"    {terminal.plain(line)}")


def _score_file(path: Path, parser: str | None, as_json: bool) -> None:
    from relations.pairs import read_pairs

    pairs, records, malformed = read_pairs(path), [], 0
    for record in _records(pairs, parser):
        if "problem" in record:
            malformed += 1
            click.echo(terminal.plain(f"Line {record['line']}: {record['problem']}."), err=True)
        if as_json:
            records.append(record)
        elif "score" in record:
            click.echo(f"{record['line']}\t{record['score']:.2f}")
    if malformed == len(pairs):
        raise InputError("No pair could be scored: mend the lines above.")
    if as_json:
        terminal.show_json(records)


def _records(pairs: list["Pair"], parser: str | None) -> Iterator[dict[str, Any]]:
    from relations.sts.scoring import BATCH, similarities

    for start in range(0, len(pairs), BATCH):
        batch = [(pair, _problem(pair)) for pair in pairs[start : start + BATCH]]
        results = iter(similarities(((pair.left, pair.right) for pair, problem in batch if not problem), parser=parser))
        for pair, problem in batch:
            if problem:
                yield {"line": pair.line, "problem": problem}
            else:
                yield {"line": pair.line, "left": pair.left, "right": pair.right} | next(results).to_dict(proofs=False)


def _problem(pair: "Pair") -> str:
    from relations.sts.scoring import checked_pair

    try:
        checked_pair(pair.left, pair.right)
    except InputError as error:
        return str(error).removesuffix(".").replace("The", "the", 1)
    return pair.problem
