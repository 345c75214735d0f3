"""The interface through which the rest of relqa sees an index."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from indexing.records import Hit, Passage


class Store(Protocol):
    def fingerprints(self) -> dict[str, str]:
        """Each stored file's path, with the fingerprint of the content that was indexed."""

    def sizes(self) -> dict[str, int]:
        """Each stored file's number of passages."""

    def count(self) -> int:
        """The number of passages."""

    def passages(self, limit: int) -> list[Passage]:
        """The first passages stored."""

    def search(self, question: str, *, top_k: int) -> list[Hit]:
        """The passages that share a term with the question, best first."""

    def writing(self) -> AbstractContextManager[None]:
        """Surrounds calls to `put` and `remove`, whose changes can be searched once it ends."""

    def put(self, source: str, fingerprint: str, passages: Sequence[Passage]) -> None:
        """Store a file's passages in place of any it had."""

    def remove(self, source: str) -> None: ...

    def close(self) -> None: ...
