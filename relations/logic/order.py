"""Comparisons, as `GREATER(scale, x)` and `LESSER(scale, y)`, and the words that put events in order."""

from collections.abc import Iterator
from typing import NamedTuple

from relations.logic.clauses import NOMINAL, clause_of, first_conjunct, is_copula, is_verb, predication, subjects
from relations.logic.polarity import is_formerly
from relations.syntax import Parse, Token

_UP, _DOWN = ("more", "most"), ("less", "least", "fewer", "fewest")
AMOUNTS = (*_UP, *_DOWN)
_DEGREES = {
    word: degree
    for degree, words in {
        0.9: "extremely incredibly exceptionally utterly completely totally enormously immensely extraordinarily",
        0.8: "terribly heavily badly severely awfully intensely remarkably deeply highly",
        0.75: "very really super particularly especially truly strongly greatly so",
        0.6: "quite",
        -0.6: "fairly moderately rather reasonably",
        -0.75: "somewhat mildly partly little bit",
        -0.9: "slightly barely faintly marginally",
    }.items()
    for word in words.split()
}
_EARLY = frozenset("first earlier earliest sooner soonest beforehand before".split())
_LATE = frozenset("last later latest afterwards afterward subsequently then next second after finally".split())


class Comparison(NamedTuple):
    scale: Token
    holders: list[Token]
    standards: list[Token]  # what follows "than"
    degree: float  # 1 or -1 for a comparative or superlative; in between for a word such as "very"


def comparisons(parse: Parse) -> Iterator[Comparison]:
    for token in parse.tokens:
        if token.pos not in ("ADJ", "ADV", "VERB", "NOUN") or order_word(parse, token) or is_degree_word(parse, token):
            continue
        before = parse.tokens[token.index - 1] if token.index else token
        degree = 0.0
        if is_degree_word(parse, before):
            degree = 1 if before.text.lower() in _UP else -1
        elif before.lemma in ("as", "so") and token.pos != "NOUN" and _follows_not(parse, before):
            degree = -1
        elif token.text.lower() in AMOUNTS:
            degree = 0 if _bounds_a_number(parse, token) else 1 if token.text.lower() in _UP else -1
        elif token.tag in ("JJR", "JJS", "RBR", "RBS") or (
            token.text.endswith("er") and token.lemma not in ("rather", "other") and _next(parse, token) == "than"
        ):
            degree = 0 if before.lemma == "no" or _bounds_a_number(parse, token) else 1
        elif token.pos != "NOUN" and before is not token:
            degree = _DEGREES.get(before.lemma, 0) * (before.pos != "ADJ" or token.pos != "NOUN")
        if degree:
            standards = _standards(parse, token) if abs(degree) == 1 else []
            if holders := _holders(parse, token, bool(standards)):
                yield Comparison(token, holders, standards, degree)


def is_degree_word(parse: Parse, token: Token) -> bool:
    """The "more" of "more careful", which is no concept itself."""
    if token.text.lower() not in AMOUNTS or token.index + 1 == len(parse.tokens):
        return False
    following = parse.tokens[token.index + 1]
    modifies = token.head == following.index and token.dep == "advmod"
    return modifies or (following.pos in ("ADJ", "ADV") and following.dep != "amod") or following.tag == "VBN"


def order_word(parse: Parse, token: Token) -> str:
    """ "BEFORE" for the "first" of "Ann came first", "AFTER" for "last" or "then", else the empty string."""
    word = token.text.lower()
    label = "BEFORE" if word in _EARLY else "AFTER" if word in _LATE else ""
    if not label or token.dep in ("case", "mark") or (token.dep in ("amod", "compound") and token.index < token.head):
        return ""
    return label if clause_of(parse, token) and token.dep != "root" and not is_formerly(parse, token) else ""


def ordered_event(parse: Parse, word: Token) -> Token | None:
    """The verb that an order word places in time: in "Ann was the last to arrive", not the copula."""
    verb = clause_of(parse, word)
    below = [*parse.children(word, "relcl", "acl", "xcomp"), *(parse.children(verb, "xcomp") if verb else ())]
    return below[0] if verb and is_copula(verb) and below else verb


def earlier_event(parse: Parse, word: Token, verb: Token) -> Token | None:
    """The event that a "then" or "afterwards" looks back to."""
    if word.lemma in ("last", "second") or word.text.lower() not in _LATE:
        return None
    clauses = (token for token in reversed(parse.tokens[: word.index]) if token.dep in ("root", "conj", "ccomp"))
    return next((token for token in clauses if is_verb(token) and token is not verb), None)


def _follows_not(parse: Parse, token: Token) -> bool:
    words = [word.lemma for word in parse.tokens[max(token.index - 2, 0) : token.index]]
    return words[-1:] == ["not"] or words in (["not", "nearly"], ["not", "quite"])


def _next(parse: Parse, token: Token) -> str:
    return parse.tokens[token.index + 1].lemma if token.index + 1 < len(parse.tokens) else ""


def _bounds_a_number(parse: Parse, token: Token) -> bool:
    """As in "more than 50" and "at least"."""
    following = parse.tokens[token.index + 1 : token.index + 3]
    bound = len(following) == 2 and following[0].lemma == "than" and following[1].pos in ("NUM", "SYM")
    return bound or parse.tokens[token.index - 1].lemma == "at" or _next(parse, token) == "of"


def _standards(parse: Parse, scale: Token) -> list[Token]:
    following = parse.tokens[scale.index + 1 : scale.index + 14]
    for place, word in enumerate(following):
        if word.tag == "." or word.tag in ("JJR", "RBR"):
            break
        if word.lemma == "than" or (word.lemma == "as" and parse.tokens[scale.index - 1].lemma in ("as", "so")):
            nouns = (
                t for t in following[place + 1 :] if t.pos in NOMINAL and t.dep not in ("compound", "poss", "nummod")
            )
            return next((parse.conjuncts(noun) for noun in nouns), [])
    return []


def _holders(parse: Parse, scale: Token, compared: bool) -> list[Token]:
    own = first_conjunct(parse, scale)
    if own.dep == "amod" and not compared and own.text.lower() not in AMOUNTS:
        return [parse.tokens[own.head]]
    verb = clause_of(parse, own)
    if verb is None:
        return []
    found = predication(parse, verb)[0] if is_copula(verb) else subjects(parse, verb)
    return [member for holder in found if not is_verb(holder) for member in parse.conjuncts(holder)]
