"""A proof in plain words."""

from collections.abc import Mapping

from relations.logic.forms import LogicForm, Predicate
from relations.logic.proof import Proof, Step
from ui.chat.markup import Html, folded, joined, quoted, series, tag

_RELATIONS = {  # 0 is the event or the thing described, and 1 what is said of it
    "AGENT": "{1} is the doer of {0}",
    "THEME": "{1} is what {0} applies to",
    "RECIPIENT": "{1} is the receiver of {0}",
    "MANNER": "{1} is the manner of {0}",
    "TIME": "{1} is the time of {0}",
    "LOCATION": "{1} is the place of {0}",
    "SOURCE": "{1} is where {0} starts from",
    "GOAL": "{1} is where {0} leads",
    "CAUSE": "{1} is the reason for {0}",
    "PURPOSE": "{1} is the purpose of {0}",
    "EXTENT": "{1} is the extent of {0}",
    "VALUE": "{1} describes {0}",
    "QUANTITY": "{1} is the amount of {0}",
    "COMPOUND": "{1} says which kind of {0}",
    "POSSESSION": "{0} and {1} belong together",
    "PART": "{0} and {1} are part and whole",
    "ISA": "{0} is a kind of {1}",
    "BEFORE": "{0} comes before {1}",
    "AFTER": "{0} comes after {1}",
    "GREATER": "{1} ranks higher on {0}",
    "LESSER": "{1} ranks lower on {0}",
}
_REASONS = {
    "synonym": "same meaning",
    "hypernym": "which is one kind",
    "same stem": "another form of the word",
    "derivation": "a related word",
    "entailment": "one implies the other",
    "antonym": "the opposite",
    "converse": "said the other way round",
    "related role": "in a similar role",
    "negation": "one side denies it",
    "swapped roles": "the roles are the other way round",
    "reference": "through a word that refers back",
    "syntax": "by the grammar",
    "semantic role": "by its role",
    "title": "from the title or a heading",
    "doer": "one who does it",
    "identity": "",
    "not stated": "",
    "unbound": "",
}
_SIGNS = {"proved": "✓", "contradicted": "✗"}


def proof_steps(proof: Proof, goal: str, premise: str, fillers: Mapping[int, str]) -> Html:
    """`goal` and `premise` are what to call the two texts. `fillers` has the words for a question's gap."""
    words = {**_words(proof.goal), **fillers}
    steps = sorted(proof.steps, key=lambda step: (step.goal.kind == "SR", step.goal.start_char))
    lines = [(step.status, _sentence(proof, step, words, premise)) for step in steps if not _is_verbatim(proof, step)]
    if verbatim := [quoted(_text(proof.goal, step.goal)) for step in steps if _is_verbatim(proof, step)]:
        lines.insert(0, ("proved", f"{premise.capitalize()} has {series([*dict.fromkeys(verbatim)], 'and')}."))
    items = (
        tag(f"li.{status.replace(' ', '-')}", tag("span.sign", _SIGNS.get(status, "–")), tag("span", line))
        for status, line in lines
    )
    summary = f"{premise.capitalize()} supports {len(proof.matched)} of the {len(steps)} parts of {goal}."
    return joined(
        [
            tag("p.note", f"{summary} The proof scores {proof.score:.0%}."),
            tag("ol.steps", *items),
            folded(
                "Logic forms",
                *_form(goal, proof.goal),
                *_form(premise, proof.premise),
                tag("p.note", "The prover's steps"),
                tag("pre", str(proof)),
            ),
        ]
    )


def _is_verbatim(proof: Proof, step: Step) -> bool:
    if step.premise is None or step.reason != "identity" or step.goal.kind in ("SR", "NE"):
        return False
    return _text(proof.goal, step.goal).casefold() == _text(proof.premise, step.premise).casefold()


def _form(name: str, form: LogicForm) -> list[Html]:
    return [tag("p.note", f"{name.capitalize()}: {form.text}"), tag("pre", str(form))]


def _sentence(proof: Proof, step: Step, words: Mapping[int, str], premise: str) -> str:
    goal, own = step.goal, quoted(_text(proof.goal, step.goal))
    reasons = [_REASONS.get(part.removeprefix("by "), part) for part in step.reason.split(", ")]
    reason = f" ({listed})" if (listed := ", ".join(filter(None, reasons))) else ""
    if goal.kind in ("SR", "NE"):
        named = [quoted(words.get(arg, "it")) for arg in goal.args]
        template = _RELATIONS.get(goal.name, "{0} is linked to {1}") if goal.kind == "SR" else "{0} is a name"
        claim = ("it is not so that " * goal.negated) + template.format(*named)
        if step.proved:
            return f"{claim[0].upper()}{claim[1:]}{reason}."
        verb = "contradicts the idea" if step.status == "contradicted" else "does not say"
        return f"{premise.capitalize()} {verb} that {claim}{reason}."
    if step.premise is None:
        return f"{own} is not in {premise}."
    theirs = quoted(_text(proof.premise, step.premise))
    if step.proved:
        same = own.casefold() == theirs.casefold()
        return f"{own} follows{reason}." if same else f"{own} matches {theirs}{reason}."
    return f"{own} {'clashes with' if step.status == 'contradicted' else 'is not matched by'} {theirs}{reason}."


def _text(form: LogicForm, predicate: Predicate) -> str:
    return "not " * predicate.negated + (form.text[predicate.start_char : predicate.end_char] or predicate.name)


def _words(form: LogicForm) -> dict[int, str]:
    """The words for each variable: those of its concepts, or else the word that it is numbered after."""
    concepts: dict[int, dict[str, None]] = {}
    for predicate in sorted(form.predicates, key=lambda predicate: predicate.start_char):
        if predicate.kind not in ("SR", "NE"):
            concepts.setdefault(predicate.args[0], {})[_text(form, predicate)] = None
    tokens = {token.index: token.text for token in form.parse.tokens} if form.parse else {}
    return tokens | {variable: " ".join(words) for variable, words in concepts.items()}
