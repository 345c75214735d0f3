"""The rule aligner: each chunk joins at most one other, by the first rule that applies. It has no trained part."""

from collections.abc import Sequence
from typing import NamedTuple

from relations.alignment.comparison import SentencePair
from relations.alignment.phrases import Chunked
from relations.alignment.records import Alignment, Chunk, Link
from relations.alignment.rule_chunker import chunk_by_rules
from relations.alignment.rules import EQUAL, RELATED, RULES, first_rule
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.syntax import Parse


class Match(NamedTuple):
    """A link whose sides are the numbers of chunks."""

    left: tuple[int, ...]
    right: tuple[int, ...]
    label: str
    score: int
    rule: str


def align_by_rules(left: Parse, right: Parse, *, lists: WordLists = NO_LISTS) -> Alignment:
    pair = SentencePair((left, right), (chunk_by_rules(left), chunk_by_rules(right)), lists)
    return as_alignment(pair, match_by_rules(pair))


def match_by_rules(pair: SentencePair) -> list[Match]:
    """Where a rule fits several pairs, the most similar goes first, then the nearest in place."""
    height, width = len(pair.left.phrases), len(pair.right.phrases)
    candidates = [
        (found[0], -round(chunks.similarity, 3), abs(i / height - j / width), i, j, found[1])
        for i, j, chunks in pair.candidates(RELATED)
        if (found := first_rule(chunks))
    ]
    matches: list[Match] = []
    rows, columns = set(), set()
    for place, _, _, i, j, score in sorted(candidates):
        if i not in rows and j not in columns:
            matches.append(Match((i,), (j,), RULES[place].label, score, RULES[place].name))
            rows.add(i)
            columns.add(j)
    close = [(i, j) for _, unlikeness, _, i, j, _ in candidates if -unlikeness >= EQUAL]
    matches += [Match((i,), (), "ALIC", 0, "partner taken") for i in {i for i, _ in close} - rows]
    return matches + [Match((), (j,), "ALIC", 0, "partner taken") for j in {j for _, j in close} - columns]


def as_alignment(pair: SentencePair, matches: Sequence[Match]) -> Alignment:
    """The matches as links, with a NOALI link for each chunk that they leave out."""
    rows, columns = {i for match in matches for i in match.left}, {j for match in matches for j in match.right}
    everything = [
        *matches,
        *(Match((i,), (), *_unaligned(pair.left, i)) for i in range(len(pair.left.phrases)) if i not in rows),
        *(Match((), (j,), *_unaligned(pair.right, j)) for j in range(len(pair.right.phrases)) if j not in columns),
    ]
    links = [
        Link(_chunk(pair.left, left), _chunk(pair.right, right), label, score, rule)
        for left, right, label, score, rule in sorted(
            everything, key=lambda match: (not match.left, match.left, match.right)
        )
    ]
    return Alignment(pair.left.parse.text, pair.right.parse.text, links)


def _unaligned(side: Chunked, number: int) -> tuple[str, int, str]:
    return "NOALI", 0, "left over" if side.phrases[number].words else "punctuation"


def _chunk(side: Chunked, numbers: Sequence[int]) -> Chunk | None:
    return Chunk.of(side.parse.text, (side.phrases[number].span for number in numbers)) if numbers else None
