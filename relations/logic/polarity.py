"""Whether, and when, a clause says that something holds."""

from relations.logic.clauses import SUBJECTS, first_conjunct, is_copula, is_verb, predication
from relations.syntax import Parse, Token

NEGATIVE_WORDS = frozenset("not never no neither nor none nobody nothing nowhere hardly scarcely".split())
_NOT_DOING = frozenset("fail refuse forget neglect decline cease unable avoid deny prevent forbid prohibit".split())
_NOT_YET_DOING = frozenset("want plan hope try intend wish attempt propose consider pretend doubt wonder".split())
_FORMERLY = frozenset("formerly previously originally initially former".split())


def is_negated(parse: Parse, token: Token) -> bool:
    """Whether the word's concept lies in the scope of a negation. Two negations cancel."""
    negations = sum(_negates(parse, child) for child in parse.children(token))
    above = parse.parent(token)
    if above is None:
        return negations % 2 == 1
    if token.dep == "conj" and not negations and not parse.children(token, *SUBJECTS, "aux"):
        joined = {word.lemma for member in (above, token) for word in parse.children(member, "cc")}
        shared = bool(joined & {"or", "nor"}) or (token.tag in ("VB", "VBN") and "but" not in joined)
        return shared and is_negated(parse, above)
    if token.dep == "xcomp" or (token.dep == "ccomp" and above.lemma == "deny"):
        negations += (above.lemma in _NOT_DOING) + is_negated(parse, above)
    elif (is_copula(above) and token.dep == "attr") or token.dep == "oprd":
        negations += is_negated(parse, above)
    return negations % 2 == 1


def time_of(parse: Parse, token: Token) -> str:
    """ "past" or "present"; "ended" for what no longer holds; "unreal" for a wish or condition; or the empty string."""
    children = parse.children(token)
    if any(child.lemma in _FORMERLY for child in children):
        return "ended"
    if not is_verb(token):
        above = parse.parent(first_conjunct(parse, token))
        said = above is not None and is_copula(above) and first_conjunct(parse, token) in predication(parse, above)[1]
        return time_of(parse, above) if above and said else ""
    if token.dep in ("xcomp", "ccomp"):
        above = parse.tokens[token.head]
        if above.text.lower() == "used" and not parse.children(above, "auxpass", "obj") and above.dep != "acl":
            return "ended"
        if above.lemma in _NOT_YET_DOING:
            return "unreal"
    helpers = [child for child in children if child.dep in ("aux", "auxpass", "mark")]
    if any(helper.lemma in ("if", "unless", "whether", "might") for helper in helpers):
        return "unreal"
    finite = next((word for word in (*helpers, token) if word.tag in ("VBD", "VBZ", "VBP", "MD")), None)
    if finite is None or finite.tag == "MD" or (finite.lemma == "have" and finite is not token):
        return ""
    return "present" if finite.tag != "VBD" else "ended" if _superseded(parse, token) else "past"


def is_negator(parse: Parse, token: Token) -> bool:
    """Whether the word only negates, and so is no concept."""
    following = token.index > 0 and parse.tokens[token.index - 1].lemma
    return token.lemma in NEGATIVE_WORDS or (following == "no" and token.text.lower() in ("longer", "one"))


def _negates(parse: Parse, child: Token) -> bool:
    following = parse.tokens[child.index + 1].lemma if child.index + 1 < len(parse.tokens) else ""
    if child.dep in ("neg", "advmod") or (
        child.dep == "cc" and child.lemma in ("neither", "nor") and is_verb(parse.tokens[child.head])
    ):
        inverted = child.dep != "cc" or child.index < child.head
        return inverted and is_negator(parse, child) and following not in ("only", "just", "until", "long", "more")
    if child.dep in ("case", "mark"):
        return child.lemma == "without"
    if child.dep in (*SUBJECTS, "obj", "attr"):  # "no one came" and "Ann has no car" negate the verb
        return child.lemma in NEGATIVE_WORDS or any(
            word.lemma in ("no", "neither") for word in parse.children(child, "det", "cc")
        )
    return False


def _superseded(parse: Parse, verb: Token) -> bool:
    """Whether a later clause says what the same subject is or does now."""
    own = parse.children(verb, *SUBJECTS)
    if len(own) != 1 or parse.children(own[0], "conj"):
        return False
    for word in parse.tokens[verb.index + 1 :]:
        if word.lemma in ("now", "today", "currently") and word.head >= 0:
            later = parse.tokens[word.head]
            others = [s for s in parse.children(later, *SUBJECTS) if s.pos != "PRON" and s.lemma != own[0].lemma]
            if later.lemma == verb.lemma and later is not verb and not others:
                return True
    return False
