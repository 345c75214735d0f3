"""One file to its passages, or to the reason why it has none."""

import hashlib
import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from indexing import readers
from indexing.records import Passage
from indexing.splitting import split_document
from relations import InputError
from relations.errors import without_surrogates

MAX_FILE_BYTES = 500_000_000


@dataclass(frozen=True, slots=True)
class Extract:
    fingerprint: str = ""  # of the bytes that were read
    passages: Sequence[Passage] = ()
    unread: str = ""  # names any part that the passages lack
    problem: str = ""  # why there are no passages
    lasting: bool = False  # reading the same bytes again would meet the same problem
    unseen: bool = False  # the content is out of reach, perhaps only for today


def checked_size(path: Path) -> int:
    """The size of a file that is fit to read. Raises InputError or OSError for any other."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError("it is a pipe, socket or device, not a regular file")
    readers.check_kind(path)
    if status.st_size > MAX_FILE_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB; split it into smaller files")
    return status.st_size


def fingerprint(path: Path) -> str:
    """From the content itself: size and time stamps can stay the same through an edit."""
    with path.open("rb") as file:
        return _fingerprint(hashlib.file_digest(file, "sha256").hexdigest())


def same_content(first: str, second: str) -> bool:
    """Whether two fingerprints differ at most in the version of the readers."""
    return first.rpartition(":")[2] == second.rpartition(":")[2]


def extract(path: Path) -> Extract:
    try:
        data = path.read_bytes()
    except OSError as error:
        return failure(error)
    content = _fingerprint(hashlib.sha256(data).hexdigest())
    try:
        document = readers.read_document(_legible(path), data)
        passages = split_document(document, str(path))
    except InputError as error:
        return Extract(content, problem=str(error), lasting=True)
    except MemoryError:
        return Extract(content, problem="reading it takes too much memory; split it into smaller files")
    except Exception as error:  # a fault in a reader or its library must cost this file only
        return Extract(
            content, problem=f"its reader failed ({type(error).__name__}: {error!s:.200}); save a fresh copy"
        )
    return Extract(content, [*map(_storable, passages)], document.unread)


def failure(error: OSError | InputError) -> Extract:
    if isinstance(error, OSError):
        return Extract(problem=f"it cannot be read ({error.strerror})", unseen=True)
    return Extract(problem=str(error))


def _fingerprint(digest: str) -> str:
    return f"{readers.VERSION}:{digest}"


def _legible(path: Path) -> Path:
    """The path with a name fit to be a title. A name that is not UTF-8 mostly comes from an old Windows."""
    try:
        path.name.encode()
    except UnicodeEncodeError:
        return path.with_name(os.fsencode(path.name).decode("cp1252", errors="replace"))
    return path


def _storable(passage: Passage) -> Passage:
    """With "?" for each lone surrogate, which JSON and PDF can hold but UTF-8 cannot."""
    before = [passage.text, passage.title, passage.heading]
    text, title, heading = after = [*map(without_surrogates, before)]
    return passage if after == before else replace(passage, text=text, title=title, heading=heading)
