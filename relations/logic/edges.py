"""Semantic relations between words: those of the role labeller, merged with those that the dependency tree gives."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from relations.lexicon.chains import category, is_part
from relations.logic.clauses import (
    NOMINAL,
    antecedent,
    is_copula,
    is_passive,
    is_verb,
    predication,
    subjects,
)
from relations.logic.forms import CORE
from relations.logic.order import comparisons, earlier_event, order_word, ordered_event
from relations.logic.polarity import is_negated
from relations.roles.tags import Argument
from relations.syntax import Parse, Token

ROLE_RELATIONS = {
    **{"ARG0": "AGENT", "ARG1": "THEME", "MNR": "MANNER", "TMP": "TIME", "LOC": "LOCATION", "CAU": "CAUSE"},
    **{"PRP": "PURPOSE", "GOL": "GOAL", "DIR": "GOAL", "ARG4": "GOAL", "EXT": "EXTENT"},
    **dict.fromkeys(("ARG2", "ARG3", "ADV", "PRD", "COM"), "RELATED"),
}
_BY_DEPENDENCY = {
    **{"agent": "AGENT", "obj": "THEME", "ccomp": "THEME", "xcomp": "THEME", "iobj": "RECIPIENT", "attr": "VALUE"},
    **{"oprd": "VALUE", "amod": "VALUE", "nummod": "QUANTITY", "compound": "COMPOUND", "poss": "POSSESSION"},
    **{"appos": "ISA", "relcl": "", "dep": "RELATED"},
}
BY_WORD = {
    word: label
    for label, words in {
        "TIME": "when, during, while, until, till, since",
        "BEFORE": "before, prior to, ahead of",
        "AFTER": "after, follow, once",
        "LOCATION": "where, in, at, on, near, inside, within, outside, under, above, across, along, around, throughout",
        "SOURCE": "from, out of",
        "GOAL": "to, into, onto, toward, towards",
        "CAUSE": "why, because, because of, due to, owe to, thank to",
        "PURPOSE": "for, so, so that",
        "MANNER": "how, by, with, through, via, like",
        "POSSESSION": "of",
    }.items()
    for word in words.split(", ")
}
_ADJUNCTS = ("obl", "nmod", "npadvmod", "advmod", "advcl", "acl")
_PRECISE = ("BEFORE", "AFTER", "SOURCE", "GOAL", "RECIPIENT")  # the preposition says more than the role does


class Edge(NamedTuple):
    label: str
    governor: int
    argument: int
    negated: bool = False
    rule: str = ""  # empty if the relation is stated
    weight: float = 1.0


def edges(parse: Parse, roles: Iterable[tuple[Token, list[Argument]]]) -> list[Edge]:
    """One stated relation for each pair of words. Where two sources disagree, the other's label stays as implied."""
    stated: dict[tuple[int, int], Edge] = {}
    implied = []

    def replace(edge: Edge, rule: str) -> None:
        old = stated.get(edge[1:3])
        if old and old.label != edge.label:
            implied.append(old._replace(rule=rule, weight=0.9))
        stated[edge[1:3]] = edge._replace(negated=bool(old and old.negated))

    for token in parse.tokens:
        for edge in _syntactic(parse, token):
            for member in parse.conjuncts(parse.tokens[edge.argument]):
                own = member.dep == "conj" and BY_WORD.get(parse.preposition(member))  # "from Rome and to Paris"
                stated[edge.governor, member.index] = edge._replace(label=own or edge.label, argument=member.index)
        if token.dep == "agent" and token.tag == "NN" and not parse.children(token, "det", "poss"):  # "paid by cheque"
            implied.append(Edge("MANNER", token.head, token.index, rule="syntax", weight=0.9))
    for predicate, arguments in roles:
        transitive = is_verb(predicate) and bool(parse.children(predicate, "obj", "agent", "auxpass"))
        transitive |= sum(label == "ARG1" for label, _, _ in arguments) > 1
        for edge in _semantic(parse, predicate, arguments):
            old = stated.get(edge[1:3])
            if old and transitive and old.label in CORE and edge.label in CORE:
                continue
            if predicate.pos == "ADJ" or (old and (old.label in _PRECISE or edge.label == "RELATED")):
                implied.append(edge._replace(rule="semantic role", weight=0.9))
            else:
                replace(edge, "syntax")
    for scale, holders, standards, degree in comparisons(parse):
        for words, label in zip((holders, standards), ("GREATER", "LESSER")[:: 1 if degree > 0 else -1], strict=True):
            for word in words:
                if abs(degree) < 1:
                    implied.append(Edge(label, scale.index, word.index, rule="degree word", weight=abs(degree)))
                    continue
                for pair in ((word.index, scale.index), (word.head, word.index) if words is standards else None):
                    if pair in stated:
                        implied.append(stated.pop(pair)._replace(rule="comparison", weight=0.9))
                replace(Edge(label, scale.index, word.index), "syntax")
    for token in parse.tokens:
        if (label := order_word(parse, token)) and (verb := ordered_event(parse, token)):
            role = stated.get((verb.index, token.index))
            stated = {pair: edge for pair, edge in stated.items() if token.index not in pair}
            if role and role.label in CORE and is_copula(copula := parse.tokens[token.head]):  # "the last to arrive"
                for subject in (word for word in parse.children(copula, "nsubj", "attr") if word is not token):
                    replace(Edge("AGENT", verb.index, subject.index), "syntax")
                    implied.append(Edge("THEME", verb.index, subject.index, rule="syntax", weight=0.9))
            replace(Edge(label, verb.index, token.index), "syntax")
            if earlier := earlier_event(parse, token, verb):
                implied.append(Edge(label, verb.index, earlier.index, rule="order of telling", weight=0.9))
    return [*stated.values(), *implied]


def _semantic(parse: Parse, predicate: Token, arguments: list[Argument]) -> Iterator[Edge]:
    for label, start, end in arguments:
        if label in ROLE_RELATIONS:
            for member in parse.conjuncts(parse.head_among(parse.tokens[start:end])):
                if start <= member.index < end and member.dep not in ("det", "case", "mark", "punct"):
                    yield Edge(ROLE_RELATIONS[label], predicate.index, member.index)


def _syntactic(parse: Parse, token: Token) -> Iterator[Edge]:
    """The relations that the word governs, with passives, control and relative clauses undone."""
    children = parse.children(token)
    if is_copula(token):
        described, complements = predication(parse, token)
        for subject in (member for first in described for member in parse.conjuncts(first)):
            for complement in complements:
                yield Edge("ISA" if complement.pos in NOMINAL else "VALUE", subject.index, complement.index)
        negated = not complements and is_negated(parse, token)
        for child in children:
            if child.dep in (*_ADJUNCTS, "ccomp", "xcomp") and (label := _label(parse, child)):
                yield Edge(label, token.index, child.index, negated)
        return
    if is_verb(token):
        role = "AGENT" if not is_passive(parse, token) else "RECIPIENT" if parse.children(token, "obj") else "THEME"
        for subject in subjects(parse, token):
            yield Edge(role, token.index, subject.index)
        if token.dep == "relcl" and not any(antecedent(parse, child) is not child for child in children):
            yield Edge("THEME", token.index, token.head)  # "the book Ann wrote"
    for child in children:
        if label := _label(parse, child):
            yield Edge(label, token.index, child.index)


def _label(parse: Parse, token: Token) -> str:
    above = parse.tokens[token.head]
    if token.dep == "poss" or (token.dep == "nmod" and parse.preposition(token) == "of"):
        owner = "person" if token.pos in ("PRON", "PROPN") else token.lemma
        is_body = owner == "person" and category(above.lemma) == "noun.body"
        return "PART" if is_body or is_part(above.lemma, owner) else "POSSESSION"
    if token.dep not in _ADJUNCTS:
        return _BY_DEPENDENCY.get(token.dep, "")
    label = BY_WORD.get(token.lemma if token.dep == "advmod" else parse.preposition(token), "")
    if token.entity in ("DATE", "TIME") and label not in ("BEFORE", "AFTER"):
        return "TIME"
    if token.dep == "advmod" and not label:
        return "MANNER" if above.pos == "VERB" else "VALUE"
    if token.dep == "advcl" and not label and any(child.tag == "TO" for child in parse.children(token, "aux")):
        return "PURPOSE"
    return label or ("" if token.dep == "acl" else "RELATED")
