"""Checks a question, and works out what it asks for."""

from dataclasses import dataclass, replace

from relations import InputError
from relations.logic.forms import LogicForm
from relations.logic.transform import logic_form, variable
from relations.syntax import Parse, Token
from relations.words import WH_WORDS

MAX_QUESTION_CHARS = 1000

KINDS = ("thing", "person", "time", "place", "number", "manner", "reason")
_KIND_OF_WORD = {
    word: kind
    for kind, words in {
        "person": "who whom whose",
        "time": "when year date day month century decade time",
        "place": "where city country state town place region",
        "number": "percentage percent number amount price cost rate",
        "manner": "how",
        "reason": "why reason",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True, slots=True)
class Question:
    parse: Parse
    form: LogicForm
    gap: int | None  # the variable that the answer fills
    kind: str


def tidy_question(text: str) -> str:
    """The question with a capital and a question mark, as the reader saw them in training."""
    if not isinstance(text, str) or not text.strip():
        raise InputError('The question is empty: ask something like "How are refunds paid?"')
    if len(text) > MAX_QUESTION_CHARS:
        raise InputError(f"The question has {len(text):,} characters: shorten it to {MAX_QUESTION_CHARS:,} or fewer.")
    text = " ".join(text.encode(errors="replace").decode().split()).rstrip("?. ")
    return f"{text[:1].upper()}{text[1:]}?"


def analyze_question(parse: Parse) -> Question:
    form = logic_form(parse)
    wh = next((token for token in parse.tokens if token.text.lower() in WH_WORDS), None)
    if wh is None:
        return Question(parse, form, None, "thing")
    gap, kind = _gap(parse, wh)
    if gap is not wh:  # "many" and "year" describe the answer, and the text need not repeat them
        spoken = kind in ("time", "number")
        form = replace(form, predicates=tuple(p for p in form.predicates if not (spoken and p.args == (gap.index,))))
    return Question(parse, form, variable(parse, gap), kind)


def _gap(parse: Parse, wh: Token) -> tuple[Token, str]:
    above = parse.parent(wh)
    if above and wh.dep == "det":
        return above, _KIND_OF_WORD.get(above.lemma, "thing")
    if above and wh.lemma == "how" and above.pos in ("ADJ", "ADV"):
        return above, "number"
    return wh, _KIND_OF_WORD.get(wh.text.lower(), "thing")
