"""Sorts a table's text into columns, and joins the lines of wrapped cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from indexing.readers.lines import ending
from indexing.readers.pdf.fragments import Fragment, Row
from indexing.readers.pdf.layout import Region
from indexing.readers.tables import Cells, is_number
from relations.sentences import continues

Column = tuple[float, float]  # left and right

_TIGHT = 1.45  # ems between the baselines within a cell, at most
_SAMPLE_ROWS = 40
_LEADER = re.compile(r"(?: ?\.){4,}| \.{2,}$")


def table_cells(region: Region) -> list[Cells]:
    parted = _parted(region.rows)
    columns = _columns(parted)
    lines = [_placed(row, columns) for row in parted]
    pitches = [(b[0].y - a[0].y) / b[0].size for a, b in pairwise(region.rows)]
    # Where rows are spaced out, every tight line is a wrapped one. The gap under the headers alone proves nothing.
    tight = max((pitch for pitch in pitches if pitch <= _TIGHT), default=0)
    spaced = sum(pitch > max(1.15 * tight, _TIGHT) for pitch in pitches) >= max(2, len(pitches) / 5)
    rows, bold = [lines[0]], [[fragment.bold for fragment in region.rows[0]]]
    for source, line, pitch in zip(region.rows[1:], lines[1:], pitches, strict=True):
        if pitch <= _TIGHT and _is_wrapped(rows[-1], line, spaced or pitch < 0.9):
            rows[-1] = [_joined(above, below) for above, below in zip(rows[-1], line, strict=True)]
        else:
            rows.append(line)
            bold.append([fragment.bold for fragment in source])
    return [
        Cells(row, header=all(marks), labelled=marks[0], pages=((0, region.page),))
        for row, marks in zip(rows, bold, strict=True)
    ]


def _joined(above: str, below: str) -> str:
    return ending(above, below) + below if above and below else above or below


def _is_wrapped(above: Sequence[str], line: Sequence[str], spaced: bool) -> bool:
    pairs = [(a, b) for a, b in zip(above, line, strict=True) if b]
    if any(is_number(a) and is_number(b) for a, b in pairs) or any(
        a.endswith(":") and b.endswith(":") for a, b in pairs
    ):
        return False
    runs_on = all(a and (continues(a, b) or a.endswith("-")) for a, b in pairs)
    return spaced or not line[0] or (runs_on and len(pairs) < sum(map(bool, above)))


def _parted(rows: Sequence[Row]) -> list[Row]:
    """Cut fragments at wide spaces that line up with a gap in the other rows: a narrow table's cells nearly touch."""
    sample = [fragment for row in rows[:_SAMPLE_ROWS] for fragment in row]

    def is_open(x: float) -> bool:
        crossing = sum(f.left < x < f.right and not any(a < x < b for _, a, b in f.joints) for f in sample)
        return len(rows) > 2 and crossing <= min(len(rows), _SAMPLE_ROWS) / 8

    def pieces(fragment: Fragment) -> Iterator[Fragment]:
        letter = (fragment.right - fragment.left) / len(fragment.text)  # as wide as a space, in a typewriter face
        start, left = 0, fragment.left
        for char, a, b in fragment.joints:
            if abs(b - a - letter) > letter / 50 and is_open((a + b) / 2):
                yield replace(fragment, text=fragment.text[start:char], left=left, right=a)
                start, left = char + 1, b
        yield replace(fragment, text=fragment.text[start:], left=left)

    return [[piece for fragment in row for piece in pieces(fragment)] for row in rows]


def _overlapped(fragment: Fragment, columns: Sequence[Column]) -> list[int]:
    return [n for n, (left, right) in enumerate(columns) if fragment.left < right and fragment.right > left]


def _columns(rows: Sequence[Row]) -> list[Column]:
    """The fullest rows set the columns, so that a cell that spans two does not unite them."""
    columns: list[Column] = []
    for row in sorted(rows, key=len, reverse=True):
        for fragment in row:
            met = _overlapped(fragment, columns)
            if not met:
                columns = sorted([*columns, (fragment.left, fragment.right)])
            elif len(met) == 1:
                left, right = columns[met[0]]
                columns[met[0]] = min(left, fragment.left), max(right, fragment.right)
    return _under_headers(columns, rows)


def _under_headers(columns: list[Column], rows: Sequence[Row]) -> list[Column]:
    """Unite a header with cells that it misses, being set to the left or centre while they are set to the right."""
    users = [{n for n, row in enumerate(rows) for f in row if _overlapped(f, [column])} for column in columns]
    while pairs := [n for n, (a, b) in enumerate(pairwise(users)) if not a & b and 0 in a | b and (n or 0 in a)]:
        number = min(pairs, key=lambda n: columns[n + 1][0] - columns[n][1])
        columns[number : number + 2] = [(columns[number][0], columns[number + 1][1])]
        users[number : number + 2] = [users[number] | users[number + 1]]
    return columns


def _placed(row: Row, columns: Sequence[Column]) -> list[str]:
    texts = [""] * len(columns)
    for fragment in row:
        for number in _overlapped(fragment, columns) or [0]:
            texts[number] = f"{texts[number]} {_LEADER.sub('', fragment.text)}".strip()
    return texts
