"""Questions as people type them, made into questions as the models know them."""

import re
from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase

from relations.errors import InputError, checked_text
from relations.lexicon.chains import category
from relations.words import AUXILIARIES, MODALS, STOP_WORDS, WH_WORDS

MAX_QUESTION_CHARS = 1000
WORD = re.compile(r"[^\W\d_]+")

COMMANDS = ("list", "name", "give", "show")

_CHOICE = re.compile(r"\b(?:or(?! not)|tell me|you know|know)\b", re.IGNORECASE)
_NEGATED_OPENING = re.compile(r"^(?:(can|won|shan)|(\w+?)n)['’]?t\b", re.IGNORECASE)
_OPENERS = (AUXILIARIES | MODALS) - {"be", "been", "being", "having"}


def tidy_question(text: str) -> str:
    """The question with a capital and a question mark, as the reader saw them in training."""
    text = " ".join(checked_text(text, MAX_QUESTION_CHARS, "question").split())
    if not text:
        raise InputError('The question is empty: ask something like "How are refunds paid?"')
    text = text.rstrip("?. ")
    text = text.lower() if text.isupper() and " " in text else text
    return f"{text[:1].upper()}{text[1:]}?"


def as_yes_no(question: str) -> str | None:
    """The question in its positive form if it asks for yes or no: "Didn't Ann win?" asks whether Ann won."""
    stems = {"won": "Will", "shan": "Shall"}
    positive = _NEGATED_OPENING.sub(lambda match: stems.get((match[1] or "").lower(), match[1] or match[2]), question)
    words = WORD.findall(positive.lower())
    if len(words) < 3 or words[0] not in _OPENERS or _CHOICE.search(positive):
        return None
    asks_again = re.search(rf"[,?:] (?:{'|'.join(WH_WORDS)})\b|\b(?:{'|'.join(WH_WORDS)})\?", positive, re.IGNORECASE)
    named = words[1] in _OPENERS or (words[0] in ("will", "may") and any(word in WH_WORDS for word in words))
    return None if asks_again or named else positive


def as_full_question(question: str) -> str:
    """Keywords as the reader needs them: "Leave days?" becomes "What is the leave days?"."""
    words = WORD.findall(question.lower())
    if not words or words[0] in _OPENERS or words[0] in COMMANDS or not WH_WORDS.isdisjoint(words):
        return question
    return f"What is the {question[0].lower() if category(words[0]) else question[0]}{question[1:]}"


def recase(question: str, texts: Iterable[str]) -> str:
    """A question typed without capitals, with those that its words have inside the sentences of `texts`."""
    if not question[1:].replace(" I ", " ").islower():
        return question
    seen = Counter(match[1] for text in texts for match in re.finditer(r"(?<=[^\s.!?:] )([^\W\d_]+)", text))
    usual = {word.lower(): word for word, _ in reversed(seen.most_common())}

    def cased(match: re.Match[str]) -> str:
        word = match.group()
        return word if word in STOP_WORDS or not match.start() else usual.get(word, word)

    return WORD.sub(cased, question)


def doubtful_words(question: str) -> list[str]:
    """The words that may be mistyped: long enough to tell, and not in the dictionary."""
    words = dict.fromkeys(word.lower() for word in WORD.findall(question) if 5 <= len(word) <= 20 and word.isascii())
    return [word for word in words if word not in STOP_WORDS | MODALS and not category(word)]


def respellings(word: str) -> set[str]:
    """Every string one slip away: a letter left out, added, changed, or swapped with the next."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    changed = {
        head + letter + tail[skip:] for head, tail in cuts for letter in ("", *ascii_lowercase) for skip in (0, 1)
    }
    return (changed | {head + tail[1::-1] + tail[2:] for head, tail in cuts}) - {word}
