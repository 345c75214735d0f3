"""`relqa ask --input`"""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click
from tqdm import tqdm

from qa.answer_files import csv_lines, json_lines
from qa.batch import Outcome
from qa.question_files import Entry, parse_questions
from relations import InputError
from relations.decoding import decode
from relations.pairs import read_text
from ui import terminal

AskEach = Callable[[list[str]], Generator[Outcome, None, None]]


def ask_file(ask_each: AskEach, source: Path, output: Path | None, form: str | None) -> None:
    if str(source) == "-":
        entries = parse_questions(decode(sys.stdin.buffer.read()), "The input")
    else:
        entries = parse_questions(read_text(source), str(source))
    if output:
        output = output.expanduser()
        if output.resolve() == source.expanduser().resolve():
            raise InputError(f"{output} holds the questions: write to another file.")
        if not form and output.suffix.lower() not in (".csv", ".jsonl", ".ndjson"):
            raise InputError(
                f"Cannot tell which format {output} should have: end it in .csv or .jsonl, or give --format."
            )
        form = form or ("csv" if output.suffix.lower() == ".csv" else "jsonl")
    with closing(ask_each([entry.question for entry in entries if not entry.problem])) as outcomes:
        lines = (csv_lines if form == "csv" else json_lines)(_answered(entries, outcomes))
        if output:
            _save(lines, output, form)
        else:
            for line in lines:
                with tqdm.external_write_mode():
                    click.echo(line.encode(), nl=False)


def _answered(entries: list[Entry], outcomes: Iterator[Outcome]) -> Iterator[tuple[Entry, Outcome]]:
    """Each entry with its outcome. Where the file gives no id, the entry's number stands in."""
    counts = dict.fromkeys(("answered", "declined", "failed"), 0)
    for number, entry in enumerate(tqdm(entries, desc="Asking", unit="question", disable=None, leave=False), 1):
        outcome = InputError(f"Not asked, because {entry.problem}.") if entry.problem else next(outcomes)
        if isinstance(outcome, InputError):
            tqdm.write(terminal.plain(f"Line {entry.line}: {outcome}"), file=sys.stderr)
        counts["failed" if isinstance(outcome, InputError) else "answered" if outcome.answer else "declined"] += 1
        yield replace(entry, id=number if entry.id is None else entry.id), outcome
    click.echo("Questions: " + ", ".join(f"{count:,} {name}" for name, count in counts.items()) + ".", err=True)
    if counts["failed"] == len(entries):
        raise InputError("No question could be asked: mend the lines above.")


def _save(lines: Iterable[str], path: Path, form: str | None) -> None:
    """A line at a time, so that a run that is stopped keeps what it has answered."""
    try:
        # Without the byte-order mark, Excel reads a CSV file in the system's old code page.
        with path.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline="", buffering=1) as file:
            for line in lines:
                file.write(line)
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}): write to another file.") from error
