"""Questions in a row, each read in the light of those before it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from qa.collection import Collection
from qa.followups import LOOK_BACK, resolve
from qa.results import Result


@dataclass(frozen=True, slots=True)
class Turn:
    asked: str  # as typed; `result.question` is the question as understood
    result: Result


class Conversation:
    """One person's questions to a collection. Many conversations may share the collection.

    >>> chat = Conversation(Collection("my-index"))
    >>> chat.ask("Where should the battery be stored?").answer.text
    'indoors'
    >>> chat.ask("How fast does it charge?").question
    'How fast does the battery charge?'
    """

    def __init__(self, docs: Collection) -> None:
        self.docs = docs
        self.turns: list[Turn] = []

    def ask(self, question: str, top_k: int = 5, within: Sequence[str | os.PathLike[str]] = ()) -> Result:
        """Like `Collection.ask`, but a follow-up is first made into a question that stands alone."""
        whole = resolve(question, [turn.result for turn in self.turns[-LOOK_BACK:]])
        result = self.docs.ask(whole, top_k=top_k, within=within)
        self.turns.append(Turn(question, result))
        return result

    def clear(self) -> None:
        self.turns = []
