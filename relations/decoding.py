"""Bytes to text, for everything that people save and hand to relqa."""

from relations.errors import InputError


def decode(data: bytes) -> str:
    """The text without a byte-order mark, with `\\n` line ends and ordinary spaces."""
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, the library misreads Windows-1252.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]).best()
    if best is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(best).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
