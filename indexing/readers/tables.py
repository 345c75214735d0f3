"""Finds the titles, headers and labels in a grid of cells, whichever format it came from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from indexing.readers.dictionary import is_word
from indexing.readers.lines import LABEL, line_block
from indexing.readers.rows import as_label, field, worded_row
from indexing.readers.structure import Item, Row
from indexing.records import Block, Pages

SAMPLE_ROWS = 30  # that are looked at to tell what a column holds
MAX_LABEL_CHARS = 100

_NUMBER = re.compile(r"[^\w]*(?:[A-Z]{3} ?)?[^\w]*\d[\d\W]*(?:[^\W\d]{1,3}\W*)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d\d(?:\d\d)?)?")
_SERIAL_HEADERS = frozenset(["", "#", "id", "no", "no.", "nr", "index", "rank", "row"])
_USUAL_LABELS = frozenset(
    "name date address city country phone telephone email e-mail number no. id status owner author title subject "
    "from to type total amount due born died founded location website version reference department manager "
    "customer supplier signature nationality occupation".split()
)


@dataclass(frozen=True, slots=True)
class Cells:
    """A row of the grid. A merged cell's text stands in each place that it covers."""

    values: Sequence[str]
    header: bool = False  # the file marks it as a row of headers
    labelled: bool = False  # the file marks its first cell as a header
    pages: Pages = ()

    @property
    def texts(self) -> list[str]:
        return [value for value in dict.fromkeys(self.values) if value]


def is_number(text: str) -> bool:
    """Whether a cell is a number, price, date, time or measure."""
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def table_blocks(grid: Sequence[Cells]) -> Iterator[Block]:
    """The grid's content as rows and fields, with a paragraph for each title."""
    tidy = [Cells([" ".join(v.split()) for v in row.values], row.header, row.labelled, row.pages) for row in grid]
    for table in _separate(tidy):
        used = sorted({n for row in table for n, value in enumerate(row.values) if value})
        yield from _table([_columns(row, used) for row in table], len(used))


def _columns(row: Cells, used: Sequence[int]) -> Cells:
    return Cells([row.values[n] for n in used if n < len(row.values)], row.header, row.labelled, row.pages)


def _separate(grid: Sequence[Cells]) -> Iterator[list[Cells]]:
    """The tables of a sheet. An empty row ends one only if other headers follow."""
    table: list[Cells] = []
    after_gap = False
    for number, row in enumerate(grid):
        if not any(row.values):
            after_gap = True
            continue
        if after_gap and len(table) > 1 and _starts_anew(table[-SAMPLE_ROWS:], grid[number : number + 5]):
            yield table
            table = []
        table.append(row)
        after_gap = False
    if table:
        yield table


def _starts_anew(before: Sequence[Cells], after: Sequence[Cells]) -> bool:
    rows = [row for row in after if len(row.texts) > 1]
    if len(rows) < 2 or len(before[-1].texts) < 2:
        return False
    first, last = rows[0], before[-1]
    if first.header or first.values[0].endswith(":") or (last.values[0].endswith(":") and not _has_figures(first)):
        return True
    if _has_figures(first):
        return False
    figures_end = any(is_number(a) and b and not is_number(b) for a, b in zip(last.values, first.values, strict=False))
    reshaped = _width(first) == _width(rows[1]) and all(_width(row) != _width(first) for row in before)
    return reshaped or len(after[0].texts) == 1 or (figures_end and _has_figures(rows[1]))


def _width(row: Cells) -> int:
    return sum(map(bool, row.values))


def _has_figures(row: Cells) -> bool:
    """Whether the row has numbers that headers would not: a run of years may head columns."""
    numbers = [value for value in row.values if is_number(value)]
    return bool(numbers) and not (len(set(numbers)) > 1 and all(map(_YEAR.fullmatch, numbers)))


def _table(rows: list[Cells], width: int) -> Iterator[Block]:
    if width == 1:
        yield from _single_column(rows)
        return
    start = _first_table_row(rows)
    yield from (block for row in rows[:start] for block in _loose_row(row))
    rows = rows[start:]
    count = _header_rows(rows, width)
    if not count:
        yield from (block for row in rows for block in _loose_row(row))
        return
    headers = [_header(rows[:count], column) for column in range(width)]
    key = _key_column(headers, rows[count : count + SAMPLE_ROWS])
    for row in rows[count:]:
        if any(row.values == header.values for header in rows[:count]):  # repeated on a new page
            continue
        if len(texts := row.texts) == 1 and (row.header or _is_banner(row) or ":" in texts[0]):
            yield Block(texts[0], pages=row.pages)
        elif _is_total(row, rows[count]):
            yield Row(field(texts[0], texts[1]).text, pages=row.pages)
        else:
            cells = list(zip(headers, row.values, strict=False))
            yield from worded_row([*cells[key : key + 1], *cells[:key], *cells[key + 1 :]], row.pages)


def _is_total(row: Cells, first: Cells) -> bool:
    """A label that stands where the table has figures, then a figure: "Subtotal, 25.00"."""
    texts = row.texts
    if len(texts) != 2 or is_number(texts[0]) or not is_number(texts[1]) or row.values[0] not in ("", texts[0]):
        return False
    return any(a == texts[0] and is_number(b) for a, b in zip(row.values, first.values, strict=False))


def _is_banner(row: Cells) -> bool:
    return len(row.values) > 1 and len(set(row.values)) == 1


def _single_column(rows: Sequence[Cells]) -> Iterator[Block]:
    is_list = len(rows) > 2 and all(len(row.texts[0]) <= MAX_LABEL_CHARS for row in rows)
    for number, row in enumerate(rows):
        yield Item(f"- {row.texts[0]}", pages=row.pages) if is_list and number else Block(row.texts[0], pages=row.pages)


def _first_table_row(rows: Sequence[Cells]) -> int:
    """Titles and notes above the headers fill fewer cells than the table does."""
    widths = Counter(_width(row) for row in rows[:SAMPLE_ROWS] if len(row.texts) > 1)
    usual = max(widths, key=lambda width: (min(widths[width], 2), width), default=0)
    for number, row in enumerate(rows):
        note = _width(row) == 2 < usual and not row.header and (row.texts[0].endswith(":") or _has_figures(row))
        grouping = _width(row) > 1 and not row.values[0]
        if (len(row.texts) > 1 and not note and (row.header or 2 * _width(row) > usual)) or grouping:
            return number
        if not row.values[0] and usual == 2 and number + 1 < len(rows) and rows[number + 1].values[0]:
            return number  # an empty corner above one column of values
    return len(rows)


def _header_rows(rows: Sequence[Cells], width: int) -> int:
    if len(rows) < 2:
        return 0
    first, second, body = rows[0], rows[1], rows[1:SAMPLE_ROWS]
    marked = next((number for number, row in enumerate(rows) if not row.header or _is_banner(row)), 0)
    if _is_labelled_pairs(first) or _is_self_labelled(first) or (width == 2 and _is_form(first, body, bool(marked))):
        return 0
    if not marked and (_is_like_body(first, body) or max(map(len, first.values)) > MAX_LABEL_CHARS * 2):
        return 0
    grouped = any(a == b or not b for a, b in pairwise(first.values)) or len(first.values) < width
    names_columns = len(rows) > 2 and not _has_figures(second) and len(second.texts) > 1
    under_groups = second.values[0] in ("", first.values[0]) or (not first.values[0] and _has_figures(rows[-1]))
    return max(marked, 2 if grouped and names_columns and under_groups else 1)


def _is_like_body(first: Cells, body: Sequence[Cells]) -> bool:
    """Whether the first row is data. Headers that are numbers (sizes, dates) stand beside words, and are in order."""
    if not _has_figures(first):
        return False
    for column, value in enumerate(first.values):
        below = [row.values[column] for row in body if column < len(row.values) and row.values[column]]
        if below and not is_number(value) and all(map(is_number, below)):
            return False
    numbers = [(len(value), value) for value in first.values[1:] if is_number(value)]
    return not (len(numbers) == len(first.values) - 1 > 2 and numbers == sorted(set(numbers)))


def _is_form(first: Cells, body: Sequence[Cells], marked: bool) -> bool:
    """Whether two columns are labels and their values, with no headers above them."""
    pairs = [row for row in body if len(row.values) == 2 and len(row.texts) == 2]
    if len(first.texts) < 2 or not pairs:
        return False
    if first.values[1].lower() in ("value", "details", "answer"):
        return True
    if marked:
        return False
    if first.labelled or first.values[1].count(" ") > 3:
        return True
    if any(map(str.isdigit, first.values[1])) and not _YEAR.fullmatch(first.values[1]):
        return True
    usual = sum(row.values[0].rstrip(": ").rpartition(" ")[2].lower() in _USUAL_LABELS for row in pairs)
    with_digits = sum(any(map(str.isdigit, row.values[1])) for row in pairs)
    mixed = 0.2 < with_digits / len(pairs) < 0.8 and " " in first.values[1]
    if 3 * usual >= len(pairs) or mixed:
        return True
    # Headers are common words. A name beside a column of common words is a value.
    is_name = " " in first.values[1] and with_digits < len(pairs) and not _is_common(first.values[1])
    return is_name and all(_is_common(row.values[0]) for row in (first, *pairs))


def _is_common(text: str) -> bool:
    return all(is_word(word.lower()) for word in re.findall(r"[^\W\d_]{3,}", text) if not word.isupper())


def _is_labelled_pairs(row: Cells) -> bool:
    return any(a.endswith(":") and not b.endswith(":") for a, b in pairwise(row.texts))


def _is_self_labelled(row: Cells) -> bool:
    return all(map(LABEL.match, row.texts))


def _header(rows: Sequence[Cells], column: int) -> str:
    """A column's headers, from the top down. A group's name holds for the empty cells on its right."""
    upper = (next(filter(None, reversed(row.values[: column + 1])), "") for row in rows[:-1])
    parts = dict.fromkeys(as_label(part) for part in (*upper, *rows[-1].values[column : column + 1]) if part)
    return " ".join(parts)[: MAX_LABEL_CHARS * 2]


def _key_column(headers: Sequence[str], rows: Sequence[Cells]) -> int:
    """The column that names the rows: the first, unless it merely counts them."""
    counts = headers[0].lower() in _SERIAL_HEADERS and all(row.values[0].rstrip(".").isdigit() for row in rows)
    return int(counts and not any(is_number(value) for row in rows for value in row.values[1:2]))


def _loose_row(row: Cells) -> Iterator[Block]:
    """A row that has no headers above it."""
    filled = [value for value in row.values if value]
    if len(row.texts) == 1 or _is_self_labelled(row):
        yield from (line_block(text, row.pages) for text in row.texts)
    elif _is_labelled_pairs(row):
        cells = [value for value, _ in groupby(filled)]
        for before, cell, after in zip(["", *cells], cells, [*cells[1:], ""], strict=False):
            if cell.endswith(":"):
                yield field(cell, "" if after.endswith(":") else after, row.pages)
            elif not before.endswith(":"):
                yield line_block(cell, row.pages)
    elif len(row.texts) == 2 and len(filled[0]) <= MAX_LABEL_CHARS:
        yield field(row.texts[0], row.texts[1], row.pages)
    else:
        yield from worded_row([("", value) for value in filled], row.pages)
