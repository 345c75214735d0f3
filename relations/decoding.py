"""Bytes to text, for everything that people save and hand to relqa."""

import re

from relations.errors import InputError

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")


def decode(data: bytes, *, legacy: str = "cp1252") -> str:
    """The text with `\\n` line ends and ordinary spaces, and without a byte-order mark, NULs or terminal codes.

    `legacy` is the one encoding besides Unicode's that it may be in.
    """
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, the library misreads Windows-1252, and takes short texts for unmarked UTF-16.
    unmarked = ["utf_16_le", "utf_16_be"] if data.strip(b"\0").count(0) > len(data) / 20 else []
    best = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_32", legacy, *unmarked], preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    text = str(best).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").replace("\0", "")
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text else text
