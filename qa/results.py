"""What a question gives back."""

from dataclasses import dataclass, field
from typing import Any

from indexing.records import Passage, page_at
from relations.logic.proof import Proof


@dataclass(frozen=True, slots=True)
class Answer:
    """A slice of a passage. Offsets are half-open and count characters of `passage.text`."""

    passage: Passage
    start_char: int
    end_char: int
    sentence_start_char: int
    sentence_end_char: int
    confidence: float  # from 0 to 1
    proof: Proof = field(repr=False)
    verdict: bool | None = None  # for a yes/no question, whose `text` is then the evidence

    @property
    def text(self) -> str:
        return self.passage.text[self.start_char : self.end_char]

    @property
    def sentence(self) -> str:
        return self.passage.text[self.sentence_start_char : self.sentence_end_char]

    @property
    def source(self) -> str | None:
        return self.passage.source

    @property
    def page(self) -> int | None:
        """The page, from 1, on which the answer itself begins."""
        return page_at(self.passage.pages, self.start_char)

    def to_dict(self) -> dict[str, Any]:
        names = ("text", "verdict", "confidence", "source", "page", "sentence", "start_char", "end_char")
        passage = {"text": self.passage.text, "title": self.passage.title, "heading": self.passage.heading}
        return {**{name: getattr(self, name) for name in names}, "passage": passage, "proof": self.proof.to_dict()}


@dataclass(frozen=True, slots=True)
class Result:
    question: str
    answers: list[Answer]  # all that relqa stands behind, best first
    candidates: list[Answer]  # best first, also when it declines

    @property
    def answer(self) -> Answer | None:
        return self.answers[0] if self.answers else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "answer": self.answer.to_dict() if self.answer else None,
            "answers": [answer.to_dict() for answer in self.answers],
            "candidates": [answer.to_dict() for answer in self.candidates],
        }
