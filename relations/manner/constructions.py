"""Wordings of manner that are too rare in PropBank to be learned, and that parsers often take apart."""

import re
from collections.abc import Iterator

from relations.manner.model import Lexicon
from relations.manner.phrases import NOUNS, Phrase, extent, introducer, phrase_at, trimmed
from relations.syntax import Parse, Token

_FOREIGN = (
    "en masse|en bloc|en famille|en passant|in flagrante delicto|in flagrante|in absentia|in camera|in extenso|"
    "in toto|in vitro|in vivo|in silico|ad hoc|ad lib|ad libitum|ad nauseam|pro bono|pro rata|ex gratia|ex parte|"
    "sotto voce|viva voce|a cappella|a capella|al fresco|al dente|au naturel|con brio|incognito|verbatim|gratis"
)
_IDIOMS = "by (?:mistake|accident|chance|design|force|hand|heart)|on (?:purpose|foot)|in (?:secret|haste|unison)"
_COMPOUND = (
    r"\w+-(?:style|fashion|like|free|handed|footed|first)|flat-out|(?:first|second)-hand|head-on|full-tilt|"
    r"(?P<twice>\w+)[- ](?:by|to|on|in)[- ](?P=twice)"
)
# Over the words after a verb, in lower case, with no space around a hyphen.
_WORDINGS = re.compile(
    rf"(?P<foreign>{_FOREIGN})(?= |$)|(?P<imitation>[aà][- ]la )|(?P<compound>{_COMPOUND})(?= |$)"
    rf"|(?P<idiom>{_IDIOMS})(?! of\b)(?= |$)|(?P<comparison>(?:just |almost |nearly |twice |half )?as well as )"
)
_CLOSED_FORMS = {"foreign": "foreign expression", "compound": "compound adverb", "idiom": "prepositional phrase"}
# A sentence with none of these words has none of the wordings.
_CUES = frozenset("- as by to on in la".split()) | {wording.split()[0] for wording in _FOREIGN.split("|")}
_LINKING = frozenset("be become stay remain seem appear look sound feel".split())  # what follows describes the subject
_STYLES = frozenset("manner way style fashion voice tone".split())
_REACH = 6  # words between a verb and the wording
_BOUNDARIES = frozenset(("VERB", "AUX", "CCONJ", "SCONJ", "PUNCT"))


def constructions(parse: Parse, predicate: int) -> Iterator[Phrase]:
    """Those that follow a verb, within its clause."""
    tokens = parse.tokens
    if tokens[predicate].pos != "VERB" or tokens[predicate].lemma in _LINKING:
        return
    for clause in parse.children(tokens[predicate], "advcl"):
        if clause.index > predicate and _is_likeness(parse, clause):
            start, end = extent(parse, clause)
            if start > predicate and tokens[start - 1].tag != ",":
                yield Phrase(*trimmed(parse, start, end), clause, "clause")
    for noun in parse.children(tokens[predicate], "obl"):
        if noun.lemma in _STYLES and parse.preposition(noun) == "in" and parse.children(noun, "amod", "compound"):
            start, end = extent(parse, noun)
            if start > predicate and tokens[start + 1].lemma in ("a", "an"):  # "in a cowboy style"
                yield Phrase(*trimmed(parse, start, end), noun, "prepositional phrase")
    for start in range(predicate + 1, min(predicate + 2 + _REACH, len(tokens))):
        words = [token.text.lower() for token in tokens[start : start + 5]]
        if not _CUES.isdisjoint(words[:2]) and (found := _wording(parse, predicate, start, words)):
            yield found
            return
        if tokens[start].pos in _BOUNDARIES:
            return


def _is_likeness(parse: Parse, clause: Token) -> bool:
    """ "as the Chinese do", "as if he owned it"; but not "as he did the dishes"."""
    marks = [token.lemma for token in parse.children(clause, "mark")]
    if marks in (["as", "if"], ["as", "though"]):
        return True
    if marks not in (["as"], ["like"]) or clause.lemma != "do" or parse.children(clause, "obj", "advmod"):
        return False
    return any(subject.index < clause.index for subject in parse.children(clause, "nsubj"))


def _wording(parse: Parse, predicate: int, start: int, words: list[str]) -> Phrase | None:
    tokens, found = parse.tokens, _WORDINGS.match(" ".join(words).replace(" - ", "-"))
    if not found:
        return None
    end = start + len(re.findall(r"[^ -]+|-", found[0]))
    following = tokens[end] if end < len(tokens) else None
    if form := _CLOSED_FORMS.get(found.lastgroup or ""):
        if following and (following.pos in ("NOUN", "PROPN", "ADJ") or following.tag == "HYPH"):
            return None  # "an ad hoc committee"
        if tokens[start - 1].dep in ("det", "poss", "case"):
            return None
        if found[0].endswith(("-free", "-like")) and tokens[predicate].lemma in ("keep", "make", "leave", "find"):
            return None  # "keep it smoke-free" describes the object
        if found["twice"] not in (None, "one") and (tokens[start].pos != "NOUN" or tokens[start].entity):
            return None  # "have to have", "won 2 to 2", "year to year"
        return phrase_at(parse, start, end, form)
    if not following:
        return None
    # After an object or a passive, or before another verb, "as well as" means "and".
    if found["comparison"] and (
        start > predicate + 1 or parse.children(tokens[predicate], "auxpass") or following.pos in ("VERB", "ADP")
    ):
        return None
    while following.head > following.index and following.dep in ("det", "poss", "amod", "compound", "nummod", "nsubj"):
        following = tokens[following.head]
    form = "foreign expression" if found["imitation"] else "adverbial expression"
    return phrase_at(parse, *trimmed(parse, start, extent(parse, following)[1]), form)


def answers_how(parse: Parse, predicate: Token, phrase: Phrase, lexicon: Lexicon) -> bool:
    """Whether the phrase gives a means, an instrument or the cause of a harm.

    These answer "how" as a manner does, though PropBank often makes them a numbered argument or a cause.
    """
    head, preposition = phrase.head, introducer(parse, phrase)
    kind = lexicon.nouns.get(head.lemma, "")
    if head.tag == "VBG":
        return preposition in ("by", "through") or (head.lemma == "use" and not preposition)
    if head.pos not in NOUNS or head.entity in ("DATE", "TIME"):
        return False
    if lexicon.verbs.get(predicate.lemma) == "harm" and (
        preposition in ("of", "from") or (preposition in ("in", "by") and kind in ("illness", "event", "act"))
    ):
        return True
    if preposition in ("through", "via"):
        return kind not in ("place", "location", "object", "time") and head.entity not in ("GPE", "LOC", "FAC")
    if preposition == "by":  # "by train", "by means of a lever"
        bare = head.tag == "NN" and not parse.children(head, "det", "poss", "nummod")
        return kind == "manner" or (bare and kind not in ("person", "doer", "group", "time"))
    if preposition == "with":
        return kind in ("tool", "machine", "artifact", "body", "substance", "manner")
    return preposition == "in" and kind in ("manner", "language")
