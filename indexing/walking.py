"""Finds the files under some paths, and tells what was deleted from what is out of reach today."""

import errno
import os
import stat
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from indexing.local import is_index_file
from indexing.notes import Notes
from indexing.paths import lineage, nearest

UPLOADS = "uploads"  # in the index's folder

_LOCK_FILES = ("~$", ".~lock.")  # Microsoft Office's and LibreOffice's
_AWAY = "it is missing, perhaps on an unplugged drive; what was indexed from it stays until you remove it"


class Survey:
    """What lies under `roots` today, outside the index's own folder `home`. It brings `notes.volumes` up to date."""

    def __init__(self, roots: Sequence[str], notes: Notes, home: str | None) -> None:
        self.files: list[str] = []
        self.skipped: dict[str, str] = {}
        self.unseen: set[str] = set()  # could not be looked at, so nothing there is known to be deleted
        self._roots, self._notes, self._home = set(roots), notes, home
        self._walked: set[str] = set()  # with links resolved
        self._unwanted: set[str] = set()
        self._links: deque[tuple[str, str, str]] = deque()  # the link, its folder with links resolved, and its root
        for volume in notes.volumes:
            if nearest(volume, self._roots) and not os.path.lexists(volume):
                self._lose_sight(volume, _AWAY)
        for root in roots:
            self._start(root)
        while self._links:  # last, so that a file with two paths keeps its real one
            self._follow(*self._links.popleft())
        self.files.sort()

    def covers(self, path: str) -> bool:
        """Whether the file would have been found, if it were there and wanted."""
        step = next((step for step in lineage(path) if step in self.unseen or step in self._roots), None)
        return step is not None and step not in self.unseen

    def _start(self, root: str) -> None:
        folder = Path(root).parent
        try:
            if stat.S_ISDIR(Path(root).stat().st_mode):
                self._walk(root, root, root)
            else:
                self.files.append(root)
        except (FileNotFoundError, NotADirectoryError):
            # A file that was named alone is deleted if its folder still holds others, or is being walked.
            in_view = nearest(str(folder), self._roots) and self.covers(str(folder))
            if not in_view and not _has_entries(folder):
                self._lose_sight(root, _AWAY)
        except OSError as error:
            self._lose_sight(root, f"it cannot be read ({error.strerror})")

    def _walk(self, top: str, real_top: str, root: str) -> None:
        stack: list[tuple[str, str, int | None]] = [(top, real_top, None)]
        while stack:
            folder, real, parent_device = stack.pop()
            if real in self._walked and folder != root:
                continue
            self._walked.add(real)
            try:
                status = Path(folder).stat()
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
                entries = [entry for entry in entries if not is_index_file(entry.name)]
                # An unplugged drive leaves the empty folder that it was mounted on, which is another folder.
                identity = [status.st_dev, status.st_ino]
                if not entries and self._notes.volumes.get(real, identity) != identity:
                    self._lose_sight(folder, _AWAY)
                    continue
                if status.st_dev != parent_device:
                    self._notes.volumes[real] = identity
                for entry in entries:
                    if self._take(entry, real, root):
                        stack.append((entry.path, f"{real.rstrip(os.sep)}{os.sep}{entry.name}", status.st_dev))
            except OSError as error:
                self._lose_sight(folder, f"the folder cannot be read ({error.strerror})")

    def _take(self, entry: os.DirEntry[str], real_folder: str, root: str) -> bool:
        """Deal with one entry of a folder. True if it is a folder to walk."""
        path = entry.path
        if path in self._roots or entry.name.startswith(_LOCK_FILES):
            return False
        is_folder = os.path.isdir(path) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112 (it never raises)
        if path == self._home:
            self.unseen.add(path)
            if any(other.name != UPLOADS and not is_index_file(other.name) for other in Path(path).iterdir()):
                self.skipped[path] = "it is the index's own folder; index it by name to read the other files in it"
        elif entry.name.startswith("."):
            if not is_folder:
                self.skipped[path] = "it is hidden; index it by name to read it"
        elif reason := self._notes.objection(path, is_folder=is_folder or not _leads_somewhere(entry)):
            self.skipped[path] = reason
            self._unwanted.add(path)
        elif entry.is_symlink():
            self._links.append((path, real_folder, root))
        elif not is_folder:
            self.files.append(path)
        else:
            return True
        return False

    def _follow(self, link: str, real_folder: str, root: str) -> None:
        target = os.path.realpath(link)
        try:
            is_folder = stat.S_ISDIR(Path(link).stat().st_mode)
        except OSError as error:
            if error.errno != errno.ELOOP:
                self._lose_sight(link, f"the link cannot be followed ({error.strerror})")
            return
        if nearest(target, self._unwanted):
            self.skipped[link] = "it is a link to something that was excluded or removed"
        elif not is_folder:
            self.files.append(link)
        elif target not in (self._home, *lineage(real_folder), *lineage(root)):
            self._walk(link, target, root)

    def _lose_sight(self, path: str, reason: str) -> None:
        self.unseen.add(path)
        self.skipped[path] = reason


def _leads_somewhere(entry: os.DirEntry[str]) -> bool:
    """False for a broken link, which may be to a folder: no include pattern may be held against it."""
    return not entry.is_symlink() or os.path.exists(entry.path)  # noqa: PTH110 (it never raises)


def _has_entries(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False
