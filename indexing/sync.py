"""Brings a store in line with files and folders on disk, and with what the user wants of them."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from indexing.extraction import same_content
from indexing.notes import Notes, Patterns, mismatch
from indexing.paths import AnyPath, absolute, lineage, missing, nearest, spellings
from indexing.pool import read_changed
from indexing.reports import Indexed, Report, Skipped, Status
from indexing.store import Store, StoredFile
from indexing.walking import Survey
from relations import InputError

Progress = Callable[[int, int], None]  # files done, files in all


def sync(
    store: Store, paths: Sequence[AnyPath], patterns: Patterns, *, home: str | None, progress: Progress | None
) -> Report:
    """Index what is new or changed under `paths`, or under all earlier ones, and forget what was deleted.

    `home` is the index's own folder.
    """
    with store.writing():
        stored, notes = store.files(), Notes(**store.notes())
        holders = {step for source in stored for step in lineage(source)}
        given, skipped = _chosen(paths, patterns, holders)
        # Noted first, so that a run with no paths can finish this one.
        notes.name(given if paths else [*notes.named] if patterns else [], patterns)
        notes.volumes |= {path: [] for path in given if path not in stored and not os.path.lexists(path)}
        roots = _with_named_inside(given, notes, home) if paths else sorted(notes.named)
        survey = Survey(roots, notes, home)
        skipped |= {path: why for path, why in survey.skipped.items() if path in holders or os.path.lexists(path)}
        _save(store, notes)

        report = Report()
        found = set(survey.files)
        report.removed = [source for source in stored if source not in found and survey.covers(source)]
        skipped |= _update(store, survey.files, stored, notes, report, progress)
        for source in report.removed:  # last, so that a file that was moved can be found all along
            store.remove(source)

        gone = [path for path in (*notes.named, *notes.removed, *notes.volumes) if not os.path.lexists(path)]
        notes.forget({path for path in gone if survey.covers(path) or (path in survey.unseen and path not in holders)})
        outdated = {path for path in notes.skipped if survey.covers(path) or path in survey.unseen}
        notes.skipped = {path: why for path, why in notes.skipped.items() if path not in outdated} | skipped
        notes.refused = {path: refusal for path, refusal in notes.refused.items() if path in notes.skipped}
        _save(store, notes)
    report.removed.sort()
    report.skipped = [Skipped(*item) for item in sorted(skipped.items())]
    return report


def remove(store: Store, paths: Sequence[AnyPath]) -> Report:
    """Forget files and folders, and keep them out until they are named again."""
    with store.writing():
        stored, notes = store.files(), Notes(**store.notes())
        known = {step for path in (*stored, *notes.skipped, *notes.named) for step in lineage(path)}
        targets: set[str] = set()
        for path in paths:
            if not (names := known.intersection(spellings(path))):
                raise _not_indexed(path)
            targets |= names
        notes.forget(targets)
        notes.removed |= {path: True for path in sorted(targets) if os.path.lexists(path) or nearest(path, notes.named)}
        _save(store, notes)
        removed = sorted(source for source in stored if nearest(source, targets))
        for source in removed:
            store.remove(source)
    return Report(removed=removed)


def status(store: Store) -> Status:
    notes = Notes(**store.notes())
    return Status(
        [Indexed(path, file.passages) for path, file in sorted(store.files().items())],
        [Skipped(*item) for item in sorted(notes.skipped.items())],
    )


def scope(store: Store, paths: Sequence[AnyPath]) -> list[str]:
    """Paths as a store takes them for `within`. Each must hold something that is indexed."""
    names = [sorted(set(spellings(path))) for path in paths]
    for path, within in zip(paths, names, strict=True):
        if not store.passages(1, within=within):
            raise _not_indexed(path)
    return [name for within in names for name in within]


def _not_indexed(path: AnyPath) -> InputError:
    return InputError(
        f"Nothing is indexed at {os.fspath(path)!r}: give a path that `relqa status` lists, or its folder."
    )


def _chosen(paths: Sequence[AnyPath], patterns: Patterns, holders: set[str]) -> tuple[list[str], dict[str, str]]:
    """The paths to index, and reasons for any that the patterns rule out, as they may when a shell expands `*`."""
    chosen, skipped = [], {}
    for typed in paths:
        path = absolute(typed)
        if path not in holders and not os.path.exists(path):  # noqa: PTH110 (it never raises)
            raise missing(typed)
        is_folder = os.path.isdir(path)  # noqa: PTH112
        reason = mismatch(path, str(Path(path).parent), patterns, exclude_only=is_folder or not os.path.lexists(path))
        if reason and not (is_folder and len(paths) == 1):
            skipped[path] = reason
        else:
            chosen.append(path)
    return chosen, skipped


def _with_named_inside(given: list[str], notes: Notes, home: str | None) -> list[str]:
    """With the paths below them that were once named, which a walk might pass over as hidden or excluded."""
    tops = set(given)
    bounds = {*given, home}
    return sorted(tops.union(path for path in notes.named if nearest(path, bounds) in tops))


def _update(
    store: Store,
    files: Sequence[str],
    stored: dict[str, StoredFile],
    notes: Notes,
    report: Report,
    progress: Progress | None,
) -> dict[str, str]:
    """Store the files that are new or changed, and give the reason for each that is left out, whole or in part."""
    skipped = {}
    known = {source: file.fingerprint for source, file in stored.items()}
    known |= {source: fingerprint for source, (fingerprint, _) in notes.refused.items()}
    with closing(read_changed(files, known)) as extracts:
        for done, (source, extract) in enumerate(extracts, 1):
            refusal = notes.refused.pop(source, None)
            if extract is None and refusal:
                notes.refused[source], skipped[source] = refusal, refusal[1]
            elif extract is None:
                report.unchanged.append(source)
                skipped[source] = stored[source].unread
            elif extract.problem:
                skipped[source] = extract.problem
                if extract.lasting:
                    notes.refused[source] = [extract.fingerprint, extract.problem]
                old = stored.get(source)
                if old and not extract.unseen and not same_content(old.fingerprint, extract.fingerprint):
                    report.removed.append(source)  # the old text is no longer what the file says
            else:
                store.put(source, extract.fingerprint, extract.passages, unread=extract.unread)
                skipped[source] = extract.unread
                (report.updated if source in stored else report.added).append(source)
            if progress:
                progress(done, len(files))
    return {source: reason for source, reason in skipped.items() if reason}


def _save(store: Store, notes: Notes) -> None:
    if (fields := asdict(notes)) != store.notes():
        store.put_notes(fields)
