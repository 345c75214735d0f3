"""Brings a store in line with files and folders on disk."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from indexing import readers
from indexing.reports import Report, Skipped
from indexing.splitting import split_document
from indexing.store import Store
from relations import InputError

Progress = Callable[[int, int], None]  # files done, files in all


def existing_paths(paths: Sequence[str | os.PathLike[str]]) -> list[Path]:
    for path in paths:
        if not os.fspath(path) or not os.path.exists(Path(path).expanduser()):  # noqa: PTH110 (Path.exists can raise)
            raise InputError(f"There is no file or folder named {os.fspath(path)!r}: check the path.")
    return [Path(path).expanduser().resolve() for path in paths]


def sync(
    store: Store,
    roots: Sequence[Path],
    *,
    ignore: Path,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    progress: Progress | None = None,
) -> Report:
    """Index what is new or changed under `roots`, except the folder `ignore`, and forget what was deleted."""
    report = Report()
    with store.writing():
        known = store.fingerprints()
        files = list(dict.fromkeys(file for root in roots for file in _walk(root, ignore, report)))
        files = [f for f in files if any(map(f.match, include or ["*"])) and not any(map(f.match, exclude))]
        for done, path in enumerate(files, 1):
            _index_file(store, path, known.get(str(path)), report)
            if progress:
                progress(done, len(files))
        for source in known:
            if any(Path(source).is_relative_to(root) for root in roots) and not os.path.lexists(source):
                store.remove(source)
                report.removed.append(source)
    return report


def _walk(root: Path, ignore: Path, report: Report) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        report.skipped.append(Skipped(error.filename, f"the folder cannot be read ({error.strerror})"))

    if not root.is_dir():
        yield root
        return
    for folder, folders, names in os.walk(root, onerror=unreadable):
        folders[:] = sorted(name for name in folders if name[0] != "." and Path(folder, name) != ignore)
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")


def _index_file(store: Store, path: Path, known: str | None, report: Report) -> None:
    source = str(path)
    try:
        readers.check_kind(path)
        data = path.read_bytes()
        fingerprint = f"{readers.VERSION}:{hashlib.sha256(data).hexdigest()}"
        if fingerprint == known:
            report.unchanged.append(source)
            return
        passages = split_document(readers.read_document(path, data), source)
    except OSError as error:  # perhaps only for today, so what the index holds of it stays
        report.skipped.append(Skipped(source, f"it cannot be read ({error.strerror})"))
    except InputError as error:
        report.skipped.append(Skipped(source, str(error)))
        if known:
            store.remove(source)
            report.removed.append(source)
    else:
        store.put(source, fingerprint, passages)
        (report.updated if known else report.added).append(source)
