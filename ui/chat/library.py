"""The documents behind the page, which all its visitors share."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePath
from urllib.parse import urlsplit
from urllib.request import url2pathname

from indexing.sync import Progress
from qa import Collection, InputError, Report, Status, StoreError
from relations.errors import without_surrogates
from ui.chat import uploads

Names = Mapping[str, str]  # from a document's path to the name to show
Upload = tuple[str, bytes]  # a name and the file's content


def example() -> list[Upload]:
    return [(path.name, path.read_bytes()) for path in sorted(Path(__file__).with_name("handbook").iterdir())]


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each path's file name, with as many of its folders as tell it from the others."""
    waiting, names, depth = {path: PurePath(path).parts for path in paths}, {}, 1
    while waiting:
        uses = Counter(parts[-depth:] for parts in waiting.values())
        for path in [path for path, parts in waiting.items() if uses[parts[-depth:]] == 1 or depth > len(parts)]:
            names[path] = without_surrogates("/".join(waiting.pop(path)[-depth:]))
        depth += 1
    return names


def document_names(status: Status) -> Names:
    """In order of name."""
    return _sorted_names(tuple(document.path for document in status.documents))


@lru_cache(maxsize=1)
def _sorted_names(paths: tuple[str, ...]) -> Names:
    return dict(sorted(short_names(paths).items(), key=lambda item: item[1].casefold()))


class Library:
    """When `shared`, visitors are strangers: they can add and remove uploads, and cannot name the server's paths."""

    def __init__(self, index: str, *, shared: bool = False) -> None:
        self.docs, self.shared = Collection(index), shared
        self.uploads = self.docs.folder / "uploads"
        self._writing = threading.Lock()  # so that a second tab waits its turn

    def names(self) -> Names:
        return document_names(self.docs.status())

    def add_path(self, typed: str, progress: Progress | None = None) -> Report:
        """Index a folder or file where it lies. File managers copy a path in quotes, or as a URL."""
        if self.shared:
            raise InputError("This page is shared, so it does not read the server's folders: upload the files.")
        path = typed.strip().strip("\"'")
        with self._writing:
            return self.docs.add(
                url2pathname(urlsplit(path).path) if path.startswith("file://") else path, progress=progress
            )

    def upload(self, files: Sequence[Upload], progress: Progress | None = None) -> tuple[Report, dict[str, str]]:
        """Keep and index the files. Also gives each new name that a file had to take, with the name it came with."""
        with self._writing:
            try:
                kept = {uploads.keep(self.uploads, name, data): name for name, data in files}
            except OSError as error:
                raise StoreError(
                    f"Cannot keep uploads in {self.uploads} ({error.strerror}): check that it is writable and has room."
                ) from error
            report = self.docs.add(*kept, progress=progress)
            for path in kept.keys() - set(map(Path, self.names())):
                self._forget(str(path))
                del kept[path]
        return report, {path.name: name for path, name in kept.items() if path.name != name}

    def is_upload(self, path: str) -> bool:
        return Path(path).parent == self.uploads

    def can_remove(self, path: str) -> bool:
        return not self.shared or self.is_upload(path)

    def remove(self, path: str) -> None:
        """Take a document out of the index. An upload's copy is deleted, and any other file stays where it is."""
        if not self.can_remove(path):
            raise InputError("This page is shared, so only uploads can be removed: ask whoever runs it.")
        with self._writing:
            if path in self.names():  # another tab may have been first
                self._forget(path)

    def _forget(self, path: str) -> None:
        self.docs.remove(path)
        if self.is_upload(path):
            Path(path).unlink(missing_ok=True)
