"""Works out what a question asks for, and states it as a logic form with a gap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from indexing.terms import terms
from qa.wording import COMMANDS
from relations.annotation import Annotation
from relations.lexicon.chains import category
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.logic.clauses import clause_of, is_verb
from relations.logic.edges import BY_WORD
from relations.logic.forms import LogicForm, Predicate
from relations.logic.inference import CONVERSE
from relations.logic.transform import logic_form
from relations.syntax import Parse, Token
from relations.words import WH_WORDS

KINDS = ("none", "thing", "person", "time", "place", "number", "manner", "reason", "event")
_KIND_OF_WORD = {
    "who": "person",
    "whom": "person",
    "whose": "person",
    "when": "time",
    "where": "place",
    "how": "manner",
    "why": "reason",
}
KIND_OF_CATEGORY = {"noun.person": "person", "noun.time": "time", "noun.location": "place", "noun.quantity": "number"}
_KIND_OF_NOUN = {
    noun: kind
    for kind, nouns in {
        "time": "time",
        "place": "country state nation",
        "number": "percentage percent number amount price cost rate age population",
        "manner": "way manner method means",
        "reason": "reason purpose",
    }.items()
    for noun in nouns.split()
}
_RELATION_OF_KIND = {"time": "TIME", "place": "LOCATION", "manner": "MANNER", "reason": "CAUSE"}
_TRANSPARENT = ("kind", "type", "sort", "name", "form", "one")  # "what kind of car" asks for the car
_SPEAKERS = ("i", "we", "you")  # the "I" of a question is the "you" or the "customer" of a document


@dataclass(frozen=True)
class Question:
    parse: Parse
    form: LogicForm
    kind: str = "none"  # the type of answer, one of `KINDS`
    gap: int | None = None  # the variable that the answer fills
    role: Predicate | None = None  # the relation of the gap to its governor
    focus: Token | None = None  # the noun that describes the answer: the "vehicle" of "which vehicle"
    preposition: str = ""  # the one that the answer follows

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.parse.text))

    @cached_property
    def order(self) -> Predicate | None:
        """The relation that puts the answer, or its event, above or below something else."""
        return next((p for p in self.form.predicates if p.name in CONVERSE and p.kind == "SR"), None)

    @cached_property
    def opposite(self) -> LogicForm:
        """The question turned round: its order reversed, or else its main word denied."""
        linked = {arg for p in self.form.predicates if self.gap in p.args for arg in p.args}
        said = [p for p in self.form.predicates if p.pos and p.args[0] in linked and (p.time or p.kind == "V")]
        old = self.order or next(iter(said), None)
        new = old and (
            old._replace(name=CONVERSE[old.name]) if old.kind == "SR" else old._replace(negated=not old.negated)
        )
        return replace(self.form, predicates=tuple(new if new and p is old else p for p in self.form.predicates))

    @property
    def is_relative(self) -> bool:
        """Whether the answer is picked out by comparison or exclusion: "Who is taller?", "Who did not come?"."""
        compares = self.order is not None and (self.order.args[1] == self.gap or self.kind == "person")
        return compares or any(p.negated for p in self.form.predicates)

    @property
    def wants_list(self) -> bool:
        plural = self.focus is not None and self.focus.tag in ("NNS", "NNPS") and self.kind != "number"
        return plural or self.parse.tokens[0].lemma == "list"


def analyze_question(annotation: Annotation, lists: WordLists = NO_LISTS) -> Question:
    parse, whole = annotation.parse, logic_form(annotation, lists=lists)
    speakers = {p.args[0] for p in whole.predicates if p.kind == "O" and p.name in _SPEAKERS}
    stated = [p for p in whole.predicates if p.kind != "NE" and not (p.args[-1] in speakers and p.kind in ("O", "SR"))]
    wh = _question_word(parse)
    first = parse.tokens[0]
    if wh is None and first.lemma in COMMANDS and (objects := parse.children(first, "obj")):
        gap = whole.referents[objects[0].index][0]
        stated = [p for p in stated if first.index not in p.args]
        return Question(parse, replace(whole, predicates=tuple(stated)), "thing", gap, None, objects[0])
    if wh is None:
        return Question(parse, replace(whole, predicates=tuple(stated)))
    word, kind = _asked_word(parse, wh)
    gap = whole.referents[word.index][0]
    focus = next((t for t in parse.tokens if t.pos == "NOUN" and whole.referents[t.index][0] == gap), None)
    verb = clause_of(parse, word)
    if wh.lemma == "which" and word is wh:  # "of the two" or "of Ann and Bo" says nothing of the answer
        among = {member.index for first in parse.children(wh, "nmod") for member in parse.conjuncts(first)}
        stated = [p for p in stated if among.isdisjoint(p.args)]
    preposition = parse.preposition(word) or " ".join(t.lemma for t in parse.tokens[-2:] if t.dep == "stranded")

    if focus and focus.lemma in _TRANSPARENT and (inner := parse.children(focus, "nmod")):
        stated, gap, focus = _merged(stated, focus, gap, inner[0].index), inner[0].index, inner[0]
    if focus and kind == "thing":
        kind = _KIND_OF_NOUN.get(focus.lemma) or KIND_OF_CATEGORY.get(category(focus.lemma) * (word is not wh), kind)
    if kind == "thing" and verb and verb.lemma in ("do", "happen") and word is wh and verb.index > wh.index:
        stated, gap, kind = _merged(stated, verb, gap, verb.index), verb.index, "event"
    elif word is wh and wh.lemma in ("when", "where", "how", "why"):
        governor = _main_predicate(parse, whole, wh)
        stated = [p for p in stated if gap not in p.args]
        stated += [Predicate("SR", _RELATION_OF_KIND[kind], (g, gap), wh.start_char, wh.end_char) for g in governor]
    else:
        stated = [p for p in stated if word is wh or wh.index not in p.args]
        # "many" and "year" describe the answer, and the text need not repeat them.
        unspoken = word.start_char if word is not wh and kind in ("time", "number", "manner", "reason") else -1
        stated = [_named(p, gap, kind, word, preposition) for p in stated if p.kind == "SR" or p.start_char != unspoken]
        if preposition and verb and not any(gap in p.args for p in stated if p.kind == "SR"):
            label = BY_WORD.get(preposition, "RELATED")
            stated.append(Predicate("SR", label, (whole.referents[verb.index][0], gap), wh.start_char, wh.end_char))
    role = next((p for p in stated if p.kind == "SR" and p.args[1] == gap), None)
    return Question(parse, replace(whole, predicates=tuple(stated)), kind, gap, role, focus, preposition)


def _question_word(parse: Parse) -> Token | None:
    """The word that asks, not one that opens a relative or time clause: "When Ann left, who stayed?" asks who."""
    words = [token for token in parse.tokens if token.text.lower() in WH_WORDS and token.text != "WHO"]

    def embedded(word: Token) -> bool:
        verb = clause_of(parse, word)
        inverted = parse.tokens[min(word.index + 1, len(parse.tokens) - 1)].pos == "AUX" and not word.index
        return verb is not None and verb.dep in ("relcl", "advcl") and not inverted

    return min(words, key=embedded, default=None)


def _asked_word(parse: Parse, wh: Token) -> tuple[Token, str]:
    following = parse.tokens[min(wh.index + 1, len(parse.tokens) - 1)]
    if wh.lemma == "how" and following.lemma == "come":
        return wh, "reason"
    if wh.lemma == "how" and (following.pos in ("ADJ", "ADV") or following.lemma in ("many", "much")):
        return following, "number"
    if wh.dep == "det" and wh.lemma != "whose":
        return parse.tokens[wh.head], "thing"
    if wh.lemma == "which" and (inner := parse.children(wh, "nmod")) and inner[0].tag == "NNS":
        return inner[0], "thing"
    return wh, _KIND_OF_WORD.get(wh.text.lower(), "thing")


def _main_predicate(parse: Parse, form: LogicForm, wh: Token) -> Sequence[int]:
    """The variable, if any, of what a "when", "where", "how" or "why" asks about."""
    described = {p.args[0] for p in form.predicates if p.kind not in ("SR", "NE")}
    verbs = (t for t in (*parse.ancestors(wh), *parse.tokens) if is_verb(t) and t.lemma not in ("do", "can"))
    found = (form.referents[t.index][0] for t in (*verbs, *parse.ancestors(wh)))
    return [variable for variable in found if variable in described][:1]


def _merged(stated: Sequence[Predicate], dropped: Token, old: int, new: int) -> list[Predicate]:
    """The predicates without the concept of the word `dropped`, and with the variable `old` renamed."""
    kept = (p for p in stated if p.kind == "SR" or p.start_char != dropped.start_char)
    renamed = (p._replace(args=tuple(new if arg == old else arg for arg in p.args)) for p in kept)
    return [p for p in renamed if len(set(p.args)) == len(p.args)]


def _named(predicate: Predicate, gap: int, kind: str, word: Token, preposition: str) -> Predicate:
    """The gap's relation under the name that the answer's will have."""
    if predicate.kind != "SR" or gap not in predicate.args:
        return predicate
    if predicate.name == "ISA":  # "What size is the box?"
        return predicate._replace(name="VALUE", args=(sum(predicate.args) - gap, gap))
    if word.lemma in ("many", "much") and predicate.name == "VALUE":
        return predicate._replace(name="QUANTITY")
    if kind in ("time", "manner", "reason") and predicate.args[1] == gap and (preposition or word.dep == "npadvmod"):
        return predicate._replace(name=_RELATION_OF_KIND[kind])
    return predicate
