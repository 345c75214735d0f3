"""`relations.analyze`: predicates, roles, manner and frames as spans of the user's text."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from relations.annotation import Annotation, annotate
from relations.errors import checked_text
from relations.parsers import ParserName
from relations.roles.completion import implicit_arguments
from relations.roles.labeller import Labelled, bulk_labeller
from relations.sentences import split_sentences

MAX_TEXT_CHARS = 1_000_000
_BATCH = 32  # sentences


@dataclass(frozen=True, slots=True)
class Span:
    """A slice of the analysed text. Offsets are half-open and count from the start of the whole text."""

    text: str
    start_char: int
    end_char: int


@dataclass(frozen=True, slots=True)
class Role(Span):
    label: str


@dataclass(frozen=True, slots=True)
class Manner(Span):
    head: Span  # the word whose manner it is
    form: str
    meaning: str  # for a verb of implicit manner, what it implies: "speak softly"


@dataclass(frozen=True)
class Frame:
    """A predicate with its PropBank roles. FrameNet's `name` and `elements` are worked out when first read."""

    predicate: Span
    roles: list[Role]
    _sentence: "Sentence" = field(repr=False, compare=False)
    _labelled: Labelled = field(repr=False, compare=False)

    @cached_property
    def implicit_roles(self) -> list[Role]:
        """Less sure roles that the parse adds, such as the time that a verb shares with the clause around it."""
        annotation = self._sentence.annotation
        found = implicit_arguments(annotation.parse, self._labelled, annotation.frames)
        return [Role(*self._sentence.place(start, end), label) for label, start, end in found]

    @property
    def name(self) -> str | None:
        return self._framenet[0]

    @property
    def elements(self) -> list[Role]:
        return self._framenet[1]

    @cached_property
    def _framenet(self) -> tuple[str | None, list[Role]]:
        from relations.frames.naming import name_frame

        name, elements = name_frame(self._sentence.annotation.parse, self._labelled)
        return name, [Role(*self._sentence.place(start, end), label) for label, start, end in elements]


@dataclass(frozen=True)
class Sentence:
    text: str
    start_char: int
    end_char: int
    annotation: Annotation = field(repr=False, compare=False)

    @cached_property
    def frames(self) -> list[Frame]:
        return [
            Frame(
                Span(*self.place(frame.predicate, frame.predicate + 1)),
                [Role(*self.place(start, end), label) for label, start, end in frame.arguments if label != "V"],
                self,
                frame,
            )
            for frame in self.annotation.frames
        ]

    @property
    def roles(self) -> list[Role]:
        return [role for frame in self.frames for role in frame.roles]

    @cached_property
    def manners(self) -> list[Manner]:
        """Every expression of manner: the MNR roles, and those that are no predicate's role, as in "a fast car"."""
        from relations.manner.forms import manner_expressions

        return [
            Manner(
                *self.place(found.start, found.end),
                Span(*self.place(found.head, found.head + 1)),
                found.form,
                found.meaning,
            )
            for found in manner_expressions(self.annotation.parse, self.annotation.frames)
        ]

    def place(self, start: int, end: int) -> tuple[str, int, int]:
        """The text and character offsets of a run of words."""
        tokens = self.annotation.parse.tokens
        first, last = tokens[start].start_char, tokens[end - 1].end_char
        return self.text[first:last], self.start_char + first, self.start_char + last

    def to_dict(self, *, framenet: bool = True) -> dict[str, Any]:
        frames = [
            {"predicate": asdict(frame.predicate), "roles": [*map(asdict, frame.roles)]}
            | {"implicit_roles": [*map(asdict, frame.implicit_roles)]}
            | ({"name": frame.name, "elements": [*map(asdict, frame.elements)]} if framenet else {})
            for frame in self.frames
        ]
        span = asdict(Span(self.text, self.start_char, self.end_char))
        return {**span, "frames": frames, "manners": [*map(asdict, self.manners)]}


def analyze(text: str, *, parser: ParserName = None) -> list[Sentence]:
    """The sentences of `text`, each with its predicates and their roles.

    >>> [sentence] = analyze("Ann opened the door slowly.")
    >>> [(role.label, role.text) for role in sentence.frames[0].roles]
    [('ARG0', 'Ann'), ('ARG1', 'the door'), ('MNR', 'slowly')]
    """
    text = checked_text(text, MAX_TEXT_CHARS)
    spans = split_sentences(text)
    annotations: list[Annotation] = []
    with ThreadPoolExecutor(1) as labelling:  # the labeller lets go of the interpreter, so it runs beside the parser
        labelled = []
        for first in range(0, len(spans), _BATCH):
            annotations += annotate([text[start:end] for start, end in spans[first : first + _BATCH]], parser)
            labelled += [labelling.submit(found.label, bulk_labeller) for found in annotations[first:]]
        for job, found in zip(reversed(labelled), reversed(annotations), strict=True):
            _ = found.label(bulk_labeller) if job.cancel() else job.result()
    return [Sentence(found.parse.text, *span, found) for span, found in zip(spans, annotations, strict=True)]
