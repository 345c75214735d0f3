"""Questions about a clause that several parts of the logic ask of the dependency tree."""

from relations.syntax import Parse, Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def is_verb(token: Token) -> bool:
    """Whether the word heads a clause, rather than helping the verb that does."""
    return token.pos in ("VERB", "AUX") and token.dep not in ("aux", "auxpass", "case", "mark")


def is_copula(token: Token) -> bool:
    return token.lemma == "be" and is_verb(token)


def antecedent(parse: Parse, token: Token) -> Token:
    """The noun that a relative pronoun stands for; any other token stands for itself."""
    if token.dep not in ("mark", "det") and (
        token.tag in ("WDT", "WP", "WP$") or token.lemma in ("where", "when", "that")
    ):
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
    if verb.dep == "xcomp" and above.lemma not in ("promise", "use"):
        return parse.children(above, "obj") or subjects(parse, above)
    return subjects(parse, above) if verb.dep in ("conj", "advcl", "xcomp", "attr") else []


def is_passive(parse: Parse, verb: Token) -> bool:
    if parse.children(verb, "auxpass", "agent"):
        return True
    if parse.children(verb, "nsubjpass"):
        return not parse.children(verb, "obj")
    if verb.tag != "VBN" or parse.children(verb, "aux", "nsubj"):
        return False
    return verb.dep != "conj" or is_passive(parse, parse.tokens[verb.head])


def predication(parse: Parse, copula: Token) -> tuple[list[Token], list[Token]]:
    """What a copula describes, and its complements."""
    described, complements = subjects(parse, copula), parse.children(copula, "attr")
    if not described and complements:  # "there are ...", or a question in which the parser saw no subject
        described = [complements.pop(-1 if len(complements) == 2 and complements[-1].pos in NOMINAL else 0)]
    elif len(described) == 2 and not complements:
        described, complements = described[1:], described[:1]
    return described, complements


def first_conjunct(parse: Parse, token: Token) -> Token:
    while token.dep == "conj":
        token = parse.tokens[token.head]
    return token


def clause_of(parse: Parse, token: Token) -> Token | None:
    """The verb of the nearest clause that holds the word."""
    return next((word for word in (token, *parse.ancestors(token)) if is_verb(word)), None)
