"""A sentence with its tags and tree, as a treebank or the parser gives it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tree:
    """Each field has an item for each word."""

    words: Sequence[str]
    pos: Sequence[str]  # Universal Dependencies part of speech
    tags: Sequence[str]  # the treebank's own part of speech
    heads: Sequence[int]  # counted from 1, with 0 for the root
    labels: Sequence[str]


def projective(heads: Sequence[int]) -> list[int]:
    """A tree near to the given one that the decoder can build: with one root, and no arcs that cross.

    Further roots go under the first. Then the shortest arc that spans a word which its head does not dominate moves up
    to the head's head, until there is none (Nivre and Nilsson 2005).
    """
    top = list(heads).index(0) + 1
    lifted = [0, *(head or (word != top) * top for word, head in enumerate(heads, 1))]
    while True:
        above: list[set[int]] = [{word} for word in range(len(lifted))]
        for word in range(1, len(lifted)):
            head = word
            while head := lifted[head]:
                above[word].add(head)
        crossing = [
            (abs(head - word), word)
            for word, head in enumerate(lifted)
            if head and any(head not in above[inner] for inner in range(min(head, word) + 1, max(head, word)))
        ]
        if not crossing:
            return lifted[1:]
        _, word = min(crossing)
        lifted[word] = lifted[lifted[word]]


def word_in_cycle(heads: Sequence[int]) -> int | None:
    """A word, counted from 1, that is its own ancestor."""
    reached_from = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        word = start
        while not reached_from[word]:
            reached_from[word], word = start, heads[word - 1]
        if reached_from[word] == start:
            return word
    return None
