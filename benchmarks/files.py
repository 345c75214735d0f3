"""Questions about whole files. An answer is right if its words, its file and its page all are."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import click

import qa
from benchmarks.office_folder import QUESTIONS, write_folder
from benchmarks.report import header, row
from qa.scoring import exact_match, normalize, token_f1

LEAST_F1 = 0.6  # for an answer with a word more or fewer, such as "73 airplanes" for "73"


@dataclass(frozen=True, slots=True)
class Question:
    file: str
    question: str
    answer: str
    page: int | None = None


def _is_right(found: qa.Answer | None, asked: Question, folder: Path, *, exactly: bool = False) -> bool:
    if found is None or found.source != str(folder / asked.file) or found.page != asked.page:
        return False
    if exact_match(found.text, [asked.answer]):
        return True
    given, wanted = set(normalize(found.text)), set(normalize(asked.answer))
    nested = given <= wanted or wanted <= given
    return not exactly and nested and token_f1(found.text, [asked.answer]) >= LEAST_F1


def _ask(paths: Sequence[Path], questions: Sequence[Question]) -> Iterator[tuple[Question, qa.Result]]:
    with tempfile.TemporaryDirectory() as index, qa.Collection(index) as docs:
        for skipped in docs.add(*paths).skipped:
            click.echo(f"Skipped {skipped.path}: {skipped.reason}", err=True)
        yield from ((asked, docs.ask(asked.question)) for asked in questions)


def _report(name: str, outcomes: Sequence[tuple[Question, qa.Result]], folder: Path, misses: bool) -> None:
    wrong = [(asked, result) for asked, result in outcomes if not _is_right(result.answer, asked, folder)]
    exact = sum(_is_right(result.answer, asked, folder, exactly=True) for asked, result in outcomes)
    declined = sum(result.answer is None for _, result in wrong)
    row(name, len(outcomes), len(outcomes) - len(wrong), exact, declined, len(wrong) - declined)
    for asked, result in wrong if misses else ():
        best = [(c.text, round(c.confidence, 2), Path(c.source or "").name, c.page) for c in result.candidates[:2]]
        click.echo(f"{asked}: {'answered' if result.answer else 'declined'} {best}", err=True)


@click.command(help=__doc__)
@click.option(
    "--data", type=click.Path(exists=True, path_type=Path), help="The folder that holds files/questions.jsonl."
)
@click.option("--misses", is_flag=True, help="List the questions that were not answered rightly.")
def main(data: Path | None, misses: bool) -> None:
    header("Set", "Questions", "Right", "Exactly", "Declined", "Wrong")
    if data:
        folder = (data / "files").resolve()
        lines = (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()
        by_file = groupby((Question(**json.loads(line)) for line in lines), key=lambda asked: asked.file)
        outcomes = [outcome for file, group in by_file for outcome in _ask([folder / file], list(group))]
        _report("Real and awkward files, each alone", outcomes, folder, misses)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        write_folder(folder)
        outcomes = list(_ask([folder], [Question(*entry) for entry in QUESTIONS]))
        _report("A generated office folder, all together", outcomes, folder, misses)


if __name__ == "__main__":
    main()
