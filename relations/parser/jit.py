"""Compiles the parser's loops with numba, and keeps the machine code in relqa's cache."""

import logging
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

from relations.errors import ModelError
from relations.models.cache import cache_folder

try:
    import numba
except ModuleNotFoundError as error:
    raise ModelError("relqa's own parser needs numba: run `pip install 'relqa[parser]'`.") from error

F = TypeVar("F", bound=Callable[..., Any])

SOURCES = [source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))]
# numba does not notice a change to a function that is called from another file, so the folder is named for them all.
_VERSION = zlib.crc32(b"".join(source for source in SOURCES if b"\n@compiled\n" in source))
_LOOSE = {"reassoc", "contract", "nsz", "arcp"}  # lets sums use vector instructions, and keeps infinities


def _writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


# RELQA_CACHE may be read-only. With no place at all, each process compiles for itself.
_HOMES = (cache_folder(), platformdirs.user_cache_path("relqa"))
_FOLDER = next(filter(_writable, (home / f"parser-code-{_VERSION:08x}" for home in _HOMES)), None)


def compiled(function: F) -> F:
    config: Any = numba.config
    own, config.CACHE_DIR = config.CACHE_DIR, str(_FOLDER)
    try:
        return cast(F, numba.njit(cache=bool(_FOLDER), nogil=True, fastmath=_LOOSE, error_model="numpy")(function))
    finally:
        config.CACHE_DIR = own


def announce(function: Any) -> None:
    """Tells the user, if a call to the compiled function is about to compile it."""
    if not function.signatures and not (_FOLDER and any(_FOLDER.glob(f"*/*.{function.__name__}-*"))):
        logging.getLogger("relqa").info("Compiling the parser for this machine (first use only)")
