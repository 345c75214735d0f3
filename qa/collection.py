"""A set of documents that can be asked questions."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from indexing import sync
from indexing.opening import open_store, store_exists
from indexing.paths import AnyPath
from indexing.records import Hit
from indexing.reports import Report, Status
from qa.batch import Outcome, answer_each
from qa.pipeline import respond
from qa.results import Result
from qa.retrieval import DEPTH
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.parsers import ParserName


class Collection:
    """The documents in one index, created if absent: a folder, or an OpenSearch URL. Threads may share a collection.

    >>> docs = Collection("my-index")
    >>> report = docs.add("handbook/", "memo.pdf")
    >>> docs.ask("How are refunds paid?").answer.text
    'by bank transfer'
    """

    def __init__(
        self, index: AnyPath, *, lists: WordLists = NO_LISTS, reader: str | None = None, parser: ParserName = None
    ) -> None:
        self.lists, self.reader, self.parser = lists, reader, parser
        self.store, self.folder = open_store(index)

    @staticmethod
    def exists(index: AnyPath) -> bool:
        return store_exists(index)

    def add(
        self,
        *paths: AnyPath,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
        progress: sync.Progress | None = None,
    ) -> Report:
        """Index files and folders, or bring them up to date; with no paths, all that were added before.

        `include` and `exclude` are patterns such as "*.pdf" or "drafts". Each list stays in force for these paths
        until another takes its place; [""] clears it. `progress` is called with (files done, files in all).
        """
        given = {"include": _listed(include), "exclude": _listed(exclude)}
        patterns = {kind: [*filter(None, texts)] for kind, texts in given.items() if texts}
        return sync.sync(self.store, paths, patterns, home=str(self.folder), progress=progress)

    def remove(self, *paths: AnyPath) -> Report:
        """Take files and folders out of the index, until they are added by name. The files themselves stay."""
        return sync.remove(self.store, paths)

    def status(self) -> Status:
        """The documents in the index, and what was left out."""
        return sync.status(self.store)

    def ask(self, question: str, top_k: int = 5, within: Iterable[AnyPath] | AnyPath = ()) -> Result:
        """Answer from the documents, or those `within` some files and folders, or decline.

        The result lists up to `top_k` candidates.
        """
        search = partial(self._retrieve, sync.scope(self.store, _listed(within)))
        return respond(question, search, top_k, self.lists, self.reader, self.parser)

    def ask_many(
        self,
        questions: Iterable[str],
        top_k: int = 5,
        within: Iterable[AnyPath] | AnyPath = (),
        *,
        workers: int | None = None,
        progress: sync.Progress | None = None,
    ) -> list[Outcome]:
        """Like `ask` for each question, on all cores. One that cannot be asked has its `InputError` in its place.

        `progress` is called with (questions done, questions in all).
        """
        asked, outcomes = _listed(questions), []
        for outcome in self.ask_each(asked, top_k, within, workers=workers):
            outcomes.append(outcome)
            if progress:
                progress(len(outcomes), len(asked))
        return outcomes

    def ask_each(
        self,
        questions: Iterable[str],
        top_k: int = 5,
        within: Iterable[AnyPath] | AnyPath = (),
        *,
        workers: int | None = None,
    ) -> Generator[Outcome, None, None]:
        """`ask_many`'s results as they come, for a batch too large to hold."""
        search = partial(self._retrieve, sync.scope(self.store, _listed(within)))
        return answer_each(_listed(questions), search, top_k, self.lists, self.reader, self.parser, workers)

    def retrieve(self, question: str, top_k: int = DEPTH, within: Iterable[AnyPath] | AnyPath = ()) -> list[Hit]:
        """The passages worth reading. In a collection of a few, that is all of them, whatever words they use."""
        return self._retrieve(sync.scope(self.store, _listed(within)), question, top_k)

    def texts(self) -> Iterator[str]:
        """The text of every passage, file by file, for a parser to learn from."""
        for source, file in sorted(self.store.files().items()):
            yield from (passage.text for passage in self.store.passages(file.passages, within=[source]))

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _retrieve(self, within: Sequence[str], question: str, top_k: int) -> list[Hit]:
        hits = self.store.search(question, top_k=top_k, within=within)
        if len(hits) < top_k and len(few := self.store.passages(top_k + 1, within=within)) <= top_k:
            found = {(hit.passage.heading, hit.passage.text) for hit in hits}
            hits += [Hit(passage, 0.0) for passage in few if (passage.heading, passage.text) not in found]
        return hits


def _listed(items: Iterable[Any] | AnyPath) -> list[Any]:
    """One path, pattern or question counts as a list of one."""
    return [items] if isinstance(items, str | os.PathLike) else [*items]
