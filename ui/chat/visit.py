"""One browser tab's history. Its requests run in the background, in the order they were made."""

import json
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any

from indexing.sync import Progress
from qa import Conversation, InputError, RelqaError
from ui.chat import background, notices
from ui.chat.answers import reply
from ui.chat.library import Library, Upload, short_names
from ui.chat.markup import Html, quoted

_log = logging.getLogger("relqa")


@dataclass(eq=False)
class Entry:
    """A question or a change to the documents. Its markup is made once, so showing it again costs nothing."""

    question: str | None
    outcome: "Future[Html]" = field(init=False)
    status: str = "Waiting…"
    files: tuple[int, int] | None = None  # done, and in all
    record: dict[str, Any] | None = None  # for the download

    def advance(self, done: int, total: int) -> None:
        self.status, self.files = f"Reading documents: {done:,} of {total:,}", (done, total)


class Visit:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.entries: list[Entry] = []
        self.within: list[str] = []
        self._conversation = Conversation(library.docs)
        self._last: Future[Html] | None = None

    def ask(self, question: str) -> None:
        entry, conversation, within = Entry(question), self._conversation, list(self.within)

        def work() -> Html:
            if not background.models().done():
                entry.status = "Loading the models. The very first start downloads them, which takes a few minutes…"
                wait([background.models()])
            entry.status = "Reading…"
            if not (names := self.library.names()):
                raise InputError("There are no documents yet: add some, then ask again.")
            if not names.keys() >= set(within):
                raise InputError("A document that you chose has been removed: choose again, then ask again.")
            result = conversation.ask(question, within=within)
            entry.record = {"asked": question, **result.to_dict()}
            for answer in filter(None, [entry.record["answer"], *entry.record["answers"], *entry.record["candidates"]]):
                answer["source"] = names.get(answer["source"])
            return reply(question, result, names, limited=len(within))

        self._start(entry, work)

    def upload(self, files: Sequence[Upload]) -> None:
        self._change(lambda progress: notices.added(*self.library.upload(files, progress)))

    def add_path(self, typed: str) -> None:
        self._change(lambda progress: notices.added(self.library.add_path(typed, progress), {}))

    def remove(self, path: str) -> None:
        def work(_: Progress) -> Html:
            self.library.remove(path)
            return notices.notice(f"Removed {quoted(short_names([path])[path])}.")

        self.within = [other for other in self.within if other != path]
        self._change(work, "Removing…")

    def clear(self) -> None:
        """Forget the conversation. Documents that are still being read stay in view."""
        self.entries = [entry for entry in self.entries if entry.question is None and not entry.outcome.done()]
        self._conversation = Conversation(self.library.docs)

    def download(self) -> str:
        return json.dumps([entry.record for entry in self.entries if entry.record], indent=2, ensure_ascii=False)

    def _change(self, work: Callable[[Progress], Html], status: str = "Reading documents…") -> None:
        entry = Entry(None, status)
        self._start(entry, lambda: work(entry.advance))

    def _start(self, entry: Entry, work: Callable[[], Html]) -> None:
        def guarded() -> Html:
            try:
                return work()
            except Exception as error:  # one failure must not take the rest of the history with it
                return failure(error, shared=self.library.shared)

        entry.outcome = self._last = background.start(guarded, after=self._last)
        self.entries.append(entry)


def failure(error: Exception, *, shared: bool) -> Html:
    """What to tell a visitor. Errors of the index and the models name the server's paths."""
    if isinstance(error, InputError) or (isinstance(error, RelqaError) and not shared):
        return notices.problem(str(error))
    _log.error("A request failed.", exc_info=error)
    return notices.problem("That did not work. The reason is in the terminal where relqa was started.")
