"""The phrases of a sentence that could say how a predicate's action is done."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from relations.roles.tags import Argument
from relations.syntax import Parse, Token

_MODIFIERS = frozenset("advmod obl nmod npadvmod advcl amod compound agent attr oprd acl xcomp".split())
_NEVER_MANNER = frozenset("V C-V ARG0 ARG1 MOD NEG LVB PRR C-ARG0 C-ARG1 R-ARG0 R-ARG1 R-MNR".split())
_WAYS = frozenset("way manner mean means method".split())
_SEPARATORS = frozenset((",", ".", ":", "HYPH", "NFP"))  # tags; quotes and brackets stay with their phrase
_INTRODUCERS = frozenset(("IN", "TO"))
NOUNS = frozenset(("NOUN", "PROPN", "PRON", "NUM"))


class Phrase(NamedTuple):
    start: int
    end: int
    head: Token
    construction: str = ""  # set where the wording alone shows manner; see `constructions`


def candidate_phrases(parse: Parse, predicate: int, arguments: Sequence[Argument]) -> list[Phrase]:
    """The arguments that could be manner under another label, then the modifiers as the parser has them."""
    found = [phrase_at(parse, start, end) for label, start, end in arguments if label not in _NEVER_MANNER]
    spans = {(phrase.start, phrase.end) for phrase in found}
    for head in _modifiers(parse, parse.tokens[predicate]):
        start, end = extent(parse, head)
        if head.index > predicate:
            start = max(start, predicate + 1)
        elif end > predicate:  # the predicate lies in the head's own phrase: "the way it works"
            start, end = start + (parse.tokens[start].dep == "case"), head.index + 1
        span = trimmed(parse, start, end)
        if span not in spans:
            spans.add(span)
            found.append(Phrase(*span, head))
    return [phrase for phrase in found if phrase.start < phrase.end and not phrase.start <= predicate < phrase.end]


def _modifiers(parse: Parse, predicate: Token) -> Iterator[Token]:
    """Its own, and those that the parser may have hung from a neighbour by mistake."""
    for child in parse.children(predicate):
        if child.dep in _MODIFIERS:
            yield child
        elif child.dep == "obj":
            below = parse.children(child, "nmod", "advmod", "acl")
            yield from (t for t in below if t.index > child.index and (t.dep != "acl" or t.tag == "VBG"))
    above = parse.parent(predicate)
    if above and predicate.dep in ("relcl", "acl") and above.lemma in _WAYS:
        yield above
    if above and predicate.dep in ("xcomp", "ccomp", "conj"):  # "How would you like to proceed?"
        yield from (token for token in parse.children(above, "advmod") if token.lemma == "how")
    if predicate.dep == "conj":
        shared = parse.children(parse.tokens[predicate.head], "advmod", "obl", "nmod")
        yield from (token for token in shared if token.index > predicate.index)


def extent(parse: Parse, head: Token) -> tuple[int, int]:
    """The words under a head."""
    first = last = head
    while (below := parse.children(first)) and below[0].index < first.index:
        first = below[0]
    while (below := parse.children(last)) and below[-1].index > last.index:
        last = below[-1]
    return first.index, last.index + 1


def trimmed(parse: Parse, start: int, end: int) -> tuple[int, int]:
    while start < end and parse.tokens[start].tag in _SEPARATORS:
        start += 1
    while start < end and parse.tokens[end - 1].tag in _SEPARATORS:
        end -= 1
    return start, end


def phrase_at(parse: Parse, start: int, end: int, construction: str = "") -> Phrase:
    """Its head is the first content word that hangs from outside it."""
    tops = [token for token in parse.tokens[start:end] if not start <= token.head < end]
    head = next((token for token in tops if token.dep not in ("punct", "case", "mark", "det")), tops[0])
    return Phrase(start, end, head, construction)


def introducer(parse: Parse, phrase: Phrase) -> str:
    """The prepositions or subordinators that open the phrase or its head: "with", "as if"."""
    first = parse.tokens[phrase.start]
    marks = [
        t.lemma for t in parse.children(phrase.head, "case", "mark") if phrase.start <= t.index < phrase.head.index
    ]
    return " ".join(marks) or (first.lemma if first.tag in _INTRODUCERS and first is not phrase.head else "")


def form_of(parse: Parse, phrase: Phrase) -> str:
    head = phrase.head
    if phrase.construction:
        return phrase.construction
    if head.dep in ("amod", "compound"):
        return "complex nominal"
    if head.pos in ("VERB", "AUX") and phrase.end - phrase.start > 1:
        return "clause"
    if head.pos != "ADV" and introducer(parse, phrase):
        return "prepositional phrase"
    if head.pos in NOUNS:
        return "noun phrase"
    return "adverb" if phrase.end - phrase.start == 1 else "adverbial expression"
