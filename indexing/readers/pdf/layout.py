"""Cuts a page into columns of text and tables, in reading order, along the upright gaps that lines leave."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

from indexing.readers.lines import LABEL, MARKER
from indexing.readers.pdf.fragments import Fragment, Page, Row, as_rows
from indexing.readers.tables import is_number
from relations.sentences import continues

MIN_GUTTER = 0.6  # in ems, as are the rest
_CELL_GAP = 2.5  # on a line by itself, where stretched spaces are narrower
_BLOCK_GAP = 2.0  # between baselines
_WIDE_GAP = 4.0
_WRAPPED_LINE = 1.45
_OVERLAPPING = 0.9
_ROWS_COMPARED = 40
_MAX_STRAYS = 6
_MAX_CUTS = 12  # one inside another
_LEADER = re.compile(r"(?: ?\.){5,} ?")


@dataclass(frozen=True, slots=True)
class Region:
    page: int
    rows: Sequence[Row]
    is_table: bool = False


@dataclass(frozen=True, slots=True)
class _Band:
    """Rows `start` to `end`, which no text crosses at `x`."""

    start: int
    end: int
    x: float
    split_rows: int  # with text on both sides, or on the side that has fewer


def page_regions(page: Page) -> Iterator[Region]:
    for rows in _storeys(page.rows):
        yield from _regions(page.number, rows, 0)
    yield from (Region(page.number, [[fragment]]) for fragment in page.turned)


def _storeys(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Cut the page across wherever a space is followed by another layout, as between the parts of an invoice."""
    start = 0
    for number in range(1, len(rows)):
        if _starts_storey(rows[max(start, number - _ROWS_COMPARED) : number], rows[number]):
            yield rows[start:number]
            start = number
    yield rows[start:]


def _starts_storey(earlier: Sequence[Row], row: Row) -> bool:
    above = earlier[-1]
    gap = (row[0].y - above[0].y) / min(above[0].size, row[0].size)
    if gap <= _WRAPPED_LINE:
        return False
    fragments = [fragment for other in earlier for fragment in other]
    if max(fragment.order for fragment in fragments) > min(fragment.order for fragment in row):
        return False  # a column further right was drawn later, and began higher up
    is_heading = len(row) == 1 < len(above) and row[0].size > 1.1 * above[0].size
    is_header = len(row) > 1 and all(fragment.bold and not is_number(fragment.text) for fragment in row)
    if is_heading or (is_header and not (above[0].bold and len(above) > 1)):
        return True
    is_usual = len(earlier) > 1 and row[0].y - above[0].y < 1.3 * (above[0].y - earlier[-2][0].y)
    if gap <= 1.3 * _BLOCK_GAP or is_usual:
        return False
    if gap > _WIDE_GAP or len(row) == 1:
        return gap > _WIDE_GAP
    shifted = any(not any(_are_aligned(fragment, other) for other in fragments) for fragment in row)
    return shifted or (above[0].text.endswith(":") and not row[0].text.endswith(":"))


def _are_aligned(one: Fragment, other: Fragment) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < one.size / 3


def _regions(page: int, rows: Sequence[Row], depth: int) -> Iterator[Region]:
    done = 0
    for band in _bands(rows) if depth < _MAX_CUTS else ():
        inside = rows[band.start : band.end]
        left = [fragment for row in inside for fragment in row if fragment.left < band.x]
        right = [fragment for row in inside for fragment in row if fragment.left >= band.x]
        sides = as_rows(left), as_rows(right)
        if _are_columns(*sides):
            yield from _regions(page, rows[done : band.start], depth + 1)
            for side in sides:
                yield from _regions(page, side, depth + 1)
            done = band.end
        elif band.split_rows > 1 and not _is_stretched_prose(inside):
            start, end = _table_extent(rows, band)
            while start > done and _is_near(rows[start - 1], rows[start], _OVERLAPPING):
                start -= 1
            yield from _regions(page, rows[done:start], depth + 1)
            yield Region(page, rows[start:end], is_table=True)
            done = end
    yield from _regions(page, rows[done:], depth + 1) if done else _text(page, rows)


def _text(page: int, rows: Sequence[Row]) -> Iterator[Region]:
    """Lines of text, and as a table of one row any line whose parts stand far apart."""
    start = 0
    for number, row in enumerate(rows):
        if any(b.left - a.right > _CELL_GAP * a.size for a, b in pairwise(row)) and not _is_stretched_prose([row]):
            yield from [Region(page, rows[start:number])] * (number > start)
            yield Region(page, [row], is_table=True)
            start = number + 1
    yield from [Region(page, rows[start:])] * (len(rows) > start)


def _is_stretched_prose(rows: Sequence[Row]) -> bool:
    """Justified lines have gaps too, but all the same in one line, and between single words."""
    split = [row for row in rows if len(row) > 1]
    gaps = [[(b.left - a.right) / a.size for a, b in pairwise(row)] for row in split]
    even = all(max(row) - min(row) < 0.1 and max(row) < 2 * _CELL_GAP for row in gaps)
    words = [fragment.text for row in split for fragment in row]
    return len(split) < 4 and even and max(map(len, split)) > 2 and 2 * sum(w[0].islower() for w in words) >= len(words)


def _bands(rows: Sequence[Row]) -> list[_Band]:
    """The tallest bands that do not overlap, from the top down."""
    bands: list[_Band] = []
    for number, row in enumerate(rows):
        bands_here = [band for band in bands[-50:] if band.start <= number < band.end]
        for low, high in _gaps(row, rows[number + 1 : number + 2]):
            if not any(low <= band.x <= high for band in bands_here):
                bands.append(_grow(rows, number, low, high))
    chosen: list[_Band] = []
    for band in sorted(bands, key=lambda band: (_follows_labels(rows, band), -band.split_rows)):
        start = max([band.start, *(other.end for other in chosen if other.start <= band.start)])
        end = min([band.end, *(other.start for other in chosen if other.start > band.start)])
        if trimmed := _trimmed(rows, start, end, band.x):
            chosen.append(trimmed)
    return sorted(chosen, key=lambda band: band.start)


def _follows_labels(rows: Sequence[Row], band: _Band) -> bool:
    """The gap between labels and their values is the last place to cut."""
    pairs = (pair for row in rows[band.start : band.end] for pair in pairwise(row))
    labels = [a.text.endswith(":") and not b.text.endswith(":") for a, b in pairs if a.left < band.x <= b.left]
    return 2 * sum(labels) > len(labels)


def _gaps(row: Row, following: Sequence[Row]) -> Iterator[tuple[float, float]]:
    """The gaps in a row. Columns that share no baseline show theirs between two rows that overlap in height."""
    close = [f for other in following for f in other if f.y - row[0].y < f.size]
    reach = row[0].left
    for before, after in pairwise(sorted([*row, *close], key=lambda fragment: fragment.left)):
        reach = max(reach, before.right)
        if after.left - reach > MIN_GUTTER * min(before.size, after.size):
            yield reach, after.left


def _grow(rows: Sequence[Row], seed: int, low: float, high: float) -> _Band:
    least = MIN_GUTTER * min(fragment.size for fragment in rows[seed])
    ends = []
    for step in (1, -1):
        number = seed + step
        while 0 <= number < len(rows):
            a, b = _widest_opening(rows[number], low, high)
            if b - a < least:
                break
            low, high, number = a, b, number + step
        ends.append(number)
    x = (low + high) / 2
    return _Band(ends[1] + 1, ends[0], x, _split_rows(rows[ends[1] + 1 : ends[0]], x))


def _widest_opening(row: Row, low: float, high: float) -> tuple[float, float]:
    openings = []
    for fragment in row:
        if fragment.right > low and fragment.left < high:
            openings.append((low, fragment.left))
            low = fragment.right
    return max([*openings, (low, high)], key=lambda opening: opening[1] - opening[0])


def _split_rows(rows: Sequence[Row], x: float) -> int:
    return min(sum(row[0].left < x for row in rows), sum(row[-1].left >= x for row in rows))


def _trimmed(rows: Sequence[Row], start: int, end: int, x: float) -> _Band | None:
    """The band without the lines that merely happen to be short, above both columns or below them."""
    if start >= end:
        return None
    if _is_prose([row[0] for row in rows[start:end]]):  # columns, whose gutter may run on into a table's headers
        start, end = (
            start + (_strays(rows[start - 1 : end][::-1]) if start else 0),
            end - (_strays(rows[start : end + 1]) if end < len(rows) else 0),
        )
    left = [number for number in range(start, end) if rows[number][0].left < x]
    right = [number for number in range(start, end) if rows[number][-1].left >= x]
    if not left or not right:
        return None
    first, last = max(left[0], right[0]), min(left[-1], right[-1])
    if first > last + 1 and not _is_near(rows[last], rows[first], 1):
        return None  # one above the other
    first, last = sorted((first, last))
    while first > start and (_is_near(rows[first - 1], rows[first], _BLOCK_GAP) or left[0] > right[0]):
        first -= 1
    while last + 1 < end and _is_near(rows[last], rows[last + 1], _BLOCK_GAP):
        last += 1
    if end - last > 4 and rows[last + 1][0].order < rows[right[0]][-1].order:  # the left column is the longer
        last = end - 1
    if first - start > 2 and left[0] < right[0] and rows[left[-1]][0].order < rows[right[0]][-1].order:
        first = start
    return _Band(first, last + 1, x, _split_rows(rows[first : last + 1], x))


def _strays(rows: Sequence[Row]) -> int:
    """How many rows before the last belong with it, being cut off from the others by a wider space."""
    gaps = [abs(a[0].y - b[0].y) / a[0].size for a, b in pairwise(rows[: -_MAX_STRAYS - 3 : -1])]
    widest = max(gaps, default=0)
    return gaps.index(widest) if widest > _BLOCK_GAP and widest > 1.4 * median(gaps) and len(rows) > 8 else 0


def _is_near(above: Row, below: Row, ems: float) -> bool:
    return below[0].y - above[0].y <= ems * min(above[0].size, below[0].size)


def _are_columns(left: Sequence[Row], right: Sequence[Row]) -> bool:
    """Whether the two sides are read one after the other, and not across."""
    before, after = [row[-1] for row in left], [row[0] for row in right]
    prose = [_is_prose(before), _is_prose(after)]
    beside = sum(any(abs(a.y - b.y) < 0.2 * a.size for a in before) for b in after)
    if all(prose) and not _break_together(before, after):
        return True
    if all(2 * sum(bool(MARKER.match(line.text)) for line in side) > len(side) for side in (before, after)):
        return True
    if len(left) + len(right) < 4:
        return False
    if all(line.text.endswith(":") or LABEL.match(line.text) for line in after) and not before[0].text.endswith(":"):
        return True  # an address beside a form
    if before[0].text.endswith(":") and after[0].text.endswith(":"):  # "From:" and "To:", above two addresses
        return len(left[0]) == len(right[0]) == 1
    # A table is drawn row by row, and columns one after the other. But a form's labels may come before its values.
    drawn = sorted([(line.order, side) for side, lines in enumerate((before, after)) for line in lines])
    switches = sum(a[1] != b[1] for a, b in pairwise(drawn))
    if switches > max(2, len(drawn) / 12) or (
        beside > 0.8 * len(after) and not any(prose) and beside > 0.6 * len(before)
    ):
        return False
    return min(len(left), len(right)) > 1 or any(prose)


def _is_prose(lines: Sequence[Fragment]) -> bool:
    texts = [_LEADER.sub(" ", line.text) for line in lines]
    if len(texts) < 2 or mean(len(text.split()) for text in texts) < 2.8 or 2 * sum(map(is_number, texts)) > len(texts):
        return False
    lower = all(text[:1].islower() for text in texts)  # as a table's cells may be
    running = sum(continues(a, b) or a.endswith("-") for a, b in pairwise(texts))
    return running >= 0.4 * (len(texts) - 1) and (not lower or any(". " in f"{text} " for text in texts))


def _break_together(left: Sequence[Fragment], right: Sequence[Fragment]) -> bool:
    """Whether new paragraphs start level on both sides, as the wrapped cells of a table do."""

    def starts(lines: Sequence[Fragment]) -> set[int]:
        return {round(b.y) for a, b in pairwise(lines) if b.y - a.y > _WRAPPED_LINE * b.size}

    ours, theirs = starts(left), starts(right)
    return 1 < len(ours & theirs) >= 0.8 * len(ours | theirs) and len(ours) < max(len(left), len(right)) - 1


def _table_extent(rows: Sequence[Row], band: _Band) -> tuple[int, int]:
    """The band without the captions and notes at its ends, but with the wrapped lines of its first and last rows."""
    inside = range(band.start, band.end)
    staggered = {
        m for n in inside[1:] if _is_near(rows[n - 1], rows[n], _OVERLAPPING) for m in (n - 1, n)
    }  # centred cells
    split = [number for number in inside if len(rows[number]) > 1 or number in staggered] or list(inside)
    start, end = split[0], split[-1] + 1
    indent = min(rows[number][0].left for number in split) + rows[start][0].size

    def is_wrapped(row: Row) -> bool:
        return row[0].left > indent or row[0].text[0].islower()

    while start > band.start and _is_near(rows[start - 1], rows[start], _WRAPPED_LINE) and is_wrapped(rows[start - 1]):
        start -= 1
    while end < band.end and _is_near(rows[end - 1], rows[end], _WRAPPED_LINE) and is_wrapped(rows[end]):
        end += 1
    return start, end
