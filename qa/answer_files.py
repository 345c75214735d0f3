"""Writes a batch's results as JSON Lines or CSV, one line as each arrives."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from qa.batch import Outcome
from qa.question_files import Entry
from qa.results import Answer, Result

COLUMNS = ("id", "question", "answer", "confidence", "source", "page", "sentence", "other_answers", "error")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")

Answered = Iterable[tuple[Entry, Outcome]]


def json_lines(answered: Answered) -> Iterator[str]:
    for entry, outcome in answered:
        result, error = _parts(outcome)
        yield json.dumps({"id": entry.id, **result.to_dict(), "question": entry.question, "error": error}) + "\n"


def csv_lines(answered: Answered) -> Iterator[str]:
    yield _csv_line(COLUMNS)
    for entry, outcome in answered:
        result, error = _parts(outcome)
        best = result.answer
        found = [_shown(best), round(best.confidence, 3), best.source, best.page, best.sentence] if best else [None] * 5
        yield _csv_line([entry.id, entry.question, *found, "; ".join(map(_shown, result.answers[1:])), error])


def as_cell(text: str) -> str:
    """One line that a spreadsheet shows as text and never runs."""
    text = _CONTROL.sub(" ", text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _parts(outcome: Outcome) -> tuple[Result, str | None]:
    return (outcome, None) if isinstance(outcome, Result) else (Result("", [], []), str(outcome))


def _shown(answer: Answer) -> str:
    return answer.text if answer.verdict is None else "Yes" if answer.verdict else "No"


def _csv_line(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(as_cell(c) if isinstance(c, str) else c for c in cells)
    return line.getvalue()
