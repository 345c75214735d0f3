"""Work that goes on when Streamlit cuts a run of the page short, as it does on every click."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from qa.pipeline import warm_up
from relations.models.cache import load_once

T = TypeVar("T")


def start(work: Callable[[], T], after: "Future[Any] | None" = None) -> "Future[T]":
    """Unlike an executor's, the thread does not hold up Ctrl-C. An index survives being cut off."""
    future: Future[T] = Future()

    def run() -> None:
        wait([after] if after else [])
        try:
            future.set_result(work())
        except BaseException as error:  # raised again for whoever asks for the result
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@load_once
def models() -> "Future[None]":
    """Done when the models are warm. If they cannot be loaded, each question tries again and gives the reason."""
    return start(warm_up)
