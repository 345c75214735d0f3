"""Excel: each visible sheet's tables, under the sheet's name."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from indexing.readers.grids import MAX_REPEATED_CHARS
from indexing.readers.limits import MAX_UNPACKED_BYTES, check_cells, too_large
from indexing.readers.office.cell_formats import as_shown
from indexing.readers.office.package import Package, attribute
from indexing.readers.structure import SECTION_BREAK
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block, Document

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_UNNAMED = re.compile(r"sheet ?\d*", re.IGNORECASE)


def read(data: bytes) -> Document:
    package = Package(data)
    links = package.links(package.main)
    parts = {sheet.get("name"): attribute(sheet, "id") or "" for sheet in package.xml(package.main).iter("{*}sheet")}
    blocks: list[Block] = []
    budget = _Budget()
    with (
        warnings.catch_warnings(action="ignore"),  # about features that would be lost on saving
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book,
    ):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                merged = _MERGED.findall(
                    package.read(links[parts[sheet.title]][1])
                )  # read-only sheets do not list them
                rows = list(_rows(sheet, budget))
                for area in merged:
                    _fill(rows, area.decode(), budget)
                if content := list(table_blocks([Cells(row) for row in rows])):
                    blocks += [SECTION_BREAK if _UNNAMED.fullmatch(sheet.title) else Block(sheet.title, 1), *content]
    return Document(blocks, package.title())


class _Budget:
    """A short file can describe many cells, and each can point to the same long text."""

    def __init__(self) -> None:
        self._cells = self._chars = 0

    def spend(self, cells: int, chars: int) -> None:
        self._cells += cells
        self._chars += chars
        check_cells(self._cells)
        if self._chars > MAX_UNPACKED_BYTES:
            raise too_large()


def _rows(sheet: Any, budget: _Budget) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for cells in sheet.iter_rows():
        row = ["" if cell.value is None else as_shown(cell.value, cell.number_format) for cell in cells]
        while row and not row[-1]:
            row.pop()
        budget.spend(len(row) + 1, sum(map(len, row)))
        yield row


def _fill(rows: list[list[str]], area: str, budget: _Budget) -> None:
    """Repeat a merged cell's text in every place that it covers."""
    left, top, right, bottom = range_boundaries(area)
    covered = rows[top - 1 : bottom]
    if covered and len(covered[0]) >= left and 0 < len(text := covered[0][left - 1]) <= MAX_REPEATED_CHARS:
        budget.spend(len(covered) * right, 0)
        for row in covered:
            row += [""] * (right - len(row))
            row[left - 1 : right] = [text] * (right - left + 1)
