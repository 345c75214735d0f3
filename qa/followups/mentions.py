"""The things that a question and its answer mention."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qa.results import Result
from relations.annotation import annotate
from relations.lexicon.chains import category
from relations.logic.clauses import SUBJECTS
from relations.parsers import SPACY
from relations.syntax import Parse, Token
from relations.words import AUXILIARIES, WH_WORDS

MAX_ANSWER_WORDS = 10  # a longer answer is a statement, and no name for a thing

_KIND_OF_ENTITY = {
    entity: kind
    for kind, entities in {
        "time": "DATE TIME",
        "amount": "MONEY PERCENT QUANTITY CARDINAL",
        "place": "GPE LOC FAC",
        "person": "PERSON",
    }.items()
    for entity in entities.split()
}
_KIND_OF_CATEGORY = {"noun.person": "person", "noun.time": "time", "noun.location": "place"}


@dataclass(frozen=True)
class Mention:
    """A noun phrase, without its preposition."""

    parse: Parse
    words: Sequence[Token]
    head: Token

    @property
    def start_char(self) -> int:
        return self.words[0].start_char

    @property
    def end_char(self) -> int:
        return self.words[-1].end_char

    @property
    def text(self) -> str:
        """As it is written inside a sentence."""
        text, first = self.parse.text[self.start_char : self.end_char], self.words[0]
        opens = first.index == 0 and first.pos != "PROPN" and first.text[1:] == first.text[1:].lower()
        return text[0].lower() + text[1:] if opens else text

    @property
    def named(self) -> bool:
        return self.head.pos == "PROPN"

    @property
    def plural(self) -> bool:
        joined = any(word.dep == "conj" and word.head == self.head.index for word in self.words)
        return joined or self.head.tag == "NNS" or self.head.lemma in ("staff", "people")

    @property
    def kind(self) -> str:
        """One of time, amount, place, person and thing."""
        if self.head.pos == "NUM" and self.head.entity not in ("DATE", "TIME"):
            return "time" if self.head.text.isdigit() and len(self.head.text) == 4 else "amount"
        common = "thing" if self.named else _KIND_OF_CATEGORY.get(category(self.head.lemma), "thing")
        return _KIND_OF_ENTITY.get(self.head.entity, common)

    @property
    def nested(self) -> bool:
        """Whether it holds another mention."""
        return any(word.dep in ("nmod", "poss") for word in self.words if word is not self.head)

    @property
    def asks(self) -> bool:
        return any(word.lemma in WH_WORDS for word in self.words[:2])


def parsed(text: str) -> Parse:
    """In "What does the warranty cover?" the parser may hang the subject's words on the verb, as if it were a noun."""
    parse = annotate([text], SPACY)[0].parse
    tokens = list(parse.tokens)
    for verb in (word for word in parse.tokens if word.pos == "VERB" and not parse.children(word, *SUBJECTS)):
        if (words := parse.children(verb, "det", "amod", "compound", "poss")) and words[-1].dep == "compound":
            for word in words:
                tokens[word.index] = replace(word, head=words[-1].index)
            tokens[words[-1].index] = replace(words[-1], dep="nsubj")
    return Parse(parse.text, tuple(tokens))


def mentions(parse: Parse) -> list[Mention]:
    """Every noun phrase. "The price of a repair in Ely" gives three: "the price of a repair", "a repair" and "Ely"."""
    found = []
    for head in parse.tokens:
        if head.pos in ("NOUN", "PROPN", "NUM") and head.dep not in ("compound", "nummod", "amod"):
            own = [head]
            for child in parse.children(head):
                describes = child.dep in ("det", "amod", "compound", "nummod", "poss") and child.text not in AUXILIARIES
                before = describes and child.index < head.index
                completes = child.dep == "nmod" and parse.preposition(child) in ("of", "for", "about")
                after = completes or child.dep in ("cc", "conj", "nummod")
                own += parse.phrase(child) if before or after else []
            places = [word.index for word in own]
            found.append(Mention(parse, parse.tokens[min(places) : max(places) + 1], head))
    return found


def answer_mention(result: Result) -> Mention | None:
    """The answer, if it is short and names a thing."""
    if (answer := result.answer) is None or answer.verdict is not None or len(result.answers) > 1:
        return None
    parse = parsed(answer.sentence)
    words = parse.within(answer.start_char - answer.sentence_start_char, answer.end_char - answer.sentence_start_char)
    while words and words[0].pos in ("ADP", "PUNCT"):
        words = words[1:]
    if not 0 < len(words) <= MAX_ANSWER_WORDS:
        return None
    head = parse.head_among(words)
    return Mention(parse, words, head) if head.pos in ("NOUN", "PROPN", "NUM") else None


def question_word(parse: Parse) -> Token | None:
    return next((word for word in parse.tokens if word.text.lower() in WH_WORDS), None)
