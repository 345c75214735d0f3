"""How the words of two sentences relate, and from that how any two of their chunks compare."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from relations.alignment.matching import best_matching
from relations.alignment.phrases import Chunked, Phrase, Word, describe, listed_entries
from relations.lexicon.chains import Meaning, Reach, consequences, meanings, opposites, strongest
from relations.lexicon.lists import NO_LISTS, Related, WordLists, bare_spelling
from relations.lexicon.vectors import word_vector
from relations.sentences import Span
from relations.syntax import Parse

Vectors = Callable[[str], np.ndarray]  # a word's vector, of length 1, or zeros

MATCHES = ("same", "synonym")
SYNONYMOUS = 0.9  # the similarity of synonyms
_LEAST_SIMILARITY = {"same": 1.0, "synonym": SYNONYMOUS, "narrower": 0.6, "broader": 0.6, "antonym": 0.0}
_BROADENING = ("hypernym", "part of", "entailment", "attribute")
_KINDS = frozenset({"time", "place", "number"})
_SURE = 0.5  # the weight of the weakest lexical chain that counts


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Phrase
    right: Phrase
    similarity: float  # of the best one-to-one matching of their words, from 0 to 1
    weakest: float  # the least similarity of two words in that matching
    related: list[tuple[Word, Word, str]]  # same, synonym, antonym, or the left word is narrower or broader
    left_over: list[Word]  # those with no equal or synonym in the other chunk
    right_over: list[Word]

    @property
    def shared(self) -> list[Word]:
        return [word for word, _, relation in self.related if relation in MATCHES]

    def has(self, relation: str) -> bool:
        return any(found == relation for _, _, found in self.related)

    def either(self, *marks: str) -> bool:
        return not (self.left.marks.isdisjoint(marks) and self.right.marks.isdisjoint(marks))

    def both(self, mark: str) -> bool:
        return mark in self.left.marks and mark in self.right.marks

    def only_one(self, mark: str) -> bool:
        return (mark in self.left.marks) != (mark in self.right.marks)

    def swapped(self) -> "Comparison":
        turned = {"narrower": "broader", "broader": "narrower"}
        related = [(b, a, turned.get(relation, relation)) for a, b, relation in self.related]
        return Comparison(
            self.right, self.left, self.similarity, self.weakest, related, self.right_over, self.left_over
        )


class SentencePair:
    """Two chunked sentences, with the relation and the similarity of every left word to every right word."""

    def __init__(
        self,
        parses: tuple[Parse, Parse],
        chunks: tuple[Sequence[Span], Sequence[Span]],
        lists: WordLists = NO_LISTS,
        vectors: Vectors = word_vector,
    ) -> None:
        entries = listed_entries(*parses, lists)
        self.left: Chunked = describe(parses[0], chunks[0], entries[0], lists.stop_words)
        self.right: Chunked = describe(parses[1], chunks[1], entries[1], lists.stop_words)
        self.relations = _relations(self.left.words, self.right.words, lists)
        self.similarities = _cosines(self.left.words, self.right.words, vectors)
        for (i, j), relation in self.relations.items():
            self.similarities[i][j] = max(self.similarities[i][j], _LEAST_SIMILARITY[relation])

    def candidates(self, least: float) -> Iterator[tuple[int, int, Comparison]]:
        """The chunks, by number, that are both times, places or numbers, or have words related or `least` similar."""
        owners = {word: j for j, phrase in enumerate(self.right.phrases) for word in phrase.words}
        near = [{owners[j] for j, value in enumerate(row) if value >= least} for row in self.similarities]
        for i, j in self.relations:
            near[i].add(owners[j])
        for i, left in enumerate(self.left.phrases):
            partners, kinds = set().union(*(near[word] for word in left.words)), left.marks & _KINDS
            for j, right in enumerate(self.right.phrases):
                if j in partners or not kinds.isdisjoint(right.marks):
                    yield i, j, self.compare(left, right)

    def compare(self, left: Phrase, right: Phrase) -> Comparison:
        own, others = self.left.words, self.right.words
        gains = [[self.similarities[i][j] for j in right.words] for i in left.words]
        best = [gains[row][column] for row, column in best_matching(gains)]
        found = [(i, j, self.relations[i, j]) for i in left.words for j in right.words if (i, j) in self.relations]
        matched = [(i, j) for i, j, relation in found if relation in MATCHES]
        rows, columns = {i for i, _ in matched}, {j for _, j in matched}
        return Comparison(
            left,
            right,
            2 * sum(best) / (len(left.words) + len(right.words)),
            min(best),
            [(own[i], others[j], relation) for i, j, relation in found],
            [own[i] for i in left.words if i not in rows],
            [others[j] for j in right.words if j not in columns],
        )


def _cosines(left: Sequence[Word], right: Sequence[Word], vectors: Vectors) -> list[list[float]]:
    if not left or not right:
        return [[] for _ in left]
    first, second = (np.array([vectors(word.text) for word in words]) for words in (left, right))
    return np.clip(first @ second.T, 0, 1).tolist()


def _relations(left: Sequence[Word], right: Sequence[Word], lists: WordLists) -> dict[tuple[int, int], str]:
    """Later evidence overrules earlier: WordNet, then the user's lists, then the words' own spelling."""
    down, up = dict(_chains(left, right, consequences)), {(i, j): k for (j, i), k in _chains(right, left, consequences)}
    found = {pair: "broader" if kind in _BROADENING else "synonym" for pair, kind in up.items()}
    for pair, kind in down.items():
        found[pair] = "narrower" if kind in _BROADENING and found.get(pair) in (None, "broader") else "synonym"
    found |= {pair: "antonym" for pair, _ in _chains(left, right, opposites)}
    found |= {(i, j): "antonym" for (j, i), _ in _chains(right, left, opposites)}
    found |= {(i, j): "broader" for j, i in _listed(right, left, lists.hypernyms)}
    for table, relation in ((lists.hypernyms, "narrower"), (lists.antonyms, "antonym"), (lists.synonyms, "synonym")):
        found |= dict.fromkeys(_listed(left, right, table), relation)
    found |= dict.fromkeys(_acronyms(left, right), "synonym") | {(i, j): "synonym" for j, i in _acronyms(right, left)}
    same = ((i, j) for i, a in enumerate(left) for j, b in enumerate(right) if a.lemma == b.lemma or a.text == b.text)
    return found | dict.fromkeys(same, "same")


def _chains(
    sources: Sequence[Word], targets: Sequence[Word], reach: Callable[[str, str], Reach]
) -> Iterator[tuple[tuple[int, int], str]]:
    wanted: dict[int, Mapping[Meaning, float]] = {
        j: meanings(word.lemma, word.pos) for j, word in enumerate(targets) if word.pos != "#"
    }
    holders = defaultdict(list)
    for j, senses in wanted.items():
        for meaning in senses:
            holders[meaning].append(j)
    for i, word in enumerate(sources):
        reached = reach(word.lemma, word.pos) if word.pos != "#" else {}
        for j in {j for meaning in reached.keys() & holders.keys() for j in holders[meaning]}:
            if (found := strongest(reached, wanted[j])) and found.weight >= _SURE:
                yield (i, j), found.kind


def _listed(sources: Sequence[Word], targets: Sequence[Word], table: Related) -> Iterator[tuple[int, int]]:
    for i, word in enumerate(sources if table else ()):
        entries = set(map(bare_spelling, table.get(word.lemma, ())))
        yield from ((i, j) for j, other in enumerate(targets) if other.lemma in entries)


def _acronyms(short: Sequence[Word], long: Sequence[Word]) -> Iterator[tuple[int, int]]:
    initials = "".join(word.text[:1] if word.pos == "p" and word.text else " " for word in long)
    for i, word in enumerate(short):
        if word.pos == "p" and len(word.text) > 1 and (start := initials.find(word.text)) >= 0:
            yield from ((i, j) for j in range(start, start + len(word.text)))
