"""Roles that the sentence gives a verb without saying so, found through the parse."""

from collections.abc import Iterator

from relations.logic.clauses import is_passive, is_verb, subjects
from relations.roles.labeller import Labelled
from relations.roles.tags import LABELS, Argument
from relations.syntax import Parse, Token

_SHARED = ("TMP", "LOC", "CAU", "PRP")
_DEPENDENTS = ("obj", "iobj", "agent", "obl", "advcl", "npadvmod", "xcomp", "ccomp", "oprd", "attr")


def implicit_arguments(parse: Parse, frame: Labelled, frames: list[Labelled]) -> list[Argument]:
    """Those not among the frame's own: a subject or dependent that the labeller was unsure of, and the times, places
    and reasons of the clauses around it."""
    verb, found = parse.tokens[frame.predicate], list(frame.arguments)
    if not is_verb(verb):
        return []
    for argument in (*_from_syntax(parse, frame, verb), *_inherited(parse, verb, frames)):
        _, start, end = argument
        if all(end <= first or start >= last for _, first, last in found) and not start <= verb.index < end:
            found.append(argument)
    return found[len(frame.arguments) :]


def _from_syntax(parse: Parse, frame: Labelled, verb: Token) -> Iterator[Argument]:
    for subject in subjects(parse, verb) or parse.tokens[verb.head : verb.head + (verb.dep == "amod")]:
        label = "ARG1" if is_passive(parse, verb) else "ARG0"
        if all(own != label for own, _, _ in frame.arguments):
            yield label, *_extent(parse, subject, verb)
    for child in parse.children(verb, *_DEPENDENTS):
        yield max(LABELS[:-1], key=lambda label: frame.probability(label, child.index)), *_extent(parse, child, verb)


def _inherited(parse: Parse, verb: Token, frames: list[Labelled]) -> Iterator[Argument]:
    above = [word for word in parse.ancestors(verb) if is_verb(word)][:2]
    near = {word.index for word in (*above, *parse.children(verb, "conj", "xcomp"))}
    yield from (
        found for frame in frames if frame.predicate in near for found in frame.arguments if found[0] in _SHARED
    )
    if above and verb.dep == "advcl" and parse.preposition(verb) in ("", "by"):  # "Ann won by cheating": why cheat?
        start, end = _extent(parse, above[0], verb)
        yield "PRP" if parse.preposition(verb) else "MNR", max(start, above[0].index), end


def _extent(parse: Parse, head: Token, verb: Token) -> tuple[int, int]:
    """The word's phrase, as far as it lies on its side of the verb's own."""
    words = [head]
    for word in words:
        words += [c for c in parse.children(word) if c is not verb and (word is not head or c.dep != "punct")]
    places = [word.index for word in words if (word.index < verb.index) == (head.index < verb.index)]
    return min(places), max(places) + 1
