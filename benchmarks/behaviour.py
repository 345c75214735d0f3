"""The behavioural templates kept out of all training and tuning. For that work, use `qa.behaviour.development`."""

from pathlib import Path

from qa.behaviour.templates import load_suite
from qa.squad import Example

TEMPLATES = Path(__file__).with_suffix(".txt")


def examples(count: int, seed: int = 0) -> list[Example]:
    """Items spread evenly over the templates. `title` names the template and `record["kind"]` its phenomenon."""
    return load_suite(TEMPLATES).examples(count, seed)
