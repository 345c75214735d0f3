"""Counts in FrameNet how often each adverb gives a manner, a degree or a time. Only training imports this.

PropBank has too few adverbs to tell "sharply" from "mainly".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from relations.frames.corpus import Sentence

_KINDS = {
    **dict.fromkeys(("Manner", "Speed", "Means"), "manner"),
    **dict.fromkeys(("Time", "Frequency", "Duration"), "time"),
    "Degree": "degree",
}
_LEVELS = 5


def adverb_usage(sentences: Iterable[Sentence]) -> dict[str, str]:
    """For each adverb, the fifths of its uses that each kind reaches: "manner:1 manner:2 time:1"."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for instance in sentence.instances:
            for name, start, end in instance.elements if instance.target.pos == "v" else ():
                if end - start <= 2 and sentence.words.tags[end - 1].startswith("RB"):
                    counts[sentence.words.texts[end - 1]][_KINDS.get(name, "other")] += 1
    return {
        word: " ".join(f"{kind}:{level}" for kind in sorted(own) for level in range(1, _level(own, kind) + 1))
        for word, own in counts.items()
        if word.isalpha()
    }


def _level(counts: Counter[str], kind: str) -> int:
    """The extra use shrinks the shares of a rare adverb."""
    return round(_LEVELS * counts[kind] / (counts.total() + 1))
