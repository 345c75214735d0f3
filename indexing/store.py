"""The interface through which the rest of relqa sees an index."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from indexing.records import Hit, Passage


class StoredFile(NamedTuple):
    fingerprint: str  # of the content that was indexed
    passages: int
    unread: str  # names any part of the file that was left out


class Store(Protocol):
    """`within` lists paths: a file counts if it is one of them or lies below one. With none, every file counts.

    Of a passage's copies (see `copy_keys`), a result holds one: the best, or of equals, that with the shortest path.
    """

    def files(self) -> dict[str, StoredFile]:
        """By path."""

    def count(self) -> int:
        """The number of passages, copies included."""

    def passages(self, limit: int, *, within: Sequence[str] = ()) -> list[Passage]:
        """Up to `limit` passages, whichever come first."""

    def search(self, question: str, *, top_k: int, within: Sequence[str] = ()) -> list[Hit]:
        """The passages that share a term with the question, best first."""

    def notes(self) -> dict[str, Any]:
        """What `put_notes` last stored: JSON that the store need not understand. At first, {}."""

    def writing(self) -> AbstractContextManager[None]:
        """Surrounds the three calls below, whose changes can be read once it ends, if not sooner."""

    def put(self, source: str, fingerprint: str, passages: Sequence[Passage], *, unread: str = "") -> None:
        """Store a file's passages in place of any it had."""

    def remove(self, source: str) -> None:
        """Forget a file, if it is stored."""

    def put_notes(self, notes: dict[str, Any]) -> None: ...

    def close(self) -> None: ...


def path_order(passage: Passage) -> tuple[int, str]:
    """Of equally good copies, the first in this order stands for them all."""
    return len(passage.source or ""), passage.source or ""


def copy_keys(passages: Sequence[Passage]) -> Iterator[int]:
    """For each passage of one file, a signed 64-bit number that its copies in other files share.

    The title plays no part, since it is often the file's name.
    """
    repeats: Counter[bytes] = Counter()
    for passage in passages:
        digest = hashlib.sha256(f"{passage.heading}\0{passage.text}".encode()).digest()
        yield int.from_bytes(digest[:8], signed=True) ^ repeats[digest]
        repeats[digest] += 1
