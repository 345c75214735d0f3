"""Removes the characters that only serve layout."""

import re

from indexing.records import Block

_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True))
_SPACES = dict.fromkeys("\t\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u2028\u2029\x0b\x0c", " ")
_REPLACEMENTS = {**_LIGATURES, **_SPACES, "‐": "-", "‑": "-"}
_INVISIBLE = "\x00-\x08\x0d-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff"
_UNWANTED = re.compile(f"[{_INVISIBLE}{''.join(_REPLACEMENTS)}]")


def plain(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return _UNWANTED.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)


def plain_block(block: Block) -> Block:
    text = plain(block.text)
    if text == block.text:
        return block
    pages = tuple((len(plain(block.text[:start])), page) for start, page in block.pages)
    return type(block)(text, block.level, pages)
