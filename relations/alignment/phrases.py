"""A chunked sentence as the rules see it: each chunk's content words, numbers, names, places and times."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from relations.lexicon.chains import category
from relations.lexicon.lists import WordLists, bare_spelling
from relations.logic.values import UNITS, values
from relations.sentences import Span
from relations.syntax import Parse, Token
from relations.words import MODALS, STOP_WORDS

NEGATIONS = frozenset("not n't n’t no never without cannot neither nor".split())

_LETTERS = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "ar", "ADV": "ar", "PROPN": "p"}
_FUNCTION = ("ADP", "SCONJ", "CCONJ", "PART", "DET")
_DIRECTIONS = frozenset("up down over under before after inside outside above below off".split())
_KINDS = {"GPE": "place", "LOC": "place", "FAC": "place", "DATE": "time", "TIME": "time"}
_BRACKETS = ("-LRB-", "-RRB-")  # as treebanks write them
_LONGEST = 7  # words in an entry of a word list


class Word(NamedTuple):
    text: str  # lower case
    lemma: str  # for a number, its value; for a phrase of the user's lists, all its words
    pos: str  # as in `relations.lexicon.chains`, or "#" for a number
    kind: str  # "place", "time" or ""


@dataclass(frozen=True, slots=True)
class Phrase:
    span: Span
    tokens: tuple[Token, ...]
    spelling: tuple[str, ...]  # in lower case, without punctuation
    words: Sequence[int]  # its content words, in `Chunked.words`; its function words if it has no others
    marks: frozenset[str]  # any of: number place time conjunction negation function listed


class Chunked(NamedTuple):
    parse: Parse
    words: list[Word]
    phrases: list[Phrase]


Entries = Mapping[int, tuple[int, str]]  # by its first token, an entry's end and its spelling


def listed_entries(left: Parse, right: Parse, lists: WordLists) -> tuple[Entries, Entries]:
    """The runs of tokens in each sentence that the user's lists relate to a run in the other."""
    tables = [table for table in (lists.synonyms, lists.antonyms, lists.hypernyms) if table]
    if not tables:
        return {}, {}
    runs = [list(_runs(left)), list(_runs(right))]
    spellings = [{spelling for _, _, spelling in side} for side in runs]
    related = {
        entry
        for own, others in (spellings, spellings[::-1])
        for spelling in own
        for table in tables
        for other in map(bare_spelling, table.get(spelling, ()))
        if other in others
        for entry in (spelling, other)
    }
    first, second = ({start: (end, entry) for start, end, entry in side if entry in related} for side in runs)
    return first, second


def _runs(parse: Parse) -> Iterator[tuple[int, int, str]]:
    """Each run of words, the shorter first, as written and with its last word's lemma."""
    words = [token for token in parse.tokens if token.pos != "PUNCT" and token.text != "-"]
    for start, first in enumerate(words):
        opening = ""
        for last in words[start : start + _LONGEST]:
            written = opening + bare_spelling(last.text.lower())
            yield first.index, last.index + 1, opening + last.lemma
            yield first.index, last.index + 1, written
            opening = f"{written} "


def describe(parse: Parse, spans: Sequence[Span], entries: Entries, stop_words: frozenset[str]) -> Chunked:
    """`spans` are the chunks, in order. Chunks that an entry runs across become one, and the entry one word."""
    starts = [start for start, _ in spans]
    groups: list[list[Token]] = []
    owner, entry_end = -1, 0
    for token in parse.tokens:
        chunk = bisect_right(starts, token.start_char)
        if chunk != owner and token.index >= entry_end:
            groups.append([])
        groups[-1].append(token)
        owner, entry_end = chunk, max(entry_end, entries.get(token.index, (0,))[0])
    special = _values(parse)
    for start, (end, entry) in sorted(entries.items(), reverse=True):
        special |= dict.fromkeys(range(start, end)) | {start: Word(entry, entry, "n", "")}
    words: list[Word] = []
    phrases = []
    for tokens in groups:
        written = [t for t in tokens if t.text in UNITS or (t.text not in _BRACKETS and any(map(str.isalnum, t.text)))]
        spelling = tuple(token.text.lower().replace(".", "") for token in written)
        kept = (t for t in written if t.index in special or _is_content(t, stop_words) or _is_label(t, written))
        found = (special[token.index] if token.index in special else _word(token) for token in kept)
        content = [word for word in found if word]
        marks = {word.kind for word in content} | {"number" for word in content if word.pos == "#"}
        marks |= {"conjunction" for word in spelling[1:] if word in ("and", "or")}
        marks |= {"negation" for word in spelling if word in NEGATIONS} | {"" if content else "function"}
        marks |= {"listed" for t in tokens if t.index in entries or {t.lemma, t.text.lower()} & stop_words}
        first = len(words)
        words += content or map(_word, written)
        span = (tokens[0].start_char, tokens[-1].end_char)
        phrases.append(Phrase(span, tuple(tokens), spelling, range(first, len(words)), frozenset(marks - {""})))
    return Chunked(parse, words, phrases)


def united(phrases: Sequence[Phrase]) -> Phrase:
    """Several chunks of a sentence, in order, as one."""
    content = [phrase for phrase in phrases if "function" not in phrase.marks] or phrases
    return Phrase(
        (phrases[0].span[0], phrases[-1].span[1]),
        tuple(token for phrase in phrases for token in phrase.tokens),
        tuple(word for phrase in phrases for word in phrase.spelling),
        [word for phrase in content for word in phrase.words],
        frozenset().union(*(phrase.marks for phrase in content)),
    )


def _values(parse: Parse) -> dict[int, Word | None]:
    """A word for each number or date, on its first token, and None on its other tokens."""
    found: dict[int, Word | None] = {}
    for start, end, concepts, _ in values(parse):
        name = " ".join(sorted(name for name, _ in concepts))
        is_time = any(sort in ("year", "month", "weekday") for _, sort in concepts)
        found |= dict.fromkeys(range(start, end))
        found[start] = Word(name, name, "n" if is_time else "#", "time" if is_time else "")
    return found


def _is_content(token: Token, stop_words: frozenset[str]) -> bool:
    text = token.text.lower()
    if text in stop_words or token.lemma in stop_words or text in NEGATIONS:
        return False
    if text in _DIRECTIONS or (token.text.isupper() and token.pos == "PROPN"):  # "US", "WHO", "vitamin A"
        return True
    return not (text in STOP_WORDS or token.pos in _FUNCTION or token.lemma == "be" or token.tag == "MD")


def _is_label(token: Token, chunk: Sequence[Token]) -> bool:
    """Whether it is the letter in "vitamin A", which is not the article."""
    return token.text.lower() == "a" and (token is chunk[-1] or chunk[chunk.index(token) + 1].pos == "CCONJ")


def _word(token: Token) -> Word:
    text = UNITS.get(token.text, token.text.lower().replace(".", ""))
    lemma = text if token.text in UNITS or text in MODALS else token.lemma.replace(".", "")
    pos = _LETTERS.get(token.pos, "ar" if text in _DIRECTIONS else "n")
    if pos == "p" and not token.entity and not category(lemma, "p"):  # a common word in a Title or a headline
        pos = "nv"
    return Word(text, lemma, pos, _KINDS.get(token.entity, ""))
