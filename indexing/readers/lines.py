"""Tells lines that were wrapped to fit a width from lines that their writer ended."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from indexing.readers.hyphens import LINE_END_HYPHEN, SOFT_HYPHEN
from indexing.readers.structure import Field, Item, as_sentence
from indexing.records import Block, Pages
from relations.sentences import continues

_MIN_WRAP_WIDTH = 50
_MIN_PROSE_WIDTH = 25

BULLETS = "•◦▪▫■□●○‣⁃·►➢✓\uf0b7\uf0a7\uf0d8\uf0fc"  # the last four are Symbol and Wingdings bullets
MARKER = re.compile(rf"(?:[-*+–] |[{BULLETS}]|(\d{{1,3}}[.)]|\(\w{{1,3}}\)|[a-z]\)) )\s*(?=\S)")
LABEL = re.compile(r"[^\W\d_][\w'’/&#().-]*(?: [\w'’/&#().-]+){0,4} ?:\s+(?=\S)")
_OWN_LINE = re.compile(rf"{MARKER.pattern}|(?=[A-Z]|\w+:){LABEL.pattern}|\[?\d[\d/-]{{5,9}}[ T]\d\d:\d\d")
_MAY_BE_STRUCTURED = re.compile(rf"\n(?:{_OWN_LINE.pattern})")
_ADDRESS = re.compile(r"://|www\.|\w@")
_MAX_VALUE_CHARS = 150


def as_item(text: str) -> str:
    """A line that opens with a bullet or a number, with the marker that every list has."""
    marker = MARKER.match(text)
    if not marker:
        return f"- {text}"
    number = marker[1] or ""
    if number[:1].isdigit():
        return f"{number[:-1]}. {text[marker.end() :]}"
    return f"- {text if number else text[marker.end() :]}"


def ending(line: str, following: str) -> str:
    """A wrapped line, with what joins it to the next."""
    if line[-1] in "/@" and _ADDRESS.search(line.rpartition(" ")[2]) and following[:1].islower():
        return line
    if line[-1] not in "-‐\xad–" or not line[-2:-1].isalnum() or following.startswith(("and ", "or ")):
        return line + " "  # also in "pre- and post-war"
    return line if line[-1] in (SOFT_HYPHEN, "–") else line[:-1] + LINE_END_HYPHEN


def line_block(text: str, pages: Pages = ()) -> Block:
    """A paragraph, or the item or field that it is typed as."""
    if MARKER.match(text):
        item = as_item(text)
        return Item(item, pages=tuple((start and max(start + len(item) - len(text), 0), page) for start, page in pages))
    label = LABEL.match(text) if ":" in text[:60] else None
    if label and len(text) - label.end() <= _MAX_VALUE_CHARS and text[-1] not in ",;\"”’'":
        return Field(as_sentence(f"{label[0].rstrip()} {text[label.end() :]}"), pages=pages)
    return Block(text, pages=pages)


def paragraph_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """The blocks in a run of stripped lines, keeping only the line ends that mean something."""
    if len(lines) == 1:
        yield line_block(lines[0])
        return
    width = max(map(len, lines))
    structured = _MAY_BE_STRUCTURED.search("\n".join(lines)) is not None
    listed = structured and sum(bool(_OWN_LINE.match(line)) for line in lines) > 1
    parts = []
    for line, following in pairwise(lines):
        if width >= _MIN_PROSE_WIDTH and not structured and following[0].islower() and line[-1].isalpha():
            parts.append(line + " ")  # most lines of most books
            continue
        full = width >= _MIN_WRAP_WIDTH and len(line) + len(following.partition(" ")[0]) >= 0.9 * width
        # In prose, a full line may happen to be followed by a dash, a number or a word and a colon.
        if structured and _OWN_LINE.match(following) and (listed or not full or line[-1] in ".:"):
            yield line_block("".join([*parts, line]))
            parts = []
        elif (
            full
            or (width >= _MIN_PROSE_WIDTH and continues(line, following))
            or (line[-1] == "-" and line[-2:-1].isalnum())
        ):
            parts.append(ending(line, following))
        elif listed:
            yield line_block("".join([*parts, line]))
            parts = []
        else:
            parts.append(line + "\n")
    yield line_block("".join([*parts, lines[-1]]))
