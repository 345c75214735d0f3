"""Joins lines into paragraphs, also across columns and pages, and tells headings and lists from them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from indexing.readers.lines import BULLETS, LABEL, MARKER, ending, line_block
from indexing.readers.pdf.cells import table_cells
from indexing.readers.pdf.fragments import Fragment, Row
from indexing.readers.pdf.layout import Region
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block
from indexing.splitting import join_blocks
from relations.sentences import continues

_HEADING_SIZE = 1.12  # times the body's
_MAX_HEADING_CHARS = 150
_SAME_SIZE = 0.08
_MIN_FULL_CHARS = 20
_INTERRUPTIONS = 12  # footnotes and captions that may stand between the halves of a paragraph
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5,}\s*[\divx]+$")
_CLAUSE = re.compile(r"\d{1,2}(?:\.\d{1,2})* [A-Z]")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d+[.:]")


@dataclass(frozen=True, slots=True)
class _Line:
    fragment: Fragment
    page: int
    room: float  # left free at its end, in ems


_Paragraph = list[_Line]


@dataclass(frozen=True, slots=True)
class _Table:
    rows: list[Cells]


def flow_blocks(regions: Sequence[Region]) -> list[Block]:
    styles: Counter[tuple[float, bool]] = Counter()
    for fragment in (fragment for region in regions for row in region.rows for fragment in row):
        styles[round(fragment.size, 1), fragment.bold] += len(fragment.text)
    if not styles:
        return []
    [((body_size, body_bold), _)] = styles.most_common(1)
    parts = _parts(regions)
    headings = {id(part): _heading_size(part, body_size, body_bold) for part in parts if isinstance(part, list)}
    levels = {size: level for level, size in enumerate(sorted(set(headings.values()) - {0}, reverse=True), 1)}
    blocks: list[Block] = []
    for part in parts:
        if isinstance(part, _Table):
            blocks += table_blocks(part.rows)
        elif not _CONTENTS_ENTRY.search((block := _joined(part)).text[-40:]):
            level = levels.get(headings[id(part)])
            blocks.append(Block(block.text, level, block.pages) if level else line_block(block.text, block.pages))
    return blocks


def _parts(regions: Sequence[Region]) -> list[_Paragraph | _Table]:
    pitch = _usual_pitch(regions)
    parts: list[_Paragraph | _Table] = []
    for region in regions:
        if region.is_table:
            _add_table(parts, table_cells(region))
            continue
        first, *others = _paragraphs(region, pitch)
        if (begun := _unfinished(parts[-_INTERRUPTIONS:], first[0])) is not None:
            begun += first
        else:
            parts.append(first)
        parts += others
    return parts


def _add_table(parts: list[_Paragraph | _Table], rows: list[Cells]) -> None:
    """A table at the top of a page carries on one of the same width at the foot of the page before."""
    last = parts[-1].rows if parts and isinstance(parts[-1], _Table) else []
    same_width = bool(last) and len(last[-1].values) == len(rows[0].values)
    if same_width and last[-1].pages != rows[0].pages and (not rows[0].header or rows[0].values == last[0].values):
        last += rows
    else:
        parts.append(_Table(rows))


def _usual_pitch(regions: Sequence[Region]) -> float:
    """Ems from one baseline to the next, within a sentence."""
    pairs = (pair for region in regions if not region.is_table for pair in pairwise(region.rows))
    pitches = sorted((b[0].y - a[0].y) / b[0].size for a, b in pairs if continues(a[-1].text, b[0].text))
    return min(pitches[len(pitches) // 2], 2.6) if pitches else 1.25


def _line(row: Row) -> Fragment:
    main = max(row, key=lambda fragment: len(fragment.text))
    text = " ".join(fragment.text for fragment in row)
    return Fragment(text, row[0].left, row[-1].right, main.y, main.size, all(fragment.bold for fragment in row))


def _paragraphs(region: Region, pitch: float) -> Iterator[_Paragraph]:
    fragments = [_line(row) for row in region.rows]
    edge = sorted(fragment.right for fragment in fragments)[len(fragments) * 9 // 10]
    # The longest of a few short lines shows nothing about where the column ends.
    is_known = sum(edge - fragment.right < 4 * fragment.size for fragment in fragments) > 2
    paragraph: _Paragraph = []
    for fragment in fragments:
        may_be_full = len(fragment.text) >= _MIN_FULL_CHARS * (1 if is_known else 2)
        line = _Line(fragment, region.page, (edge - fragment.right) / fragment.size if may_be_full else math.inf)
        if paragraph and _starts_paragraph(paragraph, line, pitch):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _starts_paragraph(paragraph: _Paragraph, line: _Line, pitch: float) -> bool:
    above, below = paragraph[-1].fragment, line.fragment
    ended = _SENTENCE_END.search(above.text) is not None
    runs_on = not ended and (continues(above.text, below.text) or above.text.endswith("-"))
    if (below.y - above.y) / max(above.size, below.size) > pitch * (1.6 if runs_on else 1.25):
        return True
    if MARKER.match(below.text) and (below.text[0] in BULLETS or ended or MARKER.match(paragraph[0].fragment.text)):
        return True
    if _CLAUSE.match(below.text) and _CLAUSE.match(paragraph[0].fragment.text) and below.left < above.left + 1:
        return True
    if not _is_same_size(above, below):
        return not runs_on or max(above.size, below.size) > 1.25 * min(above.size, below.size)
    if runs_on:
        return False
    if LABEL.match(below.text) and (ended or LABEL.match(paragraph[0].fragment.text)):
        return True
    indented = below.left - above.left > 0.7 * below.size and not MARKER.match(above.text)
    return above.bold != below.bold or (ended and indented) or not _is_full(paragraph[-1], below)


def _is_same_size(one: Fragment, other: Fragment) -> bool:
    return abs(one.size - other.size) <= _SAME_SIZE * one.size


def _is_full(line: _Line, following: Fragment) -> bool:
    """Whether the next word would not have fitted, with some allowance for a ragged edge."""
    word_ems = 0.55 * (len(following.text.partition(" ")[0]) + 1)
    return line.room < word_ems + 1.5


def _unfinished(earlier: Sequence[_Paragraph | _Table], line: _Line) -> _Paragraph | None:
    """The paragraph that `line`, at the top of a column or page, carries on."""
    below = line.fragment
    for part in reversed(earlier):
        if isinstance(part, _Table):
            if not below.text[0].islower():
                return None
            continue
        above = part[-1].fragment
        is_aside = above.size < below.size and not _is_same_size(above, below)
        if is_aside or _CAPTION.match(part[0].fragment.text):
            continue
        if not _is_same_size(above, below) or _SENTENCE_END.search(above.text) or MARKER.match(below.text):
            return None
        if continues(above.text, below.text) or above.text.endswith("-"):
            return part
        is_prose = len(part) > 1 or len(above.text) > 3 * _MIN_FULL_CHARS
        alike = above.bold == below.bold and not LABEL.match(below.text)
        return part if is_prose and alike and _is_full(part[-1], below) else None
    return None


def _heading_size(paragraph: _Paragraph, body_size: float, body_bold: bool) -> int:
    """The type size of a heading, or 0 for any other paragraph."""
    lines = [line.fragment for line in paragraph]
    text = " ".join(line.text for line in lines)
    if len(text) > _MAX_HEADING_CHARS or text[-1] in ".,;:" or text[0] in BULLETS or not any(map(str.isalpha, text)):
        return 0
    bold = not body_bold and all(line.bold for line in lines) and lines[0].size >= 0.95 * body_size
    larger = lines[0].size >= _HEADING_SIZE * body_size
    return round(lines[0].size) if larger or (bold and not LABEL.match(text)) else 0


def _joined(paragraph: _Paragraph) -> Block:
    texts = [line.fragment.text for line in paragraph]
    texts = [*(ending(text, following) for text, following in pairwise(texts)), texts[-1]]
    return join_blocks([Block(text, pages=((0, line.page),)) for text, line in zip(texts, paragraph, strict=True)], "")
