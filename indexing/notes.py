"""What an index remembers between runs besides passages: what the user chose, and what was found."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from indexing.paths import lineage, nearest

Patterns = dict[str, list[str]]  # under "include" and "exclude"


@dataclass(slots=True)
class Notes:
    """Each field is keyed by path, and is plain JSON."""

    named: dict[str, Patterns] = field(default_factory=dict)  # given to `add`
    removed: dict[str, bool] = field(default_factory=dict)  # given to `remove`
    volumes: dict[str, list[int]] = field(default_factory=dict)  # device and inode of folders that could be unplugged
    skipped: dict[str, str] = field(default_factory=dict)  # the reason
    refused: dict[str, list[str]] = field(default_factory=dict)  # fingerprint and reason: not worth reading again

    def name(self, paths: Sequence[str], patterns: Patterns) -> None:
        """Note that the user asked for these paths. The latest wish overrules earlier ones."""
        for path in paths:
            self.named[path] = self.named.get(path, {}) | patterns
            self.removed.pop(path, None)
            self.refused.pop(path, None)
        if patterns:
            given = set(paths)
            for path in [path for path in self.named if path not in given and nearest(path, given)]:
                if any(self.objection(step, is_folder=Path(step).is_dir()) for step in lineage(path)):
                    del self.named[path]

    def forget(self, paths: Container[str]) -> None:
        """Drop every note about these paths and what lies below them."""
        for notes in (self.named, self.removed, self.volumes, self.skipped, self.refused):
            for path in [path for path in notes if nearest(path, paths)]:
                del notes[path]

    def objection(self, path: str, *, is_folder: bool) -> str | None:
        """Why the user does not want something that was found in a folder."""
        if path in self.removed:
            return "it was removed from the index; index it by name to bring it back"
        include_decided = is_folder
        for root in lineage(path):
            if root != path and (patterns := self.named.get(root)):
                if reason := mismatch(path, root, patterns, exclude_only=include_decided):
                    return reason
                include_decided |= bool(patterns.get("include"))  # the nearest folder's list is the one that counts
        return None


def mismatch(path: str, root: str, patterns: Patterns, *, exclude_only: bool) -> str | None:
    """Why the patterns that were given with the folder `root` leave out a path below it."""
    for pattern in patterns.get("exclude", ()):
        if _matches(path, root, pattern):
            return f"it matches the exclude pattern {pattern}"
    if (include := patterns.get("include")) and not exclude_only:
        steps = [step for step in lineage(path) if len(step) > len(root)]
        if not any(_matches(step, root, pattern) for step in steps for pattern in include):
            return f"it matches no include pattern ({', '.join(include)})"
    return None


def _matches(path: str, root: str, pattern: str) -> bool:
    """In any letter case: the name, or for a pattern with a slash, the whole path or an end of it from `root` down."""
    parts = Path(path.lower()).parts
    pattern = Path(pattern.lower()).as_posix()
    if "/" not in pattern:
        texts = [parts[-1]]
    elif Path(pattern).is_absolute():
        texts = [Path(*parts).as_posix()]
    else:
        texts = ["/".join(parts[start:]) for start in range(len(Path(root).parts) - 1, len(parts))]
    return any(
        text == pattern or fnmatchcase(text, pattern) or fnmatchcase(text, pattern.replace("**/", "")) for text in texts
    )
