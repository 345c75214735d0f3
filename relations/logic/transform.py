"""From a parse to its logic form."""

from relations.logic.edges import antecedent, is_copula, syntactic_edges
from relations.logic.forms import LogicForm, Predicate
from relations.syntax import Parse, Token
from relations.words import PLACEHOLDERS, WH_WORDS

_KINDS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADJ": "M", "ADV": "M", "NUM": "O", "PRON": "O", "X": "N"}
_FUNCTIONAL = ("aux", "auxpass", "case", "mark", "neg", "expl", "det", "cc", "punct")


def variable(parse: Parse, token: Token) -> int:
    """The token's variable. The words of one name share theirs, so that "Lopez" can follow from "Maria Lopez"."""
    while token.dep == "compound" and token.pos == parse.tokens[token.head].pos == "PROPN":
        token = parse.tokens[token.head]
    return token.index


def logic_form(parse: Parse) -> LogicForm:
    predicates = []
    for token in parse.tokens:
        if _is_concept(parse, token):
            args, span = (variable(parse, token),), (token.start_char, token.end_char)
            predicates.append(
                Predicate(_KINDS[token.pos], token.lemma, args, *span, bool(parse.children(token, "neg")))
            )
    for label, governor, argument in syntactic_edges(parse):
        pair = variable(parse, governor), variable(parse, argument)
        if pair[0] != pair[1] and not is_copula(parse, argument):
            predicates.append(Predicate("SR", label, pair, argument.start_char, argument.end_char))
    return LogicForm(parse.text, tuple(dict.fromkeys(predicates)))


def _is_concept(parse: Parse, token: Token) -> bool:
    """Question words and "someone" say nothing of their variable, which is then free to match anything."""
    return (
        token.pos in _KINDS
        and token.dep not in _FUNCTIONAL
        and token.lemma not in WH_WORDS
        and token.lemma not in PLACEHOLDERS
        and not is_copula(parse, token)
        and antecedent(parse, token) is token
    )
