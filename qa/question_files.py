"""Reads a file of questions: one a line, or a table or JSON with a "question" column."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import PurePath
from typing import Any

from relations import InputError

_HEADING = re.compile(r"(?:(?:the|user|customer|input)[ _-]?)?(?:questions?|query|queries)(?:[ _-]?text)?|q")
_LOOSE_HEADING = re.compile(r"(?:\w+[ _-]){0,2}(?:question|query)(?:[ _-]?\(.*\))?")
_ID = re.compile(r"(?:(?:question|query|q)[ _-]?)?(?:id|no|number|#)|_id|key|ref")
_MARKER = re.compile(r"^(?:[-*•]|\(?\d{1,6}[.)]|q\d*[:.)])\s+", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*["{\]])')
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around text copied from a chat or a wiki
_SEPARATORS = "\t;,|"
_TITLE_ROWS = 20

Row = tuple[int, list[str]]  # the line on which it starts, from 1, and its cells


@dataclass(frozen=True, slots=True)
class Entry:
    line: int  # in a JSON list, the item's place
    question: str
    id: Any = None
    problem: str = ""  # why the line holds no question


def parse_questions(text: str, name: str) -> list[Entry]:
    """An entry for each question, and for each line that should have held one. `name` is the file's."""
    suffix = PurePath(name).suffix.lower()
    text = _FENCE.sub("", text)
    is_json = suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text)
    entries = list(_from_json(text, name) if is_json else _from_text(text, name, suffix in (".csv", ".tsv")))
    if all(entry.problem for entry in entries):
        cause = f"on line {entries[0].line}, {entries[0].problem}" if entries else "it is empty"
        raise InputError(f'{name} has no questions ({cause}): give one a line, or a column or field named "question".')
    return entries


def _from_json(text: str, name: str) -> Iterator[Entry]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("["):
            raise InputError(f"{name} is not valid JSON ({error}): mend it.") from error
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip() and not line.lstrip().startswith(("#", "//")):
                    yield _json_entry(number, json.loads(line.strip().removesuffix(",")))
            except (ValueError, RecursionError):
                yield Entry(number, "", problem="it is not valid JSON")
        return
    if isinstance(whole, dict) and _json_entry(1, whole).problem:  # such as {"questions": [...]}
        lists = [value for value in whole.values() if isinstance(value, list)]
        whole = lists[0] if len(lists) == 1 else whole
    for number, item in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield _json_entry(number, item)


def _json_entry(line: int, item: object) -> Entry:
    fields = item if isinstance(item, dict) else {"question": item}
    names, values = list(fields), list(fields.values())
    question, key = (None if place is None else values[place] for place in _columns(names))
    key = int(key) if isinstance(key, float) and key.is_integer() else key
    key = key if isinstance(key, str | int | float) and key == key else None  # pandas writes NaN for no id
    if not isinstance(question, str):
        return Entry(line, "", key, 'it has no text in a "question" field')
    return Entry(line, question.strip(), key)


def _columns(names: list[str]) -> tuple[int | None, int | None]:
    """The places of the question and of its id."""
    names = [name.strip(" :#*.").lower() or name.strip() for name in names]
    exact, loose, key = (
        next((place for place, name in enumerate(names) if pattern.fullmatch(name)), None)
        for pattern in (_HEADING, _LOOSE_HEADING, _ID)
    )
    return loose if exact is None and len(names) > 1 else exact, key


def _from_text(text: str, name: str, is_table: bool) -> Iterator[Entry]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    samples = {mark: list(islice(_rows(text, mark), _TITLE_ROWS)) for mark in _SEPARATORS if mark in text}
    for mark, sample in samples.items():
        if (place := _header(sample)) is None:
            continue
        names, below = sample[place][1], [len(cells) > 1 for _, cells in sample[place + 1 :]]
        if 2 * sum(below) > len(below) or (is_table and any(_HEADING.fullmatch(name.lower()) for name in names)):
            column, key = _columns(names)
            return _from_table(islice(_rows(text, mark), place + 1, None), names, column or 0, key, mark)
    for mark, sample in samples.items():  # with no header, the question marks show the column
        widths = Counter(len(cells) for _, cells in sample)
        if (is_table or mark == "\t") and widths[1] < len(sample) / 5 and not _is_punctuation(mark, text):
            counts = Counter(place for _, cells in sample for place, cell in enumerate(cells) if cell.endswith("?"))
            filled = {place for _, cells in sample for place, cell in enumerate(cells) if cell}
            columns = [place for place, count in counts.items() if count >= len(sample) / 2] or list(filled)
            if len(columns) != 1:
                raise InputError(f'{name} has several columns: name the one to ask "question" in a header row.')
            rows = list(_rows(text, mark))
            return _from_table(iter(rows[bool(counts) and not any("?" in c for c in rows[0][1]) :]), [], columns[0])
    return _from_lines(text)


def _header(sample: list[Row]) -> int | None:
    """Of the rows above the first question that name a question column, the fullest: another is a title."""
    above = [*takewhile(lambda cells: not any(cell.endswith("?") for cell in cells), (cells for _, cells in sample))]
    above = [cells for _, cells in sample[: len(above) + 1]]  # a header may have a column such as "Answered?"
    naming = [place for place, cells in enumerate(above) if len(cells) > 1 and _names_questions(cells)]
    return max(naming, key=lambda place: sum(map(bool, above[place])), default=None)


def _names_questions(cells: list[str]) -> bool:
    return _columns(cells)[0] is not None and not any(cell.endswith("?") and cell.count(" ") > 1 for cell in cells)


def _is_punctuation(mark: str, text: str) -> bool:
    """Whether the mark is only ever written as in a sentence: "In 2019, who bought it?"."""
    return mark in ",;" and not re.search(rf"(?<!\d){mark}(?! \w)|{mark}(?![ \d])", text)


def _from_table(
    rows: Iterator[Row], names: list[str], column: int, key: int | None = None, mark: str = ""
) -> Iterator[Entry]:
    for line, cells in rows:
        if cells == names:  # the header again, where files were joined
            continue
        extra = len(cells) - len(names) if names and any(cells[len(names) :]) else 0
        cells += [""] * (max(len(names), column + 1) - len(cells))
        if extra and not cells[column].endswith("?"):  # typed by hand, with no quotes around a comma
            ends = [n for n in range(column, column + extra + 1) if cells[n].endswith("?") or column == len(names) - 1]
            if not ends:
                yield Entry(line, "", problem="it has more cells than the header; put its question in quotes")
                continue
            cells[column : ends[-1] + 1] = [f"{mark} ".join(cells[column : ends[-1] + 1]).rstrip(f"{mark} ")]
        problem = "" if cells[column] else "its question is empty"
        yield Entry(line, cells[column], None if key is None else cells[key], problem)


def _from_lines(text: str) -> Iterator[Entry]:
    # A spreadsheet puts quotes around a cell that holds a comma, a quotation mark or a line break.
    rows = [(line, cells[0]) for line, cells in _rows(text, "\0")]
    for place, (_, line) in enumerate(rows[:_TITLE_ROWS]):
        if line.endswith("?"):
            break
        if _names_questions([line]):
            rows = rows[place + 1 :]
            break
    for number, line in rows:
        if not line.startswith("#") and any(map(str.isalnum, line)):
            yield Entry(number, _MARKER.sub("", line))


def _rows(text: str, mark: str) -> Iterator[Row]:
    """The rows that are not empty. A stray quotation mark stays in its cell, and swallows no later line."""
    lines = io.StringIO(text).readlines()
    start = 0
    while start < len(lines):
        reader = csv.reader(lines[start : start + 100], delimiter=mark, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = lines[start].split(mark), 1
        cells = [" ".join(cell.split()) for cell in cells]
        if any(cells):
            yield start + 1, cells
        start += length
