"""One writer at a time for an index on OpenSearch, whichever machines the writers are on."""

import threading
import time
from contextlib import suppress
from typing import Self

from indexing.errors import StoreError
from indexing.opensearch_index import Index, Json, exceptions

RENEW_SECONDS = 2.0
ABANDONED_SECONDS = 20.0

_ID = "writer"


class Lease:
    """A record that its holder keeps rewriting. One that stays the same was left by a killed run, and is taken over.

    No two machines' clocks are compared.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        self._condition: Json = {}  # under which the next write succeeds
        self._renewing, self._done = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._keep, daemon=True)

    def __enter__(self) -> Self:
        with self._index.translated_errors():
            self._condition = self._wait()
            self.renew()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()
        with suppress(exceptions.OpenSearchException):  # the next run takes it over
            self._index.client.delete(index=self._index.name, id=_ID, **self._condition)

    def renew(self) -> None:
        """Fails if another run has taken over, as it may while this one's machine sleeps."""
        with self._renewing:
            try:
                reply = self._index.client.index(
                    index=self._index.name, id=_ID, body={"kind": "state"}, **self._condition
                )
            except exceptions.ConflictError:
                raise self._busy() from None
            self._condition = _unchanged_since(reply)

    def _wait(self) -> Json:
        deadline = time.monotonic() + ABANDONED_SECONDS
        first = None
        while held := self._index.get(_ID).get(_ID):
            first = first or _unchanged_since(held)
            if _unchanged_since(held) != first:
                raise self._busy()
            if time.monotonic() >= deadline:
                return first
            time.sleep(RENEW_SECONDS / 4)
        return {"op_type": "create"}

    def _keep(self) -> None:
        while not self._done.wait(RENEW_SECONDS):
            with suppress(StoreError, exceptions.OpenSearchException):  # the writer meets it at its next write
                self.renew()

    def _busy(self) -> StoreError:
        return StoreError(f"Another run is writing to {self._index.address}: try again when it has finished.")


def _unchanged_since(record: Json) -> Json:
    return {"if_seq_no": record["_seq_no"], "if_primary_term": record["_primary_term"]}
