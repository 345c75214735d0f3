"""Where built models live: on disk in the user's cache, and in memory once a process."""

import functools
import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs

from relations.errors import ModelError

T = TypeVar("T")


def cache_folder() -> Path:
    return Path(os.environ.get("RELQA_CACHE") or platformdirs.user_cache_dir("relqa")).expanduser()


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills on first use.

    The folder gets its name only when it is whole, so an interrupted build is simply started again.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    partial = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                try:
                    build(partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"Cannot write models to {folder.parent} ({error.strerror}): set RELQA_CACHE to a folder with free space."
        ) from error
    return folder


def damaged(folder: Path) -> ModelError:
    return ModelError(f"The model in {folder} is damaged: delete that folder and relqa will build it again.")


def load_once(load: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, but threads that arrive together share one load."""
    cached, lock = functools.cache(load), threading.Lock()

    @functools.wraps(load)
    def locked() -> T:
        with lock:
            return cached()

    return locked
