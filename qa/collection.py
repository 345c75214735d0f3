"""A set of documents that can be asked questions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from indexing.local import DATABASE, LocalStore
from indexing.records import Hit
from indexing.reports import Indexed, Report, Skipped, Status
from indexing.store import Store
from indexing.sync import Progress, existing_paths, sync
from qa.pipeline import respond
from qa.results import Result
from qa.retrieval import DEPTH
from relations.lexicon.lists import NO_LISTS, WordLists


class Collection:
    """The documents in one index: a folder, created if absent. Threads may share a collection.

    >>> docs = Collection("my-index")
    >>> report = docs.add("handbook/", "memo.pdf")
    >>> docs.ask("How are refunds paid?").answer.text
    'by bank transfer'
    """

    def __init__(self, index: str | os.PathLike[str], *, lists: WordLists = NO_LISTS) -> None:
        self.lists = lists
        self.folder = Path(index).expanduser().resolve()
        self.store: Store = LocalStore(self.folder)
        self._skipped: list[Skipped] = []

    @staticmethod
    def exists(index: str | os.PathLike[str]) -> bool:
        return (Path(index).expanduser() / DATABASE).is_file()

    def add(
        self,
        *paths: str | os.PathLike[str],
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> Report:
        """Index files and folders, or bring them up to date. `progress` is called with (files done, files in all)."""
        report = sync(
            self.store, existing_paths(paths), ignore=self.folder, include=include, exclude=exclude, progress=progress
        )
        self._skipped = report.skipped
        return report

    def remove(self, *paths: str | os.PathLike[str]) -> Report:
        """Take files and folders out of the index. The files themselves stay."""
        with self.store.writing():
            removed = [source for source in self.store.fingerprints() if _under(source, paths)]
            for source in removed:
                self.store.remove(source)
        return Report(removed=removed)

    def status(self) -> Status:
        """The documents in the index, and what was left out."""
        return Status([Indexed(*item) for item in sorted(self.store.sizes().items())], self._skipped)

    def ask(self, question: str, top_k: int = 5, within: Sequence[str | os.PathLike[str]] = ()) -> Result:
        """Answer from the documents, or those `within` some files and folders, with up to `top_k` candidates."""

        def search(words: str, depth: int) -> list[Hit]:
            hits = self.store.search(words, top_k=self.store.count() or 1)
            return [hit for hit in hits if _under(hit.passage.source or "", within)][:depth]

        return respond(question, search if within else self.retrieve, top_k, self.lists)

    def retrieve(self, question: str, top_k: int = DEPTH) -> list[Hit]:
        """The passages worth reading. In a collection of a few, that is all of them, whatever words they use."""
        hits = self.store.search(question, top_k=top_k)
        if len(hits) < self.store.count() <= top_k:
            found = {hit.passage for hit in hits}
            hits += [Hit(passage, 0.0) for passage in self.store.passages(top_k) if passage not in found]
        return hits

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _under(source: str, paths: Sequence[str | os.PathLike[str]]) -> bool:
    return any(Path(source).is_relative_to(Path(path).expanduser().resolve()) for path in paths)
