"""What the page says about changes to the documents, and about work in progress."""

from collections.abc import Mapping, Sequence

from qa import Report, Skipped
from ui.chat.library import short_names
from ui.chat.markup import Html, folded, joined, quoted, tag

_SKIPPED_IN_VIEW = 5
_SKIPPED_LISTED = 1000


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def notice(*parts: str) -> Html:
    return tag("div.notice", *parts)


def problem(message: str) -> Html:
    return tag("div.notice.problem", message, role="alert")


def waiting(status: str, files: tuple[int, int] | None) -> Html:
    bar = tag("progress", value=str(files[0]), max=str(files[1])) if files else tag("progress")
    return tag("div.waiting", status, bar, role="status")


def added(report: Report, renamed: Mapping[str, str]) -> Html:
    changes = (
        (report.added, "Added {}."),
        (report.updated, "Updated {}."),
        (report.unchanged, "Already had {}."),
        (report.removed, "Dropped {} that can no longer be read."),
    )
    lines = [wording.format(counted(len(paths), "document")) for paths, wording in changes if paths]
    parts = [tag("p", " ".join(lines) or "No document could be read there.")]
    parts += [
        tag("p", f"Kept {quoted(old)} as {quoted(new)}, so that it replaces nothing.") for new, old in renamed.items()
    ]
    if report.skipped:
        title, listed = f"Skipped {counted(len(report.skipped), 'file')}", skipped_list(report.skipped)
        few = len(report.skipped) <= _SKIPPED_IN_VIEW
        parts.append(joined([tag("p", f"{title}:"), listed]) if few else folded(title, listed))
    return notice(*parts)


def skipped_list(skipped: Sequence[Skipped]) -> Html:
    listed, more = skipped[:_SKIPPED_LISTED], len(skipped) - _SKIPPED_LISTED
    names = short_names(file.path for file in listed)
    items = [tag("li", tag("b", names[file.path]), f": {file.reason}.") for file in listed]
    return tag("ul.skipped", *items, tag("li", f"And {more:,} more.") if more > 0 else "")
