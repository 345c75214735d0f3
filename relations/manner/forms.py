"""Every expression of manner in a sentence: the MNR roles, and the forms that are no predicate's role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from relations.manner.constructions import constructions
from relations.manner.model import Lexicon, shared_model
from relations.manner.phrases import extent, form_of, phrase_at
from relations.roles.labeller import Labelled
from relations.syntax import Parse, Token

# The classes of adjective that say how, for each class of noun that implies an action.
_MANNER_ADJECTIVES = {
    "machine": ("performance",),  # a fast car
    "tool": ("performance",),
    "doer": ("performance", "conduct", "skill"),  # a careful driver, a good cook
    "act": ("performance", "conduct"),  # a quick decision
    "event": ("performance", "conduct"),
    "process": ("performance", "conduct"),
}
# Verbs that need no object, each with the noun that repeats it.
_COGNATES = {"breathe": "breath", "die": "death", "live": "life"} | {
    verb: verb for verb in "sleep smile grin laugh sigh cough yawn scream dance dream fight walk".split()
}


@dataclass(frozen=True, slots=True)
class Expression:
    start: int
    end: int
    head: int  # the word whose manner it is
    form: str
    meaning: str = ""  # for a verb of implicit manner, what it implies: "speak softly"


def manner_expressions(parse: Parse, frames: Sequence[Labelled]) -> list[Expression]:
    """In text order. The frames are those that `settle_manner` gave."""
    lexicon, found = shared_model(), list(_roles(parse, frames))
    covered = {(role.head, word) for role in found for word in range(role.start, role.end)}
    events = {frame.predicate for frame in frames}
    for token in parse.tokens:
        if token.pos == "VERB" and token.dep != "amod" and token.lemma in lexicon.implicit:
            if not parse.children(token, "prt"):  # "dash off" is another verb than "dash"
                word = token.index
                found.append(Expression(word, word + 1, word, "implicit", lexicon.implicit[token.lemma]))
        elif token.pos == "NOUN" and _is_cognate_object(parse, token):
            if (token.head, token.index) not in covered:
                found.append(Expression(*extent(parse, token), token.head, "noun phrase"))
        elif token.pos == "NOUN":
            kind = lexicon.nouns.get(token.lemma, "")
            kind = "act" if token.index in events and kind not in _MANNER_ADJECTIVES else kind
            found += (e for e in _complex_nominals(parse, token, kind, lexicon) if (e.head, e.end - 1) not in covered)
    return sorted(found, key=lambda expression: (expression.start, expression.end, expression.head))


def _roles(parse: Parse, frames: Sequence[Labelled]) -> Iterator[Expression]:
    for frame in frames:
        for label, start, end in frame.arguments:
            if label == "MNR":
                fixed = (p for p in constructions(parse, frame.predicate) if (p.start, p.end) == (start, end))
                phrase = next(fixed, phrase_at(parse, start, end))
                yield Expression(start, end, frame.predicate, form_of(parse, phrase))


def _is_cognate_object(parse: Parse, noun: Token) -> bool:
    """An object that repeats its verb in order to describe it: "breathed a deep breath", "died a slow death"."""
    if noun.dep != "obj" or _COGNATES.get(parse.tokens[noun.head].lemma) != noun.lemma:
        return False
    return bool(parse.children(noun, "amod")) and any(t.lemma in ("a", "an") for t in parse.children(noun, "det"))


def _complex_nominals(parse: Parse, noun: Token, kind: str, lexicon: Lexicon) -> Iterator[Expression]:
    for modifier in parse.children(noun, "amod"):
        for adjective in parse.conjuncts(modifier):
            if lexicon.adjectives.get(adjective.lemma) in _MANNER_ADJECTIVES.get(kind, ()):
                degree = [t.index for t in parse.children(adjective, "advmod") if t.index == adjective.index - 1]
                yield Expression(min([*degree, adjective.index]), adjective.index + 1, noun.index, "complex nominal")
