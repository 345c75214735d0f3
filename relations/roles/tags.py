"""Role labels, and the begin/inside tags that spell their spans out word by word."""

from collections.abc import Iterable, Sequence

import numpy as np

Argument = tuple[str, int, int]  # label, first word, end word (exclusive)

CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5")
_ADJUNCTS = "ADJ ADV CAU COM CXN DIR DIS EXT GOL LOC LVB MNR MOD NEG PRD PRP PRR REC TMP".split()
# C- continues an argument that was interrupted; R- refers to one, as a relative pronoun does.
_LINKED = "C-ARG0 C-ARG1 C-ARG2 C-CXN C-V R-ARG0 R-ARG1 R-ARG2 R-LOC R-TMP R-MNR R-CAU".split()
LABELS = (*CORE, *_ADJUNCTS, *_LINKED, "V")
LEAST_SURENESS = 0.2  # of an argument's least sure word; higher trades recall for precision
TAG_COUNT = 1 + 2 * len(LABELS)  # outside, then the beginning and the inside of each label


def begin_tag(label: str) -> int:
    return 1 + 2 * LABELS.index(label)


def encode(arguments: Iterable[Argument], length: int) -> list[int]:
    """A tag for each word. The few arguments with a label outside `LABELS` are left untagged."""
    tags = [0] * length
    for label, start, end in arguments:
        if label in LABELS:
            tags[start:end] = [begin_tag(label)] + [begin_tag(label) + 1] * (end - start - 1)
    return tags


def best_tags(scores: np.ndarray) -> list[int]:
    """Viterbi over (words, tags), where an inside tag may only follow a tag of its own label."""
    greedy = scores.argmax(axis=1).tolist()
    if all(tag % 2 or not tag or before in (tag - 1, tag) for before, tag in zip([0, *greedy], greedy, strict=False)):
        return greedy
    totals = np.empty_like(scores)
    previous = np.where(np.arange(scores.shape[1]) == 0, 0, -np.inf)
    for word, row in enumerate(scores):
        totals[word] = row + previous.max()
        totals[word, 2::2] = row[2::2] + np.maximum(previous[1::2], previous[2::2])
        previous = totals[word]
    tags = [int(previous.argmax())]
    for row in totals[-2::-1]:
        tag = tags[-1]
        tags.append(int(row.argmax()) if tag % 2 or not tag else tag - int(row[tag - 1] > row[tag]))
    return tags[::-1]


def decode(tags: Sequence[int]) -> list[Argument]:
    arguments: list[Argument] = []
    for word, tag in enumerate(tags):
        if tag % 2:
            arguments.append((LABELS[tag // 2], word, word + 1))
        elif tag:
            arguments[-1] = (*arguments[-1][:2], word + 1)
    return arguments


def best_arguments(scores: np.ndarray) -> list[Argument]:
    """The arguments under log-probabilities of (words, tags), without doubtful ones or a second of one core role."""
    tags = best_tags(scores)
    own = np.exp(scores[range(len(tags)), tags])
    kept: dict[object, tuple[float, Argument]] = {}
    for argument in decode(tags):
        label, start, end = argument
        stops = 1 - np.exp(scores[end, begin_tag(label) + 1]) if end < len(tags) else 1
        sureness, key = float(min(own[start:end].min(), stops)), label if label in CORE else argument
        if (sureness > LEAST_SURENESS or label == "V") and sureness > kept.get(key, (0,))[0]:
            kept[key] = sureness, argument
    return sorted((argument for _, argument in kept.values()), key=lambda argument: argument[1])
