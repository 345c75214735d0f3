"""Sends changed files to OpenSearch, in an order that lets the next run repair a failure at any point."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice

from haystack import Document
from haystack.document_stores.errors import DocumentStoreError
from haystack.document_stores.types import DuplicatePolicy
from haystack_integrations.document_stores.opensearch import OpenSearchDocumentStore
from opensearchpy.helpers import streaming_bulk

from indexing.errors import StoreError
from indexing.opensearch_index import UNFINISHED, Index, passage_fields, path_key, place_fields, to_text
from indexing.records import Passage
from indexing.store import StoredFile, copy_keys

_AT_ONCE = 2000  # records


class _Rejected(Exception):
    """Part of a bulk request failed, for the reason given."""


Change = tuple[StoredFile, Sequence[Passage]] | None


def send(index: Index, changes: Mapping[str, Change]) -> None:
    """Store each file, or with None, remove it.

    There are no transactions. So a file's record first says that it is unfinished, and how many passages it may have;
    it gets its fingerprint only when they are all in place. A passage's id is its file's and its number.
    """
    keys = {source: path_key(source) for source in changes}
    stored = index.get(*keys.values())
    before = {source: stored[key]["_source"]["passages"] if key in stored else 0 for source, key in keys.items()}
    kept = {source: change for source, change in changes.items() if change}
    after = {source: len(kept[source][1]) if source in kept else 0 for source in changes}
    options = index.address.client_options()
    try:
        with closing(OpenSearchDocumentStore(index=index.name, create_index=False, **options)) as store:
            _write(store, (_record(s, StoredFile(UNFINISHED, max(before[s], after[s]), "")) for s in changes))
            _write(store, (document for s, (_, passages) in kept.items() for document in _documents(s, passages)))
            _delete(index, (f"{keys[s]}-{number}" for s in changes for number in range(after[s], before[s])))
            _write(store, (_record(source, file) for source, (file, _) in kept.items()))
            _delete(index, (keys[source] for source in changes if source not in kept))
    except _Rejected as error:
        others = f" and {len(changes) - 1:,} more" if len(changes) > 1 else ""
        raise StoreError(
            f"OpenSearch at {index.address} rejected part of a write ({error}), so {next(iter(changes))}{others} may "
            "be incomplete: check the server's health and log, then run the same command again to finish."
        ) from None


def _record(source: str, file: StoredFile) -> Document:
    return Document(id=path_key(source), meta={"kind": "file", "source": to_text(source), **file._asdict()})


def _documents(source: str, passages: Sequence[Passage]) -> Iterator[Document]:
    key, place = path_key(source), place_fields(source)
    for number, (passage, copy) in enumerate(zip(passages, copy_keys(passages), strict=True)):
        yield Document(id=f"{key}-{number}", content=passage.text, meta=place | passage_fields(passage, copy))


def _write(store: OpenSearchDocumentStore, documents: Iterator[Document]) -> None:
    while batch := [*islice(documents, _AT_ONCE)]:
        try:
            store.write_documents(batch, DuplicatePolicy.OVERWRITE, refresh=False)
        except DocumentStoreError as error:  # its message lists every rejection
            raise _Rejected(", ".join(sorted(set(re.findall(r"'error': {'type': '(\w+)'", str(error)))))) from None


def _delete(index: Index, ids: Iterator[str]) -> None:
    """Haystack's own `delete_documents` passes over failures."""
    actions = ({"_op_type": "delete", "_id": name} for name in ids)
    for _, reply in streaming_bulk(index.client, actions, index=index.name, raise_on_error=False, yield_ok=False):
        if "error" in reply["delete"]:  # and not merely absent
            raise _Rejected(reply["delete"]["error"]["type"])
