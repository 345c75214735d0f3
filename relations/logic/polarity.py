"""Whether, and when, a clause says that something holds."""

from relations.logic.clauses import SUBJECTS, clause_of, first_conjunct, is_copula, is_verb, predication
from relations.syntax import Parse, Token

NEGATIVE_WORDS = frozenset("not never no neither nor none nobody nothing nowhere hardly scarcely".split())
_NOT_DOING = frozenset("fail refuse forget neglect decline cease unable avoid deny prevent forbid prohibit".split())
_NOT_YET_DOING = frozenset(
    "want plan hope try intend wish attempt propose consider pretend doubt wonder deny allege".split()
)
_NOT_DENIED = frozenset("only just merely simply solely until long more as so doubt".split())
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
    if token.dep == "xcomp":
        pending = above.lemma == "have" and _following(parse, above).lemma == "yet"
        negations += (above.lemma in _NOT_DOING or pending) + is_negated(parse, above)
    elif (is_copula(above) and token.dep == "attr") or token.dep == "oprd":
        negations += is_negated(parse, above)
    return negations % 2 == 1


def time_of(parse: Parse, token: Token) -> str:
    """ "past" or "present"; "ended" for what no longer holds; "unreal" for a wish or condition; or the empty string."""
    children = parse.children(token)
    if any(is_formerly(parse, child) for child in parse.children(token, "amod", "advmod")):
        return "ended"
    if any(parse.preposition(child) == "until" for child in children) and not is_negated(parse, token):
        return "ended" if any(word.tag == "VBD" for word in (token, *parse.children(token, "aux", "auxpass"))) else ""
    if not is_verb(token):
        above = parse.parent(first_conjunct(parse, token))
        if above is None or not is_copula(above):
            return ""
        described, complements = predication(parse, above)
        asked = any(word.tag in ("WP", "WDT") for word in complements) and token in described and token.pos == "NOUN"
        return time_of(parse, above) if asked or first_conjunct(parse, token) in complements else ""
    if token.dep in ("xcomp", "ccomp"):
        above = parse.tokens[token.head]
        if is_formerly(parse, above) or (above.lemma in ("stop", "quit") and token.tag == "VBG"):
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


def has_ceased(parse: Parse, token: Token) -> bool:
    """Whether a negated word's clause says that it did hold once."""
    clause = clause_of(parse, token) or token
    return any(word.text.lower() in ("longer", "anymore") for word in parse.children(clause))


def is_formerly(parse: Parse, token: Token) -> bool:
    """Whether the word says only that something has ended, as "former" and the "used" of "used to" do."""
    if token.lemma == "use":
        habit = token.tag == "VBD" or any(helper.tag == "VBD" for helper in parse.children(token, "aux"))
        following = parse.tokens[token.index + 1 : token.index + 2]
        own = parse.children(token, "auxpass", "obj") or token.dep == "acl"
        return habit and not own and [word.tag for word in following] == ["TO"]
    if token.lemma in ("once", "before"):
        return token.dep == "advmod" and (token.lemma == "once" or is_copula(parse.tokens[token.head]))
    return token.lemma in _FORMERLY and token.dep in ("amod", "advmod")


def is_negator(parse: Parse, token: Token) -> bool:
    """Whether the word only negates, and so is no concept."""
    if token.lemma == "no":
        return not _following(parse, token).text.lstrip(".")[:1].isdigit()  # "Amendment No 7"
    after_no = parse.tokens[token.index - 1].lemma == "no" and token.text.lower() in ("longer", "one")
    return token.lemma in NEGATIVE_WORDS or after_no


def _negates(parse: Parse, child: Token) -> bool:
    if child.dep in ("neg", "advmod", "cc"):
        # "Neither did Bo" negates its own clause; the "nor" of "Ann did not sing, nor dance" is the next one's.
        opens = child.dep != "cc" or (child.index < child.head and is_verb(parse.tokens[child.head]))
        following = _following(parse, child)
        following = _following(parse, following) if following.lemma in ("nearly", "quite") else following
        return opens and is_negator(parse, child) and following.lemma not in _NOT_DENIED
    if child.dep in ("case", "mark"):
        return child.lemma == "without"
    if child.dep in (*SUBJECTS, "obj", "attr", "obl"):  # "no one came" and "Ann has no car" negate the verb
        words = [child, *parse.children(child, "det", "cc")]
        scopes = child.dep != "obl" or child.index < child.head  # "at no time did...", unlike "... at no cost"
        return scopes and any(word.lemma not in ("nor", "not") and is_negator(parse, word) for word in words)
    return False


def _following(parse: Parse, token: Token) -> Token:
    return parse.tokens[min(token.index + 1, len(parse.tokens) - 1)]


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
