"""Answers from passages handed over with the question, with no index."""

from collections.abc import Iterable
from dataclasses import replace

from indexing.memory import memory_search
from indexing.records import Passage
from indexing.splitting import split_text
from qa.pipeline import respond
from qa.results import Answer, Result
from relations import InputError
from relations.errors import without_surrogates
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.parsers import ParserName


def answer(
    question: str,
    passages: Iterable[str | Passage],
    *,
    top_k: int = 5,
    lists: WordLists = NO_LISTS,
    reader: str | None = None,
    parser: ParserName = None,
) -> Result:
    """Answer from `passages` or decline. Offsets count from the start of the passage as it was given.

    >>> answer("Who won?", ["Ann beat Bo."]).answer.text
    'Ann'
    """
    origins = cut_passages(passages)
    result = respond(question, memory_search(list(origins)), top_k, lists, reader, parser)

    def restore(found: Answer) -> Answer:
        whole, shift = origins[found.passage]
        return replace(
            found,
            passage=whole,
            start_char=found.start_char + shift,
            end_char=found.end_char + shift,
            sentence_start_char=found.sentence_start_char + shift,
            sentence_end_char=found.sentence_end_char + shift,
        )

    return replace(result, answers=[*map(restore, result.answers)], candidates=[*map(restore, result.candidates)])


def cut_passages(passages: Iterable[str | Passage]) -> dict[Passage, tuple[Passage, int]]:
    """Pieces of a size to rank and read, each with the passage it came from and its offset there."""
    origins: dict[Passage, tuple[Passage, int]] = {}
    for given in [passages] if isinstance(passages, str) else passages:
        if not isinstance(given, str | Passage):
            raise InputError(f"A passage is of type {type(given).__name__}: give each as a str or a qa.Passage.")
        whole = Passage(given) if isinstance(given, str) else given
        text = without_surrogates(whole.text)
        for start, end in split_text(text) if text.strip() else ():
            origins.setdefault(replace(whole, text=text[start:end]), (whole, start))
    return origins
