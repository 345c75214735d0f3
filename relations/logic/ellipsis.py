"""Writes out what a clause leaves unsaid, so that the rest of the logic sees whole clauses.

Copied words go at the end of the parse and keep the character offsets of their originals.
"""

from dataclasses import replace
from itertools import takewhile

from relations.lexicon.chains import category
from relations.logic.clauses import NOMINAL, SUBJECTS, clause_of, first_conjunct, is_copula, is_verb
from relations.logic.polarity import is_negated
from relations.syntax import Parse, Token

_COMPLEMENTS = ("obj", "iobj", "attr", "oprd", "xcomp", "ccomp", "obl", "prt", "agent", "auxpass", "expl", "stranded")
_ECHOES = frozenset("not n't n’t so too also either as well same now still yet anymore any more no longer".split())
_EXCLUDING = ("not", "except", "unlike", "except for", "rather than", "instead of", "apart from", "other than")
_THAN = {
    **dict.fromkeys(("early than", "earlier than", "soon than"), "before"),
    "later than": "after",
    "late than": "after",
}
_EVERYONE = ("everyone", "everybody", "all", "nobody", "none")
_MAX_COPIES = 200


def restore_ellipsis(parse: Parse) -> Parse:
    tokens = list(parse.tokens)
    for token in parse.tokens:
        if len(tokens) > len(parse.tokens) + _MAX_COPIES:
            break
        if _is_bare(parse, token):
            _restore_verb(parse, tokens, token)
        elif token.pos in NOMINAL and token.dep in ("conj", "appos", "obl", "nmod"):
            _restore_clause(parse, tokens, token)
    unchanged = all(old is new for old, new in zip(parse.tokens, tokens, strict=False))
    return parse if unchanged else Parse(parse.text, tuple(tokens))


def _is_bare(parse: Parse, token: Token) -> bool:
    """An auxiliary with a subject and nothing to say of it: "Bo did too", "so is Bo", "Bo has not"."""
    if not is_verb(token) or not (token.lemma in ("do", "be", "have") or token.tag == "MD"):
        return False
    inverted = token.index > 0 and parse.tokens[token.index - 1].lemma in ("so", "neither", "nor", "as")
    parts = [c for c in parse.children(token, *SUBJECTS, *_COMPLEMENTS) if c.index < token.index and c.dep != "ccomp"]
    rest = takewhile(lambda word: word.dep not in ("punct", "cc", "mark"), parse.tokens[token.index + 1 :])
    said = [word for word in rest if word.text.lower() not in _ECHOES and word.dep not in ("case", "det", "compound")]
    said = [word for word in said if token.lemma != "do" or word.entity not in ("DATE", "TIME")]
    subject = said if inverted else parts
    return len(parts) + len(said) == len(subject) == 1 and subject[0].pos in NOMINAL


def _restore_verb(parse: Parse, tokens: list[Token], bare: Token) -> None:
    def fits(verb: Token) -> bool:
        helpers = [verb.lemma, *(helper.lemma for helper in parse.children(verb, "aux", "auxpass"))]
        same = not is_copula(verb) if bare.lemma == "do" else bare.lemma in helpers or bare.tag == "MD"
        return is_verb(verb) and same and not _is_bare(parse, verb)

    earlier = [verb for verb in reversed(parse.tokens[: bare.index]) if verb.dep in ("root", "conj", "ccomp", "advcl")]
    source = next(filter(fits, [*parse.ancestors(bare), *earlier]), None)
    if source is None:
        return
    tag = source.tag if source.tag == "VBN" and bare.lemma == "be" else bare.tag
    tokens[bare.index] = replace(bare, lemma=source.lemma, pos=source.pos, tag=tag)
    for child in parse.children(bare, "obj", "attr"):
        tokens[child.index] = replace(child, dep="nsubj" if child.pos in NOMINAL else "dep")
    own = {(child.dep, parse.preposition(child)) for child in parse.children(bare, "obl")}
    for child in parse.children(source, *_COMPLEMENTS):
        if (child.dep, parse.preposition(child)) not in own and child is not bare:
            _copy(parse, tokens, child, bare.index, bare)


def _restore_clause(parse: Parse, tokens: list[Token], remnant: Token) -> None:
    """A noun that stands for a clause: "Ann invited Bo but not Cy", "all except Cy came", "Ann arrived before Cy"."""
    verb, above = clause_of(parse, remnant), first_conjunct(parse, parse.tokens[remnant.head])
    if verb is None:
        return
    own = (child.index for child in parse.children(remnant, "det", "amod", "compound", "poss", "nummod"))
    opening = min([remnant.index, *own])
    marker = parse.tokens[max(opening - 1, 0)]
    words = " ".join(word.lemma for word in parse.tokens[max(opening - 2, 0) : opening])
    subjects = parse.children(verb, *SUBJECTS)
    marker = replace(marker, lemma=_THAN.get(words, marker.lemma))
    if marker.lemma in ("before", "after") and subjects and _alike(remnant, subjects[0]):
        rival, dep, mark = subjects[0], "advcl", replace(marker, dep="mark")
    elif marker.lemma in _EXCLUDING or words in _EXCLUDING or (marker.lemma == "but" and above.lemma in _EVERYONE):
        rivals = (
            [above]
            if above.pos in NOMINAL
            else subjects
            if marker.lemma == "unlike"
            else parse.children(verb, "obj") or subjects
        )
        if not rivals or rivals[0].head != verb.index or (marker.lemma == "not" and remnant.dep == "obl"):
            return
        rival, dep, mark = (
            rivals[0],
            "conj",
            replace(marker, lemma="not", dep="punct" if is_negated(parse, verb) else "neg"),
        )
    else:
        return
    copy = len(tokens)
    tokens.append(replace(verb, index=copy, head=verb.index, dep=dep))
    tokens[remnant.index] = replace(remnant, head=copy, dep=rival.dep)
    tokens[marker.index] = replace(mark, head=copy)
    for child in parse.children(verb, *SUBJECTS, *_COMPLEMENTS):
        if child is not rival and child is not remnant:
            _copy(parse, tokens, child, copy, remnant)


def _alike(one: Token, other: Token) -> bool:
    """Whether two nouns could do the same thing in turn, unlike "Ann" and "lunch" in "Ann left before lunch"."""

    def kind(token: Token) -> str:
        if token.entity in ("DATE", "TIME", "EVENT") or token.pos == "NUM":
            return ""
        found = "noun.person" if token.pos in ("PROPN", "PRON") else category(token.lemma)
        return found if found in ("noun.person", "noun.artifact", "noun.animal", "noun.group") else ""

    return kind(one) == kind(other) != ""


def _copy(parse: Parse, tokens: list[Token], token: Token, head: int, stop: Token) -> None:
    waiting = [(token, head)]
    for word, above in waiting:
        entity_start = len(tokens) if word.entity else -1
        tokens.append(replace(word, index=len(tokens), head=above, entity_start=entity_start))
        children = (c for c in parse.children(word) if c is not stop and c.dep not in ("punct", "neg"))
        waiting += [(child, len(tokens) - 1) for child in children]
