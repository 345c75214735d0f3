"""Keeps uploaded files in one folder, whatever names they come with."""

import os
import re
from itertools import count
from pathlib import Path, PurePosixPath

from relations.errors import without_surrogates

_MAX_STEM_BYTES = 200  # file systems allow 255 for the whole name
_MAX_SUFFIX_CHARS = 10
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*]' if os.name == "nt" else r"[\x00-\x1f\x7f]")


def safe_name(name: str) -> str:
    """The name's last part, neither hidden nor too long."""
    last = re.split(r"[/\\]", without_surrogates(name))[-1]
    path = PurePosixPath(_FORBIDDEN.sub("_", last).lstrip(". ").rstrip() or "upload")
    suffix = path.suffix if len(path.suffix) <= _MAX_SUFFIX_CHARS else ""
    return path.name.removesuffix(suffix).encode()[:_MAX_STEM_BYTES].decode(errors="ignore") + suffix


def keep(folder: Path, name: str, data: bytes) -> Path:
    """Where the data now lies. Another file of that name stays, and the new one becomes "name (2)"."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = folder / safe_name(name)
    names = (wanted.with_stem(f"{wanted.stem} ({number})") if number > 1 else wanted for number in count(1))
    path = next(path for path in names if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == data))
    if not path.exists():
        partial = folder / ".partial"
        partial.write_bytes(data)
        partial.rename(path)
    return path
