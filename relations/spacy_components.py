"""spaCy components for roles, manner and chunks. They fill `doc.spans` alone, so a `Doc` serialises as it did.

spaCy imports this module, by its entry points, whenever it makes a pipeline: everything heavy is imported late.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span

import relations

if TYPE_CHECKING:
    from relations import Sentence

Found = tuple[int, int, str, int | None]  # characters, label, and the first character of the word that it belongs to


@dataclass(frozen=True)
class SpanFinder:
    """relqa parses the text itself, so the component needs none before it and suits any tokenizer."""

    find: Callable[["Sentence"], Iterator[Found]]
    spans_key: str

    def __call__(self, doc: Doc) -> Doc:
        spans: list[Span] = []
        for sentence in relations.analyze(doc.text, parser="spacy"):
            for start, end, label, head in self.find(sentence):
                span = doc.char_span(start, end, label, alignment_mode="expand")
                word = None if head is None else doc.char_span(head, head + 1, alignment_mode="expand")
                if span:
                    span.id_ = str(word.start) if word else ""
                    spans.append(span)
        doc.spans[self.spans_key] = spans
        return doc


@Language.factory("relqa_roles", default_config={"spans_key": "roles"}, assigns=["doc.spans"])
def make_roles(nlp: Language, name: str, spans_key: str) -> SpanFinder:
    """Each predicate, labelled V, and its roles. A span's `id_` is the index of its predicate's token."""
    return SpanFinder(_roles, spans_key)


@Language.factory("relqa_manner", default_config={"spans_key": "manner"}, assigns=["doc.spans"])
def make_manner(nlp: Language, name: str, spans_key: str) -> SpanFinder:
    """Expressions of manner, labelled by their form. A span's `id_` is the index of the token whose manner it is."""
    return SpanFinder(_manners, spans_key)


@Language.factory("relqa_chunks", default_config={"spans_key": "chunks"}, assigns=["doc.spans"])
def make_chunks(nlp: Language, name: str, spans_key: str) -> SpanFinder:
    """The chunks that `relations.align` links."""
    return SpanFinder(_chunks, spans_key)


def _roles(sentence: "Sentence") -> Iterator[Found]:
    for frame in sentence.frames:
        head = frame.predicate.start_char
        yield head, frame.predicate.end_char, "V", head
        yield from ((role.start_char, role.end_char, role.label, head) for role in frame.roles)


def _manners(sentence: "Sentence") -> Iterator[Found]:
    return ((found.start_char, found.end_char, found.form, found.head.start_char) for found in sentence.manners)


def _chunks(sentence: "Sentence") -> Iterator[Found]:
    from relations.alignment.crf_chunker import shared_chunker

    for start, end in shared_chunker().chunk(sentence.annotation.parse):
        yield sentence.start_char + start, sentence.start_char + end, "CHUNK", None
