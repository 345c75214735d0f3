"""Paths as users type them, and as an index keeps them: absolute, in a str."""

import os
from collections.abc import Container, Iterator
from pathlib import Path

from relations import InputError

AnyPath = str | os.PathLike[str]


def absolute(path: AnyPath) -> str:
    """With links resolved, as far as they lead."""
    return spellings(path)[-1]


def spellings(path: AnyPath) -> list[str]:
    """The names under which a path may be stored, since a link met inside a folder keeps its own name."""
    text = os.fspath(path)
    if not text or "\0" in text:
        raise missing(text)
    parts = Path(os.path.expanduser(text)).absolute().parts  # noqa: PTH111 (Path.expanduser raises on "~$memo.docx")
    return [str(Path(os.path.realpath(Path(*parts[:n])), *parts[n:])) for n in range(1, len(parts) + 1)]


def missing(path: AnyPath) -> InputError:
    return InputError(f"There is no file or folder named {os.fspath(path)!r}: check the path.")


def check_exists(path: AnyPath) -> None:
    if not os.path.exists(absolute(path)):  # noqa: PTH110 (it never raises)
        raise missing(path)


def lineage(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    yield path
    while (parent := os.path.dirname(path)) != path:  # noqa: PTH120 (pathlib is many times slower)
        yield (path := parent)


def nearest(path: str, among: Container[str | None]) -> str | None:
    """The first of the path and the folders above it that is `among` some others."""
    return next((step for step in lineage(path) if step in among), None)
