"""The count-based element classifiers of Arora's talk "Shallow Semantics with Shallow Syntax": our baselines.

Each picks the role with the highest P(role | frame) times P(word | role), for a phrase's first word and its head.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from relations.frames.corpus import Corpus, Element, Sentence, ancestors
from relations.frames.features import Span


class Phrase(NamedTuple):
    frame: str
    role: str
    before: bool  # the target
    first: str
    head: str


@dataclass(frozen=True, slots=True)
class Method:
    words: tuple[Literal["first", "head"], ...] = ()
    position: bool = False
    # What a word is conditioned on. "name": the role's name, across frames. "hierarchy": frame and role, where a
    # phrase also counts for the roles that its own inherits from. "relations": the same along all frame relations,
    # interpolated with the estimates for the role's ancestors and its name.
    sharing: Literal["name", "hierarchy", "relations"] = "name"


def first_noun(sentence: Sentence, span: Span) -> str:
    """The talk's head word, which some phrases lack."""
    words = sentence.words
    return next((words.texts[word] for word in range(*span) if words.tags[word].startswith("NN")), "")


def phrases(sentences: Iterable[Sentence], head: Callable[[Sentence, Span], str] = first_noun) -> list[Phrase]:
    return [
        Phrase(instance.frame, role, end <= instance.target.word, own.words.texts[start], head(own, (start, end)))
        for own in sentences
        for instance in own.instances
        for role, start, end in instance.elements
    ]


class WordCounts:
    def __init__(self, observations: Iterable[tuple[str, Iterable[Hashable]]]) -> None:
        """Each observation is a word and the conditions that it counts for; None is no condition."""
        self._counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
        for word, conditions in observations:
            for condition in (None, *conditions):
                self._counts[condition][word] += 1
        self._totals = {condition: counts.total() for condition, counts in self._counts.items()}

    def overall(self, word: str) -> float:
        return (self._counts[None][word] + 1) / (self._totals[None] + len(self._counts[None]) + 1)

    def given(self, word: str, condition: Hashable, fallback: float, smoothing: float) -> float:
        """Witten-Bell: the more distinct words a condition has, the more weight goes to the fallback."""
        if condition not in self._totals:
            return fallback
        counts = self._counts[condition]
        weight = smoothing * len(counts)
        return (counts.get(word, 0) + weight * fallback) / (self._totals[condition] + weight)


class CountingClassifier:
    def __init__(self, corpus: Corpus, train: Sequence[Phrase], method: Method) -> None:
        self._method, self._types = method, corpus.types
        parents = corpus.parents() if method.sharing == "relations" else corpus.parents(["Inheritance"])
        self._roles: dict[tuple[str, bool | None], Counter[str]] = defaultdict(Counter)
        for phrase in train:
            self._roles[phrase.frame, None][phrase.role] += 1
            self._roles[phrase.frame, phrase.before][phrase.role] += 1
        self._above = {
            (frame, role): [] if method.sharing == "name" else ancestors(parents, (frame, role))
            for frame, roles in corpus.types.items()
            for role in roles
        }
        self._words = {
            kind: WordCounts((getattr(p, kind), (p.role, p[:2], *self._above[p[:2]])) for p in train)
            for kind in method.words
        }

    def predict(self, phrase: Phrase, smoothing: float) -> str:
        in_frame = self._roles[phrase.frame, None] or Counter(list(self._types[phrase.frame]))
        on_side, total = self._roles[phrase.frame, phrase.before], in_frame.total()

        def score(role: str) -> float:
            value = in_frame[role] / total + (on_side[role] if self._method.position else 0)
            for kind, counts in self._words.items():
                value *= self._likelihood(counts, getattr(phrase, kind), (phrase.frame, role), smoothing)
            return value

        return max(in_frame, key=score)

    def _likelihood(self, counts: WordCounts, word: str, element: Element, smoothing: float) -> float:
        fallback = counts.overall(word)
        if self._method.sharing == "name":
            return counts.given(word, element[1], fallback, smoothing)
        if self._method.sharing == "relations":
            related = (element[1], *self._above[element][:2])
            fallback = sum(counts.given(word, other, fallback, smoothing) for other in related) / len(related)
        return counts.given(word, element, fallback, smoothing)
