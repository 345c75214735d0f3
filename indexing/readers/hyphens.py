"""Decides whether a hyphen at the end of a line belongs to its word: "well-known" but "international"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from indexing.readers.dictionary import is_word
from indexing.records import Block
from relations.words import STOP_WORDS

LINE_END_HYPHEN = "\ufffe"  # stands for such a hyphen until the whole document is known
SOFT_HYPHEN = "\xad"

_NEARBY_CHARS = 50_000  # on either side, in which other spellings of the word are sought
_LEFT, _RIGHT = re.compile(r"[\w-]*$"), re.compile(r"[\w-]*")
_SUFFIXES = frozenset("ing ings ed er ers ly ment ments less ness ion ions able ally ship age ate ties ted ant".split())


def mend_hyphens(blocks: Sequence[Block]) -> Sequence[Block]:
    """Make each line-end hyphen a hard or a soft one. The text keeps its length, so page offsets hold."""
    if not any(LINE_END_HYPHEN in block.text for block in blocks):
        return blocks
    whole = " ".join(block.text for block in blocks).lower()
    mended, offset = [], 0

    def mend(match: re.Match[str]) -> str:
        text, at = match.string, match.start()
        left, right = _LEFT.findall(text[max(at - 40, 0) : at])[0], _RIGHT.findall(text[at + 1 : at + 41])[0]
        nearby = whole[max(offset + at - _NEARBY_CHARS, 0) : offset + at + _NEARBY_CHARS]
        return "-" if _is_compound(left, right, nearby) else SOFT_HYPHEN

    for block in blocks:
        divided = LINE_END_HYPHEN in block.text
        mended.append(replace(block, text=re.sub(LINE_END_HYPHEN, mend, block.text)) if divided else block)
        offset += len(block.text) + 1
    return mended


def _is_compound(left: str, right: str, nearby: str) -> bool:
    """The document's own spelling decides, and then the dictionary."""
    if not (left[-1:].isalpha() and right[:1].isalpha()) or (right[0].isupper() and not (left + right).isupper()):
        return True
    left, right = left.lower(), right.lower()
    if (apart := nearby.count(f" {left}-{right}")) != (together := nearby.count(f" {left}{right}")):
        return apart > together
    first, second = left.rpartition("-")[2], right.partition("-")[0]
    if is_word(first + second) or second in _SUFFIXES:
        return False
    is_whole = [part in STOP_WORDS or (len(part) > 2 and is_word(part)) for part in (first, second)]
    return all(is_whole) or len(first) == 1 or is_word(f"{left}-{right}")
