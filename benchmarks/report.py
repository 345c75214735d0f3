"""Prints measurements as Markdown tables."""

import click
import numpy as np


def row(*cells: object, digits: int = 1) -> None:
    click.echo("| " + " | ".join(f"{c:.{digits}f}" if isinstance(c, float) else str(c) for c in cells) + " |")


def header(*names: str) -> None:
    click.echo()
    row(*names)
    row(*["---"] * len(names))


def difference(scores: np.ndarray, others: np.ndarray) -> str:
    """The mean of paired differences, with its 95% bootstrap interval."""
    gains = scores - others
    low, high = np.percentile(np.random.default_rng(0).choice(gains, (2000, len(gains))).mean(axis=1), [2.5, 97.5])
    return f"{gains.mean():+.1f} ({low:+.1f} to {high:+.1f})"
