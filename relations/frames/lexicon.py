"""FrameNet's inventory: frames with their elements, and the lexical units that evoke them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

PARTICLE_REACH = 5  # words, as in "pick the old man up"


class Words(NamedTuple):
    """A sentence as the frame models see it. FrameNet's own tags and a parse both give this much."""

    texts: Sequence[str]  # lower case
    tags: Sequence[str]  # Penn Treebank


class Target(NamedTuple):
    """The word that evokes a frame: the verb of "give up", or the last word of "practical joke"."""

    word: int
    lemma: str
    pos: str  # as FrameNet writes it: v, n, a, adv, prep and so on


class Match(NamedTuple):
    frame: str
    unit: str  # its words, such as "give up"
    fit: str  # "alone" for a single word; else "adjacent" or "apart"


@dataclass(frozen=True, slots=True)
class Lexicon:
    # Frame, then element, then the element's type ("Core", "Peripheral", ...) followed by its ancestors.
    elements: dict[str, dict[str, list[str]]]
    units: dict[str, list[tuple[str, str]]]  # frame and unit, by `unit_key`
    literal_particles: list[str]  # "climb.v up": seen with the frame of the bare verb

    def matches(self, words: Words, target: Target) -> list[Match]:
        """The target's lexical units whose other words, if they have any, are in the sentence too."""
        found, at = [], target.word
        for frame, unit in self.units.get(unit_key(target.lemma, target.pos), ()):
            parts = unit.split()
            others = parts[1:] if target.pos == "v" else parts[:-1]
            start = at + 1 if target.pos == "v" else at - len(others)
            if not others:
                found.append(Match(frame, unit, "alone"))
            elif start >= 0 and list(words.texts[start : start + len(others)]) == others:
                found.append(Match(frame, unit, "adjacent"))
            elif target.pos == "v" and len(others) == 1 and others[0] == particle(words, at, ("RP", "RB", "IN")):
                found.append(Match(frame, unit, "apart"))
        return found

    def is_core(self, frame: str, element: str) -> bool:
        return self.elements[frame][element][0].startswith("Core")


def unit_key(lemma: str, pos: str) -> str:
    """One key for the British and the American spelling."""
    lemma = re.sub(r"(?<=\w\w[iy])s(?=e$|ation$)", "z", lemma)
    return re.sub(r"(?<=\w\w)our$", "or", lemma) + f".{pos}"


def particle(words: Words, verb: int, tags: Sequence[str] = ("RP",)) -> str:
    """The first word with one of the tags that follows the verb or its short object, or the empty string."""
    for word in range(verb + 1, min(verb + 1 + PARTICLE_REACH, len(words.tags))):
        if words.tags[word] in tags:
            return words.texts[word]
        if not words.tags[word].startswith(("NN", "PRP", "DT", "JJ", "CD", "POS")):
            break
    return ""
