"""Runs a program under caps on memory and processor time."""

import resource
import subprocess
import sys


def run_capped(program, *arguments, megabytes=2000, seconds=60):
    """What the Python `program` prints. It fails the test if it needs more than the caps allow."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    command = [sys.executable, "-c", program, *map(str, arguments)]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
