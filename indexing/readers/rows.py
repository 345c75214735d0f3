"""Words a table row or a labelled field as a sentence."""

import re
from collections.abc import Iterator, Sequence

from indexing.readers.structure import Field, Row, as_sentence
from indexing.records import Pages
from indexing.splitting import split_text

MAX_ROW_CHARS = 500  # a wider row becomes several, each with its key
MAX_KEY_CHARS = 150
_WORD_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])")


def as_label(text: str) -> str:
    """A header as words, so that a question finds `unit_price` and `unitPrice`."""
    text = text.rstrip(": ")
    return text if " " in text else _WORD_JOINT.sub(" ", text).strip()


def field(label: str, value: str, pages: Pages = ()) -> Field:
    return Field(_capitalised(as_sentence(_labelled(as_label(label), value))), pages=pages)


def worded_row(cells: Sequence[tuple[str, str]], pages: Pages = ()) -> Iterator[Row]:
    """`Plan: Pro (Price: $9; Seats: 5).` from (label, value) pairs, of which the first names the row.

    The brackets tie the cells to their row: benchmarks/rows.py compares the wordings.
    """
    filled = [(label, value) for label, value in cells if value]
    if not filled:
        return
    key = _labelled(*filled[0])
    key = _capitalised(key) if filled[0][0] else key
    if len(filled) == 1 or len(key) > MAX_KEY_CHARS:
        yield Row(as_sentence(key), pages=pages)
        key = key[:MAX_KEY_CHARS].rpartition(" ")[0] + "…"
    group: list[str] = []
    for label, value in filled[1:]:
        for start, end in split_text(value, MAX_ROW_CHARS):
            cell = _labelled(label, value[start:end])
            if group and sum(map(len, group)) + len(cell) > MAX_ROW_CHARS:
                yield Row(f"{key} ({'; '.join(group)}).", pages=pages)
                group = []
            group.append(cell)
    if group:
        yield Row(f"{key} ({'; '.join(group)}).", pages=pages)


def _labelled(label: str, value: str) -> str:
    return f"{label}: {value}" if label and value else label or value


def _capitalised(text: str) -> str:
    """A line in lower case would count as the rest of the sentence before it."""
    return text[:1].upper() + text[1:]
