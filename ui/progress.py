"""Progress bars for work that goes through named stages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm


@contextmanager
def stage_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function of (stage, done, in all). Where standard error is no terminal, each stage prints one line."""
    bars: dict[str, tqdm] = {}

    def progress(stage: str, done: int, total: int) -> None:
        if stage not in bars:
            close()
            layout = "{desc:18}{percentage:4.0f}%|{bar}| {elapsed}<{remaining}" if total else "{desc:18}{n:,} words"
            bars[stage] = tqdm(desc=stage, total=total or None, initial=done, bar_format=layout, disable=None)
            if bars[stage].disable:
                click.echo(f"{stage}: done in an earlier run" if done == total > 0 else stage, err=True)
        bars[stage].update(done - bars[stage].n)

    def close() -> None:
        for bar in bars.values():
            bar.close()

    try:
        yield progress
    finally:
        close()
