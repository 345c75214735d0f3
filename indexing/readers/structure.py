"""Gathers the items of a list and the rows of a table into blocks that keep the line that introduces them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from indexing.records import Block
from indexing.splitting import MAX_CHARS, MIN_CHARS, join_blocks, slice_block
from relations.sentences import split_sentences

MAX_INTRODUCTION_CHARS = 400
_POINTS_AHEAD = re.compile(r"[^.!?]$|\b(?:following|follows|below|table|these)\b", re.IGNORECASE)
_VALUE_LINE = r"[^\n:]{0,60}[^\n:.!?,;\"”]"
_VALUE_LINES = re.compile(rf"{_VALUE_LINE}(?:\n{_VALUE_LINE}){{0,5}}")
_OPEN_LABEL = re.compile(rf"[A-Z]\w*(?: \w+){{0,2}}:(?:\n{_VALUE_LINES.pattern})?")
_MAX_VALUE_LINES = 5
_CAPTION = re.compile(r"table \w+\b[.:]", re.IGNORECASE)


SECTION_BREAK = Block("", level=1)  # keeps untitled slides or records out of one another's passages


class Item(Block):
    """One item of a list, with its "- " or number in front."""

    __slots__ = ()


class Row(Block):
    """One row of a table, worded with its headers."""

    __slots__ = ()


class Field(Block):
    """A label and its value."""

    __slots__ = ()


# A list is answered as a whole, while each further row in a passage is one more for the reader to confuse.
_PART_CHARS: dict[type, int] = {Item: MAX_CHARS, Field: MAX_CHARS * 2 // 3, Row: MIN_CHARS}


def as_sentence(text: str) -> str:
    """The models read a line end as a space, so a line needs a full stop to stand apart from the next."""
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."


def gather(blocks: Iterable[Block]) -> list[Block]:
    """Plain blocks in place of items, rows and fields. Each part of a long run repeats the introduction."""
    gathered: list[Block] = []
    previous: type | None = None
    for kind, run in groupby(_filled_labels(blocks), key=type):
        if kind is Block:
            gathered += run
        else:
            introduction = _take_introduction(gathered) if previous is Block else []
            gathered += _parts(introduction, run, kind)
        previous = kind
    return gathered


def _filled_labels(blocks: Iterable[Block]) -> Iterator[Block]:
    """Make a field of a label that has its value on the lines below, as "Bill to:" has."""
    lines: list[Block] = []
    for block in chain(blocks, [Block("")]):
        is_plain = type(block) is Block and not block.level
        if lines and is_plain and len(lines) <= _MAX_VALUE_LINES and _VALUE_LINES.fullmatch(block.text):
            lines.append(block)
            continue
        if lines:
            whole = join_blocks(lines, "\n")
            label, _, value = whole.text.partition("\n")
            yield Field(as_sentence(f"{label} {', '.join(value.splitlines())}"), pages=whole.pages) if value else whole
        lines = [block] if is_plain and ":" in block.text[:50] and _OPEN_LABEL.fullmatch(block.text) else []
        if not lines and (block.text or block.level):
            yield block


def _take_introduction(blocks: list[Block]) -> list[Block]:
    """Remove the last sentence of `blocks` and return it, if it leads into what follows."""
    last = blocks[-1]
    spans = [] if last.level else split_sentences(last.text)
    if not spans:
        return []
    if _CAPTION.match(last.text) and len(last.text) <= MAX_INTRODUCTION_CHARS:
        spans = [(0, len(last.text))]
    sentence = slice_block(last, *spans[-1])
    if len(sentence.text) > MAX_INTRODUCTION_CHARS or not _POINTS_AHEAD.search(sentence.text):
        return []
    blocks[-1:] = [slice_block(last, 0, spans[-2][1])] if len(spans) > 1 else []
    return [Block(as_sentence(sentence.text), pages=sentence.pages)]


def _parts(introduction: Sequence[Block], lines: Iterable[Block], kind: type) -> Iterator[Block]:
    opening = sum(len(block.text) + 1 for block in introduction)
    part: list[Block] = []
    length = 0
    for line in lines:
        if part and (length > _PART_CHARS[kind] or opening + length + len(line.text) > MAX_CHARS):
            yield join_blocks([*introduction, *part], "\n")
            part, length = [], 0
        part.append(line)
        length += len(line.text) + 1
    yield join_blocks([*introduction, *part], "\n")
