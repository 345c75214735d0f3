"""The dependency view: the one form in which the rest of relqa sees syntax, whichever parser made it.

Content words head their phrases, so a preposition is a `case` or `mark` child of its object. A copula heads its
clause. The labels are listed in `DEPENDENCIES`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

DEPENDENCIES = (
    "root nsubj nsubjpass csubj obj iobj agent attr oprd obl nmod npadvmod advmod advcl ccomp xcomp acl relcl amod "
    "nummod compound poss appos det case mark stranded prt aux auxpass neg expl cc conj punct dep"
).split()

Placed = Sequence[tuple[str, int]]  # a sentence's words, each with its first character


@dataclass(frozen=True, slots=True)
class Token:
    index: int
    text: str
    lemma: str  # lower case
    pos: str  # Universal Dependencies part of speech
    tag: str  # Penn Treebank tag
    head: int  # -1 for the root
    dep: str
    start_char: int
    end_char: int
    entity: str = ""  # OntoNotes type of the name that the token is part of
    entity_start: int = -1  # index of that name's first token


@dataclass(frozen=True)
class Parse:
    """One sentence as a tree. Character offsets count from the start of `text`."""

    text: str
    tokens: tuple[Token, ...]

    @cached_property
    def _children(self) -> list[list[Token]]:
        children: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head >= 0:
                children[token.head].append(token)
        return children

    def children(self, token: Token, *deps: str) -> list[Token]:
        """The token's dependents from left to right: all, or those with one of the given labels."""
        found = self._children[token.index]
        return [child for child in found if child.dep in deps] if deps else found

    def parent(self, token: Token) -> Token | None:
        return self.tokens[token.head] if token.head >= 0 else None

    def ancestors(self, token: Token) -> Iterator[Token]:
        while token.head >= 0:
            token = self.tokens[token.head]
            yield token

    def conjuncts(self, token: Token) -> list[Token]:
        """The token and all that are coordinated after it."""
        found = [token]
        for member in found:
            found.extend(self.children(member, "conj"))
        return found

    def phrase(self, head: Token, leave_out: Sequence[str] = ()) -> list[Token]:
        """The word with all that hangs from it, in text order, but for its own dependents with the given labels."""
        words = [head]
        for word in words:
            words += [child for child in self.children(word) if word is not head or child.dep not in leave_out]
        return sorted(words, key=lambda word: word.start_char)

    def preposition(self, token: Token) -> str:
        """The preposition or subordinator that introduces the token's phrase, or the empty string."""
        return " ".join(child.lemma for child in self.children(token, "case", "mark") if child.tag != "POS")

    def within(self, start_char: int, end_char: int) -> list[Token]:
        return [token for token in self.tokens if token.start_char < end_char and token.end_char > start_char]

    def head_of(self, start_char: int, end_char: int) -> Token | None:
        """The highest word among the tokens that a span touches."""
        tokens = self.within(start_char, end_char)
        return self.head_among(tokens) if tokens else None

    def head_among(self, tokens: Sequence[Token]) -> Token:
        return min(tokens, key=lambda token: (token.dep in ("punct", "case", "mark", "det"), self._depths[token.index]))

    @cached_property
    def _depths(self) -> list[int]:
        depths, waiting = [0] * len(self.tokens), [token for token in self.tokens if token.head < 0]
        for token in waiting:
            depths[token.index] = depths[token.head] + 1 if token.head >= 0 else 0
            waiting += self._children[token.index]
        return depths


def join_parses(parses: Sequence[Parse]) -> Parse:
    """Several sentences as one forest, with a space between their texts."""
    if len(parses) == 1:
        return parses[0]
    tokens: list[Token] = []
    chars = 0
    for parse in parses:
        words = len(tokens)
        tokens += [
            Token(
                *(t.index + words, t.text, t.lemma, t.pos, t.tag, t.head + words if t.head >= 0 else -1, t.dep),
                *(t.start_char + chars, t.end_char + chars, t.entity, t.entity_start + words if t.entity else -1),
            )
            for t in parse.tokens
        ]
        chars += len(parse.text) + 1
    return Parse(" ".join(parse.text for parse in parses), tuple(tokens))
