"""Sentence boundaries by rule: fast enough for indexing, and the same wherever relqa needs them."""

import re
from collections.abc import Iterator

from relations.words import CONJUNCTIONS, DETERMINERS, PREPOSITIONS, PRONOUNS, STOP_WORDS

Span = tuple[int, int]

MAX_SENTENCE_CHARS = 800  # longer runs are cut, which bounds the work of everything that follows

_BOUNDARY = re.compile(r"""(?:[.!?…](?:["'”’)\]]|\[\w{1,20}\]| ''){0,6}(?=\s)|[。！？]|\n)\s*""")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"\w*")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_NEVER_LAST = frozenset(
    "mr mrs ms dr prof st mt ft rev gen col capt lt sgt sen rep gov hon vs v cf e.g i.e viz".split()
)
_BEFORE_NUMBER = frozenset(
    "no nos vol p pp fig figs art sec ch para eq c ca approx est ext tel "
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_SOMETIMES_LAST = frozenset("inc ltd co corp bros jr sr etc al dept univ ave incl approx".split())
_OPEN_ENDED = (DETERMINERS | PREPOSITIONS | CONJUNCTIONS) - {"this", "these", "those"}
_OPENERS = (STOP_WORDS | PRONOUNS | {"however", "after", "since", "although", "while"}) - {"s", "t"}


def split_sentences(text: str) -> list[Span]:
    """Half-open character spans that cover all of `text` but the white space between sentences."""
    cased = not text.islower()
    spans: list[Span] = []
    start = 0
    for match in _BOUNDARY.finditer(text):
        if _ends_sentence(text, start, match, cased):
            spans.extend(_bounded(text, start, match.end()))
            start = match.end()
    spans.extend(_bounded(text, start, len(text)))
    return spans


def continues(line_end: str, following: str) -> bool:
    """Whether the wording shows that a sentence runs on from one line into the next."""
    last = line_end.rstrip().rpartition(" ")[2]
    return following[:1].islower() or last.endswith(",") or last in _OPEN_ENDED


def _ends_sentence(text: str, start: int, match: re.Match[str], cased: bool) -> bool:
    mark = match.group()
    before, following = text[max(start, match.start() - 20) : match.start()], text[match.end() : match.end() + 20]
    if mark.count("\n") > 1:
        return True
    if mark[0] == "\n":
        return not continues(before, following)
    if mark[0] != ".":
        return not (cased and following[:1].islower())
    last = _LAST_WORD.search(before).group()  # type: ignore[union-attr]
    word = last.lower()
    if word in _NEVER_LAST or (word in _BEFORE_NUMBER and following[:1].isdigit()):
        return False
    if last.isdigit() and len(last) < 3 and match.start() - start == len(last):  # the number of a list item
        return False
    if word in _SOMETIMES_LAST or _INITIALS.fullmatch(last):
        opener = _NEXT_WORD.match(following).group()  # type: ignore[union-attr]
        return "\n" in mark or (opener.istitle() and opener.lower() in _OPENERS and following[1:2] != ".")
    return not (cased and following[:1].islower() and (len(last) < 4 or len(mark.rstrip()) > 1))


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """The span without its outer white space, in pieces of at most `MAX_SENTENCE_CHARS`."""
    while start < end:
        stop = end
        if end - start > MAX_SENTENCE_CHARS:
            limit = start + MAX_SENTENCE_CHARS
            cuts = (text.rfind(mark, start + MAX_SENTENCE_CHARS // 2, limit) for mark in ("; ", ", ", " "))
            stop = next((cut + 1 for cut in cuts if cut >= 0), limit)
        piece = text[start:stop]
        if stripped := piece.strip():
            first = stop - len(piece.lstrip())
            yield first, first + len(stripped)
        start = stop
