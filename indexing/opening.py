"""Chooses the kind of store from what the user gave: a folder, or an OpenSearch URL."""

from pathlib import Path

from indexing.local import DATABASE, LocalStore
from indexing.opensearch_address import is_url, parse_address
from indexing.paths import AnyPath, absolute
from indexing.store import Store


def open_store(index: AnyPath) -> tuple[Store, Path]:
    """The store, created if absent, and its folder on this machine."""
    if is_url(index):
        from indexing.opensearch import OpenSearchStore

        address = parse_address(str(index))
        return OpenSearchStore(address), address.folder
    folder = Path(absolute(index))
    return LocalStore(folder), folder


def store_exists(index: AnyPath) -> bool:
    if is_url(index):
        from indexing.opensearch import OpenSearchStore

        return OpenSearchStore.exists(parse_address(str(index)))
    return Path(absolute(index), DATABASE).is_file()
