"""Text that comes already chunked, as in `[ A cat ] [ sleeps ] .`"""

import re

from relations.errors import InputError
from relations.sentences import Span

_PIECE = re.compile(r"\[([^\[\]]*)\]|([^\[\]]+)|(.)")


def read_chunked(written: str) -> tuple[str, list[Span]]:
    """The text without its brackets, and each chunk's span in it. A run of words outside brackets is one chunk."""
    chunks = []
    for match in _PIECE.finditer(written):
        if match[3]:
            fault = "has no closing ]" if match[3] == "[" else "closes no chunk"
            raise InputError(
                f'The {match[3]} at "{written[max(match.start() - 10, 0) : match.end() + 20].strip()}" {fault}: '
                "write chunks as [ A cat ] [ sleeps ]."
            )
        if words := (match[1] or match[2] or "").split():
            chunks.append(" ".join(words))
    spans, start = [], 0
    for chunk in chunks:
        spans.append((start, start + len(chunk)))
        start += len(chunk) + 1
    return " ".join(chunks), spans
