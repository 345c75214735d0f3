"""How much of the processor relqa may use."""

import os


def thread_limit() -> int:
    """What RELQA_THREADS allows, or 0 if it sets no limit."""
    return int(os.environ.get("RELQA_THREADS") or 0)


def usable_cores() -> int:
    return thread_limit() or os.cpu_count() or 1
