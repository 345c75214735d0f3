"""A set of documents that can be asked questions."""

import os
from pathlib import Path
from typing import Self

from indexing.local import DATABASE, LocalStore
from indexing.records import Hit
from indexing.store import Store
from indexing.sync import Progress, Report, existing_paths, sync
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

    @staticmethod
    def exists(index: str | os.PathLike[str]) -> bool:
        return (Path(index).expanduser() / DATABASE).is_file()

    def add(self, *paths: str | os.PathLike[str], progress: Progress | None = None) -> Report:
        """Index files and folders, or bring them up to date. `progress` is called with (files done, files in all)."""
        return sync(self.store, existing_paths(paths), ignore=self.folder, progress=progress)

    def ask(self, question: str, *, top_k: int = 5) -> Result:
        """Answer from the documents or decline, with up to `top_k` candidates."""
        return respond(question, self.retrieve, top_k, self.lists)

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
