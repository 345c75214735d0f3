"""The semantic relations that a dependency tree gives, with passives, control and relative clauses undone."""

from collections.abc import Iterator

from relations.syntax import Parse, Token

Edge = tuple[str, Token, Token]  # label, governor, argument

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_BY_DEPENDENCY = {
    "agent": "AGENT",
    "obj": "THEME",
    "ccomp": "THEME",
    "xcomp": "THEME",
    "iobj": "RECIPIENT",
    "attr": "VALUE",
    "oprd": "VALUE",
    "amod": "VALUE",
    "nummod": "QUANTITY",
    "compound": "COMPOUND",
    "poss": "POSSESSION",
    "appos": "ISA",
}
_BY_WORD = {
    word: label
    for label, words in {
        "TIME": "when, during, while, until, till, since",
        "BEFORE": "before, prior to",
        "AFTER": "after, follow",
        "LOCATION": "where, in, at, on, near, inside, within, outside, under, above, across, along, around, throughout",
        "SOURCE": "from, out of",
        "GOAL": "to, into, onto, toward, towards",
        "CAUSE": "why, because, because of, due to, owe to, thank to",
        "PURPOSE": "for, so, so that",
        "MANNER": "how, by, with, through, via, like",
        "POSSESSION": "of",
        "COMPARISON": "than",
    }.items()
    for word in words.split(", ")
}
_ADJUNCTS = ("obl", "nmod", "npadvmod", "advmod", "advcl", "acl")


def is_copula(parse: Parse, token: Token) -> bool:
    return token.lemma == "be" and token.dep not in ("aux", "auxpass")


def syntactic_edges(parse: Parse) -> Iterator[Edge]:
    for token in parse.tokens:
        for label, governor, argument in _edges_of(parse, token):
            for member in parse.conjuncts(antecedent(parse, argument)):
                if member is not governor:
                    yield label, governor, member


def antecedent(parse: Parse, token: Token) -> Token:
    """The noun that a relative pronoun stands for; any other token stands for itself."""
    if token.tag in ("WDT", "WP", "WP$") or token.lemma in ("where", "when", "that"):
        for above in parse.ancestors(token):
            if above.dep == "relcl":
                return parse.tokens[above.head]
    return token


def subjects(parse: Parse, verb: Token) -> list[Token]:
    """The verb's own subjects, or those it shares with the clause or noun above it."""
    own, above = parse.children(verb, *SUBJECTS), parse.parent(verb)
    if own or above is None:
        return own
    if verb.dep in ("acl", "relcl"):
        return [above]
    if verb.dep == "xcomp":
        return parse.children(above, "obj") or subjects(parse, above)
    return subjects(parse, above) if verb.dep in ("conj", "advcl") else []


def is_passive(parse: Parse, verb: Token) -> bool:
    if parse.children(verb, "auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag != "VBN" or parse.children(verb, "aux", "nsubj"):
        return False
    return verb.dep != "conj" or is_passive(parse, parse.tokens[verb.head])


def _edges_of(parse: Parse, token: Token) -> Iterator[Edge]:
    if is_copula(parse, token):
        yield from _copular_edges(parse, token)
        return
    if token.pos in ("VERB", "AUX") and token.dep not in ("aux", "auxpass"):
        role = "AGENT" if not is_passive(parse, token) else "RECIPIENT" if parse.children(token, "obj") else "THEME"
        for subject in subjects(parse, token):
            yield role, token, subject
        if token.dep == "relcl" and not any(antecedent(parse, c) is not c for c in parse.children(token)):
            yield "THEME", token, parse.tokens[token.head]  # "the book Ann wrote"
    for child in parse.children(token):
        if label := _label(parse, child):
            yield label, token, child


def _copular_edges(parse: Parse, copula: Token) -> Iterator[Edge]:
    """A copula has no concept of its own: what hangs from it describes its subject."""
    described = [antecedent(parse, subject) for subject in subjects(parse, copula)]
    complements = parse.children(copula, "attr")
    if not described and complements:  # "there are ...", or a question in which the parser saw no subject
        described = [complements.pop()]
    for subject in described:
        for complement in complements:
            yield "VALUE" if complement.pos in ("ADJ", "VERB") else "ISA", subject, complement
        for child in parse.children(copula, *_ADJUNCTS, "ccomp", "xcomp"):
            yield _label(parse, child), subject, child


def _label(parse: Parse, token: Token) -> str:
    if token.dep not in _ADJUNCTS:
        return _BY_DEPENDENCY.get(token.dep, "")
    label = _BY_WORD.get(token.lemma if token.dep == "advmod" else parse.preposition(token), "")
    if token.entity in ("DATE", "TIME") and label not in ("BEFORE", "AFTER", "POSSESSION", "COMPARISON"):
        return "TIME"
    if token.dep == "advmod" and not label:
        return "MANNER" if parse.tokens[token.head].pos == "VERB" else "VALUE"
    return label or "RELATED"
