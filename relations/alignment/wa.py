"""SemEval's `.wa` format. Its tokens are what white space separates, and count from 1."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from relations.alignment.records import Alignment, Chunk
from relations.sentences import Span

_BLOCK = re.compile(r'<sentence id="(.*?)".*?\n// ?(.*?)\n// ?(.*?)\n.*?^<alignment>\n(.*?)^</alignment>', re.S | re.M)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey them
_UNALIGNED = "-not aligned-"


@dataclass(frozen=True, slots=True)
class Line:
    left: tuple[int, ...]  # empty when the other side is unaligned
    right: tuple[int, ...]
    label: str  # may carry further tags, as in EQUI_POL
    score: float


@dataclass(frozen=True, slots=True)
class Block:
    left: str
    right: str
    lines: list[Line]


def read_wa(path: Path) -> list[Block]:
    """The blocks in the order of their ids."""
    found = sorted(_BLOCK.findall(path.read_text("utf-8", errors="replace")), key=lambda block: int(block[0]))
    return [Block(left, right, [*map(_line, lines.splitlines())]) for _, left, right, lines in found]


def _line(text: str) -> Line:
    numbers, label, score = map(str.strip, text.split("//")[:3])
    left, right = (tuple(int(n) for n in side.split() if n != "0") for side in numbers.split("<==>"))
    return Line(left, right, label, 0.0 if score == "NIL" else float(score))


def format_block(number: int, block: Block) -> str:
    left, right = ([_CONTROL.sub("\ufffd", word) for word in text.split()] for text in (block.left, block.right))
    return "\n".join(
        [
            f'<sentence id="{number}" status="">',
            f"// {' '.join(left)}",
            f"// {' '.join(right)}",
            "<source>",
            *(f"{place} {word} : " for place, word in enumerate(left, 1)),
            "</source>\n<translation>",
            *(f"{place} {word} : " for place, word in enumerate(right, 1)),
            "</translation>\n<alignment>",
            *(_format_line(line, left, right) for line in block.lines),
            "</alignment>\n</sentence>\n\n\n",
        ]
    )


def _format_line(line: Line, left: Sequence[str], right: Sequence[str]) -> str:
    sides = ((line.left, left), (line.right, right))
    numbers = " <==> ".join(" ".join(map(str, places)) or "0" for places, _ in sides)
    # Readers cut the line at "//" and "<==>", so the comment may hold neither.
    texts = (re.sub("/(?=/)|<(?===>)", r"\g<0> ", " ".join(words[n - 1] for n in places)) for places, words in sides)
    return f"{numbers} // {line.label} // {line.score:g} // {' <==> '.join(text or _UNALIGNED for text in texts)} "


def as_block(alignment: Alignment) -> Block:
    """The alignment over the input's own tokens. A link that loses a whole side that way becomes NOALI."""
    links = alignment.links
    lefts = token_numbers(alignment.left, [link.left for link in links])
    rights = token_numbers(alignment.right, [link.right for link in links])
    lines = [
        Line(left, right, link.label, link.score)
        if (bool(left), bool(right)) == (bool(link.left), bool(link.right))
        else Line(left, right, "NOALI", 0)
        for link, left, right in zip(links, lefts, rights, strict=True)
        if left or right
    ]
    return Block(alignment.left, alignment.right, lines)


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in re.finditer(r"\S+", text)]


def token_numbers(text: str, chunks: Sequence[Chunk | None]) -> list[tuple[int, ...]]:
    """Each chunk's tokens. One that several chunks share, like "Ann's", goes with its first letter or digit."""
    owners = {at: n for n, chunk in enumerate(chunks) if chunk for span in chunk.spans for at in range(*span)}
    numbers: list[list[int]] = [[] for _ in chunks]
    for number, (start, end) in enumerate(token_spans(text), 1):
        numbers[owners[next((at for at in range(start, end) if text[at].isalnum()), start)]].append(number)
    return list(map(tuple, numbers))
