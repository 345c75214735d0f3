"""Bytes to text, for everything that people save and hand to relqa."""

import re
from contextlib import suppress

from relations.errors import InputError

_MOST_MESS = 0.5  # the library's default refuses short lines with a few symbols
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")


def decode(data: bytes, *, legacy: str = "cp1252", keep_spaces: bool = False) -> str:
    """The text with `\\n` line ends and ordinary spaces, and without a byte-order mark, NULs or terminal codes.

    `legacy` is the one encoding besides Unicode's that it may be in. With `keep_spaces`, no-break spaces stay.
    """
    text = _characters(data, legacy).removeprefix("\ufeff").replace("\0", "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return without_terminal_codes(text if keep_spaces else text.replace("\xa0", " "))


def without_terminal_codes(text: str) -> str:
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text else text


def _characters(data: bytes, legacy: str) -> str:
    # The library goes by how odd each reading looks, which misleads it on short texts ("20 °C" becomes "20 Â°C").
    # So it is not asked what the bytes prove: valid UTF-8, or UTF-16 with a NUL in every other place.
    lean = data[1::2].count(0) - data[::2].count(0) if 0 in data else 0
    unmarked = ("utf_16_le" if lean > 0 else "utf_16_be") if abs(lean) > 2 + len(data) / 50 else None
    if not unmarked:
        with suppress(UnicodeDecodeError):
            return data.decode()
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_16", "utf_32", unmarked or legacy], threshold=_MOST_MESS).best()
    if best is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(best)
