"""A picture of a PDF's page with the answer marked."""

import base64
import threading
from typing import NamedTuple

from indexing.worker import Worker
from qa import Answer
from ui.chat.marking import draw

_SECONDS = 10

# PDFium is not thread-safe, and a bad page could hang or crash it: it gets a process, and one request at a time.
_worker, _lock = Worker(), threading.Lock()


class Picture(NamedTuple):
    url: str  # holds the image itself, so nothing is served or fetched
    depth: float  # how far down the page the mark is, from 0 to 1


def page_picture(answer: Answer) -> Picture | None:
    """None if the source is no PDF, or has gone or changed so that the page no longer has the answer."""
    if not (answer.page and answer.source and answer.source.lower().endswith(".pdf")):
        return None
    text, breaks = answer.passage.text, [start for start, _ in answer.passage.pages]
    start = max(place for place in breaks if place <= answer.start_char)
    end = min((place for place in breaks if place > answer.start_char), default=len(text))
    words = text[start : answer.start_char], answer.text[: end - answer.start_char], text[answer.end_char : end]
    try:
        with _lock:
            drawn = _worker.call(draw, answer.source, answer.page, *words, seconds=_SECONDS)
    except (ChildProcessError, TimeoutError):
        return None
    return Picture(f"data:image/jpeg;base64,{base64.b64encode(drawn[0]).decode()}", drawn[1]) if drawn else None
