"""Plain text: paragraphs between blank lines."""

from itertools import groupby

from indexing.readers.lines import unwrap
from indexing.records import Block, Document
from relations.decoding import decode


def read(data: bytes) -> Document:
    lines = map(str.strip, decode(data).splitlines())
    return Document([Block(unwrap(list(group))) for filled, group in groupby(lines, key=bool) if filled])
