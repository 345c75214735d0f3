"""Turns a PropBank predicate and its arguments into a FrameNet frame and its elements."""

import numpy as np

from relations.frames.lexicon import Target, Words, unit_key
from relations.frames.model import FrameModel, shared_model
from relations.roles.labeller import Labelled
from relations.roles.tags import CORE, Argument
from relations.syntax import Parse, Token

MIN_PROBABILITY = 0.5  # under this, the frame probably has no element for the argument
HINT = 2.0  # added to the log probability of the elements that an adjunct's label suggests

_POS = {"VERB": "v", "NOUN": "n", "PROPN": "n", "ADJ": "a"}
# The adjuncts that can be elements, each with the elements that it usually is. ADV is seldom one.
_ADJUNCTS = {
    "TMP": ("Time", "Duration", "Frequency", "Iteration", "Period"),
    "LOC": ("Place", "Location"),
    "MNR": ("Manner", "Means", "Instrument", "Speed"),
    "CAU": ("Explanation", "Reason"),
    "PRP": ("Purpose", "Explanation", "Reason"),
    "EXT": ("Degree",),
    **dict.fromkeys(("ADJ", "COM", "DIR", "GOL", "PRD"), ()),
}
_STRICT = ("TMP", "CAU", "PRP")  # these are what their label says, or no element at all


def name_frame(parse: Parse, frame: Labelled) -> tuple[str | None, list[Argument]]:
    """The predicate's FrameNet frame, if it has one, and those of its arguments that are the frame's elements."""
    token = parse.tokens[frame.predicate]
    if token.pos not in _POS or token.dep in ("aux", "auxpass") or token.lemma == "be":
        return None, []
    model, words, target = shared_model(), words_of(parse), Target(token.index, token.lemma, _POS[token.pos])
    if not model.lexicon.matches(words, target):  # an event noun such as "consent", or a mistagged verb
        target = target._replace(pos="v")
    idiom = _is_idiom(model, parse, token, frame)
    matches = [match for match in model.lexicon.matches(words, target) if not (idiom and match.fit == "alone")]
    if (match := model.identify(words, target, matches)) is None:
        return None, []
    arguments = [
        (label, start, end)
        for label, start, end in frame.arguments
        if label in (*CORE, *_ADJUNCTS) and not set(words.texts[start:end]) <= set(match.unit.split())  # "take place"
    ]
    elements = _elements(model, words, target, match.frame, arguments) if arguments else {}
    for label, start, end in frame.arguments:
        if label.startswith("C-"):  # the rest of an interrupted argument
            names = [name for (own, *_), (name, *_) in elements.items() if own == label[2:]]
            if names:
                elements[label, start, end] = names[0], start, end
    return match.frame, sorted(elements.values(), key=lambda element: element[1])


def words_of(parse: Parse) -> Words:
    return Words([token.text.lower().replace("’", "'") for token in parse.tokens], [t.tag for t in parse.tokens])


def _is_idiom(model: FrameModel, parse: Parse, verb: Token, frame: Labelled) -> bool:
    """Whether the verb lacks its own meaning here, as in "take a walk" and "make up"."""
    return any(label == "PRR" for label, _, _ in frame.arguments) or any(
        f"{unit_key(verb.lemma, 'v')} {particle.lemma}" not in model.lexicon.literal_particles
        for particle in parse.children(verb, "prt")
    )


def _elements(
    model: FrameModel, words: Words, target: Target, frame: str, arguments: list[Argument]
) -> dict[Argument, Argument]:
    names, spans = list(model.lexicon.elements[frame]), [argument[1:] for argument in arguments]
    scores = model.element_scores(words, target, frame, spans)
    hinted = np.array([[name.startswith(_ADJUNCTS.get(label, ())) for name in names] for label, _, _ in arguments])
    scores += HINT * hinted
    scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
    found = {}
    for argument, name, row, hints in zip(
        arguments, model.assign(words, frame, spans, scores), scores, hinted, strict=True
    ):
        column = names.index(name)
        if np.exp(row[column]) >= MIN_PROBABILITY and (hints[column] or argument[0] not in _STRICT):
            found[argument] = (name, *argument[1:])
    return found
