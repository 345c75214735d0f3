"""Removes running headers and footers, page numbers and watermarks."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from indexing.readers.pdf.fragments import Fragment, Page, Row

_MARGIN_SHARE = 0.15  # of the page's height, at either end
_OUTER_SHARE = 0.08
_MARGIN_ROWS = 4
_SET_OFF = 1.7  # ems between baselines
_TITLE_SIZE = 1.25

_PAGE_LABEL = re.compile(r"(?:(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|\d+ ?(?:of|/) ?\d+|[-–—] ?\d+ ?[-–—])", re.I)
_NUMBERED_PART = re.compile(r"\b(?:chapter|section|part|article|step|item|day|week|invoice|table|figure) $", re.I)
_BARE_NUMBER = re.compile(r"\d{1,3}|[ivx]{1,5}")
_PAGE_NUMBER = re.compile(
    r"^\d{1,6}\b|\b0\d{2,5}\b|(?<![:#] )(?<![\w.,#-])\d{1,6}$|(?<=page )\d{1,6}|\d{1,6}(?= ?(?:of|/) ?\d)", re.I
)


def without_running_text(pages: Sequence[Page]) -> list[Page]:
    sizes = sorted(fragment.size for page in pages for row in page.rows for fragment in row)
    largest = _TITLE_SIZE * sizes[len(sizes) // 2] if sizes else 0  # a title stays, however often it is repeated
    counts: Counter[Hashable] = Counter()
    for page in pages:
        counts.update({key for row in (*_edge(page, 1), *_edge(page, -1)) for key in _keys(row, page)})
        counts.update(set(map(_stamp, page.turned)))
    often = 2 if len(pages) < 6 else 3

    def running(page: Page, direction: int) -> int:
        """How many rows to take off that end of the page."""
        rows, count = page.rows[::direction], 0
        for number, row in enumerate(_edge(page, direction)):
            repeated = row[0].size <= largest and any(counts[key] >= often for key in _keys(row, page))
            if not (repeated or _is_page_number(row, page)):
                break
            if _is_set_off(rows[number : number + 3]):
                count = number + 1
        return count

    kept = []
    for page in pages:
        rows = page.rows[running(page, 1) : len(page.rows) - running(page, -1)]
        kept.append(replace(page, rows=rows, turned=tuple(f for f in page.turned if counts[_stamp(f)] < often)))
    return kept if any(page.rows for page in kept) else list(pages)


def _stamp(fragment: Fragment) -> str:
    return re.sub(r"\d+", "#", fragment.text)


def _edge(page: Page, direction: int) -> list[Row]:
    """The rows in the top (1) or bottom (-1) margin, from the outside in."""
    edge = page.top if direction > 0 else page.top + page.height
    return [row for row in page.rows[::direction][:_MARGIN_ROWS] if abs(row[0].y - edge) < _MARGIN_SHARE * page.height]


def _keys(row: Row, page: Page) -> list[Hashable]:
    """What the row has in common with its like on other pages: its text, but for a number that counts the pages."""
    text = " ".join(fragment.text for fragment in row)
    is_top = row[0].y < page.top + page.height / 2
    keys: list[Hashable] = [(is_top, text)]
    for match in _PAGE_NUMBER.finditer(text):
        offset = int(match[0]) - page.number
        if _NUMBERED_PART.search(text[: match.start()]):
            continue
        keys.append((is_top, offset, text[: match.start()], text[match.end() :]))
        if _is_outermost(row, page) or match[0] in (row[0].text, row[-1].text):  # the rest may name the chapter
            keys.append((is_top, offset, round(row[0].y)))
    return keys


def _is_outermost(row: Row, page: Page) -> bool:
    return not _OUTER_SHARE < (row[0].y - page.top) / page.height < 1 - _OUTER_SHARE


def _is_page_number(row: Row, page: Page) -> bool:
    text = row[0].text
    return len(row) == 1 and bool(
        _PAGE_LABEL.fullmatch(text) or (_BARE_NUMBER.fullmatch(text) and _is_outermost(row, page))
    )


def _is_set_off(rows: Sequence[Row]) -> bool:
    """Whether the first row stands apart from the next two, as the repeated headers of a table do not."""
    if len(rows) < 2:
        return True
    gap = abs(rows[1][0].y - rows[0][0].y)
    in_table = len(rows) > 2 and min(map(len, rows)) > 1 and gap < 1.4 * abs(rows[2][0].y - rows[1][0].y)
    return gap > _SET_OFF * rows[0][0].size and not in_table
