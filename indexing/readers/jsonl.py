"""JSON Lines: a record on each line, either a text with its title or a set of fields."""

import json
from collections.abc import Iterator
from typing import Any

from indexing.readers.limits import MAX_DEPTH, too_deep
from indexing.readers.rows import as_label, field, worded_row
from indexing.readers.structure import SECTION_BREAK
from indexing.readers.text import text_blocks
from indexing.records import Block, Document
from relations import InputError
from relations.decoding import decode, without_terminal_codes

_TEXT_KEYS = ("text", "content", "contents", "body", "passage", "context", "page content")
_TITLE_KEYS = ("title", "heading", "name", "subject")
_NOT_CONTENT = frozenset(["id", "embedding", "vector"])  # beside a text


def read(data: bytes) -> Document:
    blocks: list[Block] = []
    for number, line in enumerate(decode(data).split("\n"), 1):
        if line.strip():
            blocks += _record_blocks(_parse(line, number))
    return Document(blocks)


def _parse(line: str, number: int) -> Any:
    try:
        return json.loads(line, parse_float=str, parse_int=str, strict=False)  # 1.50 stays as typed
    except RecursionError as error:
        raise too_deep() from error
    except json.JSONDecodeError as error:
        raise InputError(f"line {number} is not JSON ({error.msg}); put one whole record on each line") from error


def _record_blocks(record: Any) -> Iterator[Block]:
    cells = [
        (label, value) for label, value in _cells({"text": record} if isinstance(record, str) else record) if value
    ]
    by_key = {label.lower(): (label, value) for label, value in cells}
    text, title = (next((by_key[key] for key in keys if key in by_key), None) for keys in (_TEXT_KEYS, _TITLE_KEYS))
    if text is None:
        cells.sort(key=lambda cell: cell != title)
        yield from worded_row([(label, " ".join(value.split())) for label, value in cells])
        return
    if title:
        yield Block(" ".join(title[1].split()), level=1)
    for label, value in cells:
        if (label, value) not in (text, title) and label.lower() not in _NOT_CONTENT:
            yield field(label, " ".join(value.split()))
    yield from text_blocks(text[1])
    yield SECTION_BREAK


def _cells(value: Any, label: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """(label, text) for each value, however deep: {"owner": {"name": ...}} has the label "owner name"."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, f"{label} {as_label(key)}".strip(), depth + 1)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield label, ("\n\n" if label.lower() in _TEXT_KEYS else ", ").join(value)
    elif isinstance(value, list):
        for item in value:
            yield from _cells(item, label, depth + 1)
    elif value is not None:
        yield label, without_terminal_codes(value) if isinstance(value, str) else json.dumps(value)
