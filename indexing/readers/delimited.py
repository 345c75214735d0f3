"""CSV and TSV, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from indexing.readers.tables import Cells, table_blocks
from indexing.records import Document
from relations.decoding import decode

_SEPARATORS = "\t;|,"  # on a tie the rarer in ordinary text wins: "a;3,50" is two cells, split at the semicolon
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)  # Excel's first line
_SAMPLE_CHARS = 100_000
_SAMPLE_ROWS = 200


def read(data: bytes) -> Document:
    text = decode(data)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _regularity(text[:_SAMPLE_CHARS], separator))
    try:
        grid = [Cells(row) for row in _rows(text, separator, strict=True)]
    except csv.Error:  # a stray quotation mark, which would swallow the rows after it: take each line alone
        grid = [Cells(_line(line, separator)) for line in text.split("\n")]
    return Document(list(table_blocks(grid)))


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _line(line: str, separator: str) -> list[str]:
    return line.split(separator) if line.count('"') % 2 else next(_rows(line, separator), [])


def _regularity(sample: str, separator: str) -> int:
    """How many rows have the commonest number of cells. `csv.Sniffer` is misled by titles and decimal commas."""
    widths = Counter(len(row) for row in islice(_rows(sample, separator), _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)
