"""Tells lines that were wrapped to fit a width from lines that their writer ended."""

from collections.abc import Sequence
from itertools import pairwise

from relations.sentences import continues

_MIN_WRAP_WIDTH = 50


def is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether `following` carries on from `line`, in text whose full lines have `width` characters."""
    next_word = following.partition(" ")[0]
    if next_word in ("-", "*", "•") or (next_word[:-1].isdigit() and next_word[-1] in ".)" and len(next_word) < 4):
        return False
    if next_word.endswith(":"):
        return False
    return continues(line, following) or (width >= _MIN_WRAP_WIDTH and len(line) + len(next_word) >= 0.9 * width)


def unwrap(lines: Sequence[str]) -> str:
    """One paragraph's lines as text, keeping only the line ends that mean something."""
    width = max(map(len, lines))
    parts = [lines[0]]
    for line, following in pairwise(lines):
        parts += [" " if is_wrapped(line, following, width) else "\n", following]
    return "".join(parts)
