"""Runs a function in another process, which may hang or crash without harm to this one.

`multiprocessing` would import the user's main script again, or else fork a process that has threads.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from relations import RelqaError

MAX_MEMORY_BYTES = 4 << 30  # on Linux

T = TypeVar("T")


class Worker:
    """One process, started by the first call and again after it dies. `stop` may come from another thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float) -> T:
        """What the function returns. Raises TimeoutError past `seconds`, and ChildProcessError if it dies or raises."""
        process = self._running()
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            pickle.dump((function, arguments, seconds), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            _end(process)
            raise (TimeoutError if time.monotonic() - started >= seconds else ChildProcessError)() from error

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._process:
                _end(self._process)

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._stopped:
                raise ChildProcessError
            if self._process and self._process.poll() is None:
                return self._process
            if self._process:
                _end(self._process)
            with suppress(OSError):
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],  # -P: import nothing from the current folder
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                    start_new_session=True,  # so that Ctrl-C reaches only the process that can tidy up
                )
                if self._process.stdout and self._process.stdout.readline():
                    return self._process
        raise RelqaError(f"Cannot start {sys.executable} to read files: check the installation and the free memory.")


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _serve() -> None:
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not end up among the replies
    if sys.platform == "linux":
        import resource

        if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] <= MAX_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    replies.write(b"ready\n")
    replies.flush()
    while requests.peek():
        function, arguments, seconds = pickle.load(requests)
        # This watchdog needs no interpreter lock, so it ends a hang inside C code, even if the parent was killed.
        faulthandler.dump_traceback_later(seconds, exit=True)
        result = function(*arguments)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(result, replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
