"""One sentence of a passage, analysed in its context and set against the question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from indexing.records import Passage
from indexing.terms import terms
from qa.question import Question
from relations.alignment.aligner import align_by_rules
from relations.alignment.records import Alignment
from relations.annotation import Annotation, annotate
from relations.lexicon.lists import WordLists
from relations.logic.forms import LogicForm
from relations.logic.proof import Proof
from relations.logic.prover import Prover
from relations.logic.transform import logic_form
from relations.manner.tagger import manner_candidates
from relations.parsers import ParserName
from relations.roles.completion import implicit_arguments
from relations.roles.labeller import Labelled
from relations.roles.tags import Argument
from relations.sentences import Span, split_sentences
from relations.syntax import Parse, Token

SHORT_CHARS = 50  # a sentence this short may leave its verb to the one before
LIKELY_MANNER = 0.3
_MAX_TOPIC_CHARS = 120
_POINTS_BACK = re.compile(
    r"\b(?:s?he|hi[ms]|her|its?|they|them|their|former|latter|afterwards?|then|later|subsequently)\b", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Sentences:
    """A passage's sentences, with the terms of each."""

    passage: Passage

    @cached_property
    def spans(self) -> list[Span]:
        return split_sentences(self.passage.text)

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        return [frozenset(terms(self.text(number))) for number in range(len(self.spans))]

    @cached_property
    def topic_terms(self) -> frozenset[str]:
        return frozenset(terms(self.passage.context))

    @cached_property
    def all_terms(self) -> frozenset[str]:
        return self.topic_terms.union(*self.terms)

    def text(self, number: int) -> str:
        return self.passage.text[slice(*self.spans[number])]

    def at(self, char: int) -> int:
        return next((number for number, (_, end) in enumerate(self.spans) if char < end), len(self.spans) - 1)

    def points_back(self, number: int) -> bool:
        text = self.text(number)
        return number > 0 and (len(text) <= SHORT_CHARS or _POINTS_BACK.search(text, 0, 100) is not None)

    def context(self, number: int) -> list[int]:
        """The earlier sentences that this one may need, in order."""
        if not self.points_back(number):
            return []
        further = self.points_back(number - 1) and len(self.text(number - 1)) <= 2 * SHORT_CHARS
        return [number - 2, number - 1] if further else [number - 1]

    def topic(self, number: int, asked: frozenset[str]) -> list[str]:
        """The title and headings that say something of the question that the sentence does not."""
        parts = (part for part in self.passage.context.split(" > ") if len(part) <= _MAX_TOPIC_CHARS)
        return [part for part in parts if (asked - self.terms[number]).intersection(terms(part))]


class Evidence:
    """Offsets in `form.text` count over the topic, the earlier sentences and the sentence itself, in that order."""

    def __init__(
        self, question: Question, sentences: Sentences, number: int, lists: WordLists, parser: ParserName
    ) -> None:
        self.question, self.sentences, self.number, self._lists = question, sentences, number, lists
        topic, earlier = sentences.topic(number, question.terms), sentences.context(number)
        texts = [*topic, *map(sentences.text, [*earlier, number])]
        *context, self.annotation = annotate(texts, parser)
        parses = [found.parse for found in context]
        glossary = f"{question.parse.text}\n{sentences.passage.context}\n{sentences.passage.text}"
        self.form: LogicForm = logic_form(
            self.annotation, topic=parses[: len(topic)], before=parses[len(topic) :], glossary=glossary, lists=lists
        )
        self.parse: Parse = self.form.parse or self.annotation.parse
        self.first_word = sum(len(parse.tokens) for parse in parses)
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))[len(topic) :]
        self._places = [(sentences.spans[n], start) for n, start in zip([*earlier, number], starts, strict=False)]
        self._prover = Prover(question.form, self.form, lists=lists)
        self._proofs: dict[frozenset[int], Proof] = {}
        self.open_proof = self._prover.prove()  # with anything at all in the gap

    @property
    def span(self) -> Span:
        return self.sentences.spans[self.number]

    @cached_property
    def mode_scores(self) -> dict[str, float]:
        return {mode: self._prover.prove(part=self.question.form.in_mode(mode)).score for mode in ("basic", "semrels")}

    @cached_property
    def alignment(self) -> Alignment:
        return align_by_rules(self.question.parse, self.annotation.parse, lists=self._lists)

    @cached_property
    def predicate(self) -> Token | None:
        """The sentence's word for the event that the question asks about."""
        role = self.question.role
        steps = (s for s in self.open_proof.steps if role and s.premise and s.goal.args == role.args[:1])
        words = (t for s in steps if s.premise for t in self.parse.within(s.premise.start_char, s.premise.end_char))
        return next(
            (word for word in words if 0 <= word.index - self.first_word < len(self.annotation.parse.tokens)), None
        )

    @cached_property
    def frame(self) -> Labelled | None:
        word = self.predicate.index - self.first_word if self.predicate else None
        return next((frame for frame in self.annotation.frames if frame.predicate == word), None)

    @cached_property
    def arguments(self) -> list[Argument]:
        """The roles of that word, the implicit ones included."""
        if self.frame is None:
            return []
        return self.frame.arguments + implicit_arguments(self.annotation.parse, self.frame, self.annotation.frames)

    @cached_property
    def manners(self) -> list[tuple[Sequence[Token], float]]:
        """Phrases that may tell how that event happened, with their probabilities; or, if the sentence has it in
        other words, how any of its events did."""
        frames, least = ([self.frame], 0.0) if self.frame else (self.annotation.frames, LIKELY_MANNER)
        found = (phrase for frame in frames for phrase in manner_candidates(self.annotation.parse, frame))
        return [(self.own_words(start, end), p) for start, end, p in found if p >= least]

    def prove(self, span: Span) -> Proof:
        """The proof of the question with the span in its gap."""
        gap, values = self.question.gap, self._values(span)
        if gap is not None and values not in self._proofs:
            self._proofs[values] = self._prover.prove({gap: values})
        return self._proofs.get(values, self.open_proof)

    def disprove(self, span: Span) -> Proof | None:
        """The proof of the question's opposite, where the sentence says enough for one: it may say both."""
        if self.question.gap is None or self._opposite is None:
            return None
        return self._opposite.prove({self.question.gap: self._values(span)})

    @cached_property
    def _opposite(self) -> Prover | None:
        two_sided = self.question.is_relative or any(p.negated for p in self.form.predicates)
        return Prover(self.question.opposite, self.form, lists=self._lists) if two_sided else None

    def _values(self, span: Span) -> frozenset[int]:
        """The variables of what the span is about, and not of everything that it mentions."""
        words = self.words(span)
        inside = {word.index for word in words}
        heads = (
            w for w in words if w.head not in inside or w.dep in ("conj", "appos", "nummod", "attr") or len(words) <= 3
        )
        return frozenset(variable for word in heads for variable in self.form.referents[word.index])

    def words(self, span: Span) -> list[Token]:
        """The words of a span of the passage, as far as this evidence holds them."""
        for (start, end), shift in self._places:
            if start <= span[0] < end:
                return self.parse.within(span[0] - start + shift, min(span[1], end) - start + shift)
        return []

    def locate(self, words: Sequence[Token]) -> Span | None:
        """The span of the passage from the first of the words to the last, if one sentence holds them."""
        first, last = min(word.start_char for word in words), max(word.end_char for word in words)
        for (start, end), shift in self._places:
            if shift <= first and last <= shift + end - start:
                return first - shift + start, last - shift + start
        return None

    def own_words(self, start: int, end: int) -> Sequence[Token]:
        """A run of the sentence's words, by their places in the sentence alone."""
        return self.parse.tokens[self.first_word + start : self.first_word + end]


def prepare(question: str, wanted: Sequence[tuple[Sentences, int]], parser: ParserName) -> Annotation:
    """Parse all that the evidence will need in one batch, which is far faster. Gives the question's annotation."""
    asked = frozenset(terms(question))
    texts = [text for s, n in wanted for text in (*s.topic(n, asked), *map(s.text, [*s.context(n), n]))]
    return annotate([question, *texts], parser)[0]
