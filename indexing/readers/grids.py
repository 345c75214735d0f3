"""Lays out a table whose cells hold blocks and may be merged, as in HTML, Word and PowerPoint."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexing.readers.limits import check_cells
from indexing.readers.structure import Item
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block, Pages

MAX_SPAN = 1000  # columns that one cell may cover, as in HTML
MAX_REPEATED_CHARS = 200  # a longer merged cell is given once
_LAYOUT_CHARS = 600


@dataclass(frozen=True, slots=True)
class Cell:
    blocks: Sequence[Block]
    columns: int = 1
    rows: int = 1
    header: bool = False

    @property
    def text(self) -> str:
        texts = [block.text.removeprefix("- ") if isinstance(block, Item) else block.text for block in self.blocks]
        lines = [line for text in texts for line in text.split("\n") if line]
        parts = [line if line[-1] in ".!?:;," or self.header else f"{line}," for line in lines[:-1]]
        return " ".join([*parts, *lines[-1:]])


def span(value: str | None) -> int:
    """A count of merged columns or rows, from an attribute."""
    return max(int(value[:7]), 1) if value and value.isdecimal() else 1


def grid_blocks(rows: Sequence[Sequence[Cell]], pages: Pages = ()) -> list[Block]:
    if _is_layout(rows):
        return [block for row in rows for cell in row for block in cell.blocks]
    check_cells(sum(min(c.columns, MAX_SPAN) * min(c.rows, len(rows) - n) for n, row in enumerate(rows) for c in row))
    placed: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in placed[number]:
                column += 1
            text, columns = cell.text, range(column, column + min(cell.columns, MAX_SPAN))
            for covered in placed[number : number + cell.rows]:
                covered.update(dict.fromkeys(columns, text if len(text) <= MAX_REPEATED_CHARS else ""))
            placed[number][column] = text
    grid = [
        Cells(
            [texts.get(column, "") for column in range(max(texts, default=-1) + 1)],
            header=all(cell.header for cell in row if cell.blocks),
            labelled=bool(row) and row[0].header,
            pages=pages,
        )
        for row, texts in zip(rows, placed, strict=True)
    ]
    return list(table_blocks(grid))


def _is_layout(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the table only frames a page's content."""
    if len(rows) > 1 and len(rows[0]) > 1 and all(cell.header for cell in rows[0]):
        return False
    if sum(bool(cell.blocks) for row in rows for cell in row) == 1:
        return True
    rich = (cell.blocks for row in rows for cell in row if len(cell.blocks) > 1)
    return any(
        any(block.level for block in blocks) or (len(rows) < 4 and sum(len(b.text) for b in blocks) > _LAYOUT_CHARS)
        for blocks in rich
    )
