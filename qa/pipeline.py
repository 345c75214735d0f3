"""The way of a question, from a search for its passages to a result."""

from collections.abc import Sequence

from indexing.records import Hit, Passage
from indexing.terms import terms
from qa.candidates import Candidate, propose
from qa.ranker.features import describe
from qa.ranker.model import shared_ranker
from qa.reader import Reader, reader_name
from qa.reading import inquire
from qa.results import Result
from qa.retrieval import Search, retrieve
from qa.selection import select, select_verdicts
from qa.verdicts import weigh_verdicts
from qa.wording import WORD, as_yes_no
from relations import InputError
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.parsers import ParserName
from relations.words import WH_WORDS

_readers: dict[str, Reader] = {}


def shared_reader(name: str | None = None) -> Reader:
    name = reader_name(name)
    return _readers.setdefault(name, Reader(name))


def warm_up(reader: str | None = None, parser: ParserName = None) -> None:
    """Fetch and load every model that a question can need."""
    shared_reader(reader).warm_up()
    conclude("How did Ann win?", [Hit(Passage("Ann won by running fast."), 1.0)], 1, reader=reader, parser=parser)


def checked_top_k(top_k: int) -> int:
    if top_k < 1:
        raise InputError(f"top_k is {top_k}: ask for at least 1 candidate.")
    return top_k


def respond(
    question: str,
    search: Search,
    top_k: int,
    lists: WordLists = NO_LISTS,
    reader: str | None = None,
    parser: ParserName = None,
) -> Result:
    return conclude(*retrieve(search, question, lists), top_k, lists, reader, parser)


def conclude(
    question: str,
    hits: Sequence[Hit],
    top_k: int,
    lists: WordLists = NO_LISTS,
    reader: str | None = None,
    parser: ParserName = None,
) -> Result:
    """All that follows retrieval. `reader` names a model."""
    checked_top_k(top_k)
    if not hits or not (terms(question) or WH_WORDS.intersection(WORD.findall(question.lower()))):
        return Result(question, [], [])
    if statement := as_yes_no(question):
        return select_verdicts(question, weigh_verdicts(statement, hits, lists, parser), top_k)
    candidates, rows = weigh(shared_reader(reader), question, hits, lists, parser)
    return select(question, candidates, shared_ranker().rank(rows), top_k)


def weigh(
    reader: Reader, question: str, hits: Sequence[Hit], lists: WordLists = NO_LISTS, parser: ParserName = None
) -> tuple[list[Candidate], list[dict[str, float]]]:
    """The candidates and their features: everything up to the ranker."""
    inquiry = inquire(reader, question, hits, lists, parser)
    candidates = propose(inquiry)
    return candidates, describe(inquiry, candidates)
