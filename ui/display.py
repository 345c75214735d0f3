"""Wording that the command line and the chat page share."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qa import Answer

DECLINED = "Not in these documents."


def short_path(source: str) -> str:
    """The path from the current folder if it lies below it, else in full."""
    path = Path(source)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else source


def place(answer: "Answer", name: str = "") -> str:
    """File, page and heading. The file goes by `name`, or else by its path."""
    parts = [
        name or short_path(answer.source or ""),
        f"page {answer.page}" if answer.page else "",
        answer.passage.heading,
    ]
    return ", ".join(part for part in parts if part)


def around(answer: "Answer") -> tuple[str, str, str]:
    """The answer's sentence in three parts: before the answer, the answer, and after it."""
    text = answer.passage.text
    return (
        text[answer.sentence_start_char : answer.start_char],
        answer.text,
        text[answer.end_char : answer.sentence_end_char],
    )
