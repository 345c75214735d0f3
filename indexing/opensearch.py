"""An index on an OpenSearch server."""

import json
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from indexing.errors import StoreError
from indexing.opensearch_address import Address
from indexing.opensearch_index import NO_EXTRA, UNFINISHED, Index, from_text
from indexing.opensearch_lease import Lease
from indexing.opensearch_search import COPIED, PASSAGES, best, search
from indexing.records import Hit, Passage
from indexing.store import StoredFile

SEND_SECONDS = 5.0  # how often a long run saves its work
_BATCH = 2000  # passages and files
_PAGE = 5000  # files


class OpenSearchStore:
    """A `Store` that many threads and machines may read while one writes. Its own threads take turns to write."""

    def __init__(self, address: Address) -> None:
        self._index = Index(address)
        self._write_lock = threading.Lock()
        self._lease: Lease | None = None
        self._changes: dict[str, tuple[StoredFile, Sequence[Passage]] | None] = {}
        self._waiting, self._sent = 0, 0.0
        with self._index.translated_errors():
            self._index.prepare()

    @staticmethod
    def exists(address: Address) -> bool:
        index = Index(address)
        with index.client, index.translated_errors():
            return index.exists()

    def files(self) -> dict[str, StoredFile]:
        files = {}
        body = {"query": {"term": {"kind": "file"}}, "sort": ["source"], "size": _PAGE, "track_total_hits": False}
        with self._index.translated_errors():
            while True:
                hits = self._index.search(body)["hits"]["hits"]
                for fields in (hit["_source"] for hit in hits):
                    files[from_text(fields["source"])] = StoredFile(*(fields[name] for name in StoredFile._fields))
                if len(hits) < _PAGE:
                    return files
                body["search_after"] = hits[-1]["sort"]

    def count(self) -> int:
        with self._index.translated_errors():
            found = self._index.search({"query": PASSAGES, "size": 0, "track_total_hits": True})
        return found["hits"]["total"]["value"]

    def passages(self, limit: int, *, within: Sequence[str] = ()) -> list[Passage]:
        with self._index.translated_errors():
            return [hit.passage for hit in best(self._index, {"constant_score": {"filter": PASSAGES}}, limit, within)]

    def search(self, question: str, *, top_k: int, within: Sequence[str] = ()) -> list[Hit]:
        with self._index.translated_errors():
            return search(self._index, question, top_k, within)

    def notes(self) -> dict[str, Any]:
        return json.loads(self._get_state("notes") or "{}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._write_lock, self._index.translated_errors():
            self._index.prepare()  # a write to a deleted index would make one with another layout
            with Lease(self._index) as self._lease:
                self._index.refresh()  # for the last writes of a killed run
                self._sent = time.monotonic()
                try:
                    yield
                except BaseException:
                    with suppress(StoreError):  # keep the work that was done, but report the first error
                        self._finish()
                    raise
                self._finish()

    def put(self, source: str, fingerprint: str, passages: Sequence[Passage], *, unread: str = "") -> None:
        self._changes[source] = StoredFile(fingerprint, len(passages), unread), passages
        self._added(1 + len(passages))

    def remove(self, source: str) -> None:
        self._changes[source] = None
        self._added(1)

    def put_notes(self, notes: dict[str, Any]) -> None:
        self._send()  # first, since the notes may speak of them
        self._put_state("notes", json.dumps(notes))

    def close(self) -> None:
        self._index.client.close()

    def _added(self, records: int) -> None:
        self._waiting += records
        if self._waiting >= _BATCH or time.monotonic() - self._sent >= SEND_SECONDS:
            self._send()

    def _send(self) -> None:
        changes, self._changes, self._waiting = self._changes, {}, 0
        if changes:
            try:
                from indexing.opensearch_writing import send  # Haystack is slow to import, and only writing needs it
            except ImportError as error:
                raise StoreError(NO_EXTRA) from error
            with self._index.translated_errors():
                self._renew()
                send(self._index, changes)
        self._sent = time.monotonic()

    def _finish(self) -> None:
        with self._index.translated_errors():
            try:
                self._send()
            finally:
                self._index.refresh()
            files = [file for file in self.files().values() if file.fingerprint not in ("", UNFINISHED)]
            copied = sum(file.passages for file in files) - sum({f.fingerprint: f.passages for f in files}.values())
            if copied != (self._get_state(COPIED) or 0):
                self._put_state(COPIED, copied)
                self._index.refresh()

    def _renew(self) -> None:
        assert self._lease
        self._lease.renew()

    def _get_state(self, name: str) -> Any:
        with self._index.translated_errors():
            return next((record["_source"]["value"] for record in self._index.get(name).values()), None)

    def _put_state(self, name: str, value: Any) -> None:
        with self._index.translated_errors():
            self._renew()
            self._index.client.index(index=self._index.name, id=name, body={"kind": "state", "value": value})
