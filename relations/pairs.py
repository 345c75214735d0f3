"""Reads tab-separated files as people save them: pairs of texts, and the rows of word lists."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from relations.decoding import decode
from relations.errors import InputError

MAX_FILE_BYTES = 50_000_000

Row = tuple[int, list[str]]  # the line's number, from 1, and its cells that are not empty

_PAIR_HEADING = re.compile(
    r"(?:(?:first|second|left|right)[ _])?(?:sentence|sent|text|question|s)[ _]?[12ab]?"
    r"|left|right|first|second|source|target|premise|hypothesis|reference|answer|a|b"
)
_SEPARATOR_LINE = re.compile(r"sep=(.)\n", re.IGNORECASE)  # Excel's way to name the separator
_TITLE_ROWS = 10


@dataclass(frozen=True, slots=True)
class Pair:
    line: int
    left: str
    right: str
    problem: str = ""  # why the line is malformed, in which case both texts are empty


def read_pairs(path: str | os.PathLike[str]) -> list[Pair]:
    """A record for each row that is not empty. A header, and any title above it, is left out."""
    pairs = []
    for line, cells in read_rows(path, _PAIR_HEADING, prose=True):
        if len(cells) == 2:
            pairs.append(Pair(line, *cells))
        else:
            found = "one text" if len(cells) == 1 else f"{len(cells)} columns"
            pairs.append(Pair(line, "", "", f"it has {found}; give two texts with one tab between them"))
    if not pairs:
        raise InputError(f"{path} has no pairs: give two texts a line, with a tab between them.")
    return pairs


def read_text(
    path: str | os.PathLike[str],
    limit: int = MAX_FILE_BYTES,
    *,
    keep_spaces: bool = False,
    stream: BinaryIO | None = None,
) -> str:
    """A file's text; it may be gzipped. Given a `stream`, that is read, and `path` only names it."""
    try:
        with nullcontext(stream) if stream else Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
        if data.startswith(b"\x1f\x8b") and len(data) <= limit:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(limit + 1)
        if len(data) > limit:
            raise InputError(f"it is over {limit // 10**6} MB; make it smaller")
        if data.startswith(b"PK\x03\x04"):
            raise InputError("it is a workbook or an archive; save it as tab-separated text")
        return decode(data, keep_spaces=keep_spaces)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: the archive is damaged; get a whole copy.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}): check the path.") from error
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}.") from error


def read_rows(path: str | os.PathLike[str], heading: re.Pattern[str], *, prose: bool = False) -> list[Row]:
    """The rows below the header, which is an early row of several cells that all match `heading`, if there is one.

    A file with no tabs may be separated by semicolons, bars or commas. In `prose` those are also punctuation, so they
    count only if they cut most rows in two, and have no space after them or the file is named as a CSV.
    """
    text = read_text(path)
    if named := _SEPARATOR_LINE.match(text):
        rows = list(_split(text[named.end() - 1 :], named[1]))
    else:
        rows = list(_split(text, "\t"))
        if all(len(cells) == 1 for _, cells in rows):
            loose = not prose or Path(path).suffix.lower() == ".csv"
            fits = {
                mark: _fit(text if loose else re.sub("[;,] ", " ", text), mark, prose) for mark in ";|," if mark in text
            }
            if max(fits.values(), default=0) >= 0.5:
                rows = list(_split(text, max(fits, key=fits.__getitem__)))
    for place, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        names = {cell.lower() for cell in cells}
        if len(names) > 1 and all(map(heading.fullmatch, names)):
            return rows[place + 1 :]
        if len(cells) > 1 and not cells[0].endswith(":"):  # not a title, nor a line such as "Author:  Ann"
            break
    return rows


def _fit(text: str, separator: str, in_two: bool) -> float:
    """The share of rows that the separator cuts, comments aside."""
    sizes = [len(cells) for _, cells in _split(text, separator) if not cells[0].startswith("#")]
    return sum(size == 2 if in_two else size > 1 for size in sizes) / max(len(sizes), 1)


def _split(text: str, separator: str) -> Iterator[Row]:
    # The csv module would take the quotation marks out of `"Stop," she said`, and let an unclosed one swallow the
    # lines that follow. Here a cell is quoted only if it is quoted whole, as a spreadsheet does it.
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"\t]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')
    cells: list[str] = []
    line = first = 1
    for match in cell.finditer(text):
        quoted, bare, end = match.groups()
        if value := " ".join((bare if quoted is None else quoted.replace('""', '"')).split()):
            cells.append(value)
        line += match.group().count("\n")
        if end != separator:
            if cells:
                yield first, cells
            cells, first = [], line
