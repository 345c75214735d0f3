"""Chunks by rule: base phrases read off the parse, then the paper's three merges."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from relations.logic.values import values
from relations.sentences import Span
from relations.syntax import Parse, Token

_PREMODIFIERS = ("det", "amod", "compound", "nummod")
_VERB_HELPERS = ("aux", "auxpass", "neg")
_KINDS = {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "P", "SCONJ": "SBAR", "CCONJ": "CC"}
_NOUNS = ("NOUN", "PROPN")
_BREAKS = frozenset(":;")
_IN_PREPOSITION = {("in", "front", "of"), ("on", "top", "of"), ("in", "spite", "of"), ("on", "behalf", "of")}
_BEFORE_PREPOSITION = frozenset("next close due according prior because instead ahead such".split())


class Base(NamedTuple):
    """A phrase of the tokens from `start` to `end`."""

    kind: str
    start: int
    end: int


def chunk_by_rules(parse: Parse) -> list[Span]:
    """The character spans of chunks that cover every token."""
    tokens = parse.tokens
    return [(tokens[start].start_char, tokens[end - 1].end_char) for _, start, end in merged(base_phrases(parse))]


def merged(phrases: list[Base]) -> list[Base]:
    """Applies NP + CC + NP → NP, PP + NP → PP and VP + PRT → VP. A preposition with no object yet has the kind "P"."""
    done: list[Base] = []
    for kind, start, end in phrases:
        last = [phrase.kind for phrase in done[-2:]]
        if kind == "NP" and last in (["NP", "CC"], ["PP", "CC"]):
            del done[-1]
            kind, start, _ = done.pop()
        elif kind in ("NP", "P") and last[-1:] == ["P"]:
            kind, start = "PP" if kind == "NP" else "P", done.pop().start
        elif kind == "PRT" and last[-1:] == ["VP"]:
            kind, start, _ = done.pop()
        done.append(Base(kind, start, end))
    return done


def base_phrases(parse: Parse) -> list[Base]:
    tokens = parse.tokens
    inside = {word for first, last in _ties(parse) for word in range(first + 1, last + 1)}
    starts = [t.index for t in tokens if t.index not in inside or _BREAKS & {t.text, tokens[t.index - 1].text}]
    return [Base(_kind(parse, tokens[start:end]), start, end) for start, end in pairwise([*starts, len(tokens)])]


def unbreakable(parse: Parse) -> Iterator[tuple[int, int]]:
    """The first and last token of each number, date and hyphenated word."""
    yield from ((value.start, value.end - 1) for value in values(parse))
    for before, mark, after in zip(parse.tokens, parse.tokens[1:], parse.tokens[2:], strict=False):
        if mark.text in "-/" and before.end_char + 1 == after.start_char:
            yield before.index, after.index


def _ties(parse: Parse) -> Iterator[tuple[int, int]]:
    """Pairs of words that lie in one base phrase, with all that is between them."""
    tokens = parse.tokens
    words = [token.text.lower() for token in tokens]
    yield from unbreakable(parse)
    for token in tokens:
        at, head = token.index, parse.parent(token)
        if head and at < head.index and _leans_on(parse, token, head):
            yield at, head.index
        if at == 0:
            continue
        before = tokens[at - 1]
        if (head is before and token.dep == "nummod") or (before.pos == "AUX" and token.lemma == "not"):
            yield at - 1, at  # "terminal 1", "is not"
        if before.text in "$€£" or token.text == "%" or _is_compound(before, token):
            yield at - 1, at
        if tuple(words[at - 1 : at + 2]) in _IN_PREPOSITION:
            yield at - 1, at + 1
        if words[at - 1] in _BEFORE_PREPOSITION and words[at] in ("to", "of", "as"):
            yield at - 1, at


def _is_compound(first: Token, second: Token) -> bool:
    """Two nouns in a row are one phrase, unless they are two objects, the second is a time, or it starts a clause."""
    if first.pos not in _NOUNS or second.pos not in _NOUNS or first.dep == "iobj":
        return False
    is_time = second.entity in ("DATE", "TIME") and first.entity != second.entity
    return not is_time and not (second.dep in ("nsubj", "nsubjpass") and first.dep in ("obj", "obl", "nmod"))


def _leans_on(parse: Parse, token: Token, head: Token) -> bool:
    between = parse.tokens[token.index + 1 : head.index]
    if token.dep in _VERB_HELPERS:  # but not around the subject of a question
        return all(other.pos in ("AUX", "ADV", "PART") for other in between)
    if token.dep == "advmod":
        return not between and head.pos in ("ADJ", "ADV", "NUM")
    is_modifier = token.dep in _PREMODIFIERS or (token.dep == "poss" and token.pos == "PRON")
    return is_modifier and all(other.tag != "POS" for other in between)


def _kind(parse: Parse, tokens: tuple[Token, ...]) -> str:
    last = tokens[-1]
    if last.dep == "prt":
        return "PRT"
    if last.tag == "POS" or last.pos == "ADP" or last.dep == "case":
        return "P"
    if last.pos == "PUNCT" and len(tokens) == 1:
        return "O"
    if last.pos == "CCONJ":  # one that joins clauses must not join the nouns on either side of it
        head = parse.parent(last)
        return "CC" if head and head.pos not in ("VERB", "AUX") else "O"
    head = parse.head_among(tokens) if len(tokens) > 1 else last
    return "NP" if head.dep in ("obl", "nmod", "obj", "nsubj") and head.pos != "VERB" else _KINDS.get(head.pos, "NP")
