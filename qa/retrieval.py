"""From a question as typed to the passages worth reading."""

import re
from collections import Counter
from collections.abc import Callable

from indexing.records import Hit
from indexing.terms import searchable_text, terms
from qa.wording import WORD, doubtful_words, recase, respellings, tidy_question
from relations.lexicon.lists import WordLists

DEPTH = 8  # passages retrieved
_MOST_RESPELLED = 2

Search = Callable[[str, int], list[Hit]]  # the best passages for some words, and how many to give


def retrieve(search: Search, question: str, lists: WordLists) -> tuple[str, list[Hit]]:
    """The question as understood, with its slips and capitals put right from the documents, and its passages."""
    question = tidy_question(question)
    hits = search(with_synonyms(question, lists), DEPTH)
    found = {term for hit in hits for term in terms(searchable_text(hit.passage))}
    doubtful = [word for word in doubtful_words(question) if not found.issuperset(terms(word))]
    typed = question
    for word in doubtful[:_MOST_RESPELLED]:
        if not any(hit.score for hit in search(word, 1)) and (meant := _meant(search, word)):
            question = re.sub(rf"\b{word}\b", meant, question, flags=re.IGNORECASE)
    if question != typed:
        hits = search(with_synonyms(question, lists), DEPTH)
    return recase(question, (hit.passage.text for hit in hits[:2])), hits


def with_synonyms(question: str, lists: WordLists) -> str:
    """The question and the user's own other words for anything in it: synonyms, and kinds of what it names."""
    narrower = ((broad, [narrow]) for narrow, broader in lists.hypernyms.items() for broad in broader)
    others = [
        word for phrase, words in (*lists.synonyms.items(), *narrower) if _holds(question, phrase) for word in words
    ]
    kept = WORD.sub(lambda match: "" if match.group().lower() in lists.stop_words else match.group(), question)
    return " ".join([kept, *sorted(others)])


def in_words_of(question: str, text: str, lists: WordLists) -> str:
    """The question with the synonyms that `text` uses in place of its own, since the reader does not know them."""
    for phrase, synonyms in lists.synonyms.items():
        if _holds(question, phrase) and not _holds(text, phrase):
            used = next((synonym for synonym in sorted(synonyms) if _holds(text, synonym)), phrase)
            question = re.sub(rf"\b{re.escape(phrase)}s?\b", used.replace("\\", ""), question, flags=re.IGNORECASE)
    return question


def _holds(text: str, phrase: str) -> bool:
    return phrase in text.lower() and re.search(rf"\b{re.escape(phrase)}s?\b", text, re.IGNORECASE) is not None


def _meant(search: Search, word: str) -> str | None:
    """The documents' word that is one slip away."""
    near = respellings(word)
    texts = (searchable_text(hit.passage) for hit in search(" ".join(sorted(near)), 3))
    found = Counter(other for text in texts for other in WORD.findall(text) if other.lower() in near)
    return found.most_common(1)[0][0] if found else None
