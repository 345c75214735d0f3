"""Plain text: paragraphs between blank lines, and the headings, lists and tables that people type."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from indexing.readers.lines import MARKER, paragraph_blocks
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block, Document
from relations.decoding import decode

_RULE = re.compile(r"[-=_~+|: ]{3,}")
_CELL_GAP = re.compile(r" *[\t|] *|(?<![.!?,;\"” ])  +")
_MAX_CELL_WORDS = 6  # on average: more is prose that was padded to a width
_MAX_HEADING_CHARS = 100


def read(data: bytes) -> Document:
    return Document(list(text_blocks(decode(data))))


def text_blocks(text: str) -> Iterator[Block]:
    for lines in _paragraphs(map(str.strip, text.splitlines())):
        if len(lines) > 1 and _is_underlined(lines[0], lines[1]):
            yield Block(lines[0], level=1 if lines[1][0] == "=" else 2)
            lines = lines[2:]
        if lines:
            yield from typed_table(lines) or paragraph_blocks(lines)


def _paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Runs of lines. A blank line in the middle of a sentence comes from double spacing or a page break."""
    paragraph: list[str] = []
    for filled, group in groupby(lines, key=bool):
        if filled:
            run = list(group)
            last = paragraph[-1] if paragraph else ""
            if len(last) > 40 and (last[-1].isalpha() or last[-1] in ",-") and run[0][0].islower():
                paragraph += run
            else:
                if paragraph:
                    yield paragraph
                paragraph = run
    if paragraph:
        yield paragraph


def _is_underlined(line: str, under: str) -> bool:
    is_rule = under[0] in "=-~" and len(under) > 2 and not under.strip(under[0])
    return is_rule and len(line) <= _MAX_HEADING_CHARS and not _CELL_GAP.search(line)


def typed_table(lines: list[str]) -> list[Block]:
    """The blocks of a table set out with tabs, bars or spaces, perhaps under a title; none if the lines are not one."""
    last = lines[-1]
    if len(lines) < 2 or not ("  " in last or "\t" in last or "|" in last or last[0] in "+-=") or MARKER.match(last):
        return []
    grid = [_CELL_GAP.split(line.strip("| ")) for line in lines if not _RULE.fullmatch(line)]
    rows = grid[1:] if grid and len(grid[0]) == 1 else grid
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return []
    if sum(len(cell.split()) for row in rows for cell in row) > _MAX_CELL_WORDS * len(rows) * len(rows[0]):
        return []
    return list(table_blocks([Cells(row) for row in grid]))
