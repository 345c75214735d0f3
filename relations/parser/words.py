"""Cuts raw text into sentences of words, with spaCy's rules for its language."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from relations.errors import InputError
from relations.sentences import split_sentences

SPACES = "spaces"  # in place of a language: the text has a sentence on each line, and spaces between its words

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


def sentences_of(text: str, language: str) -> Iterator[list[str]]:
    if language == SPACES:
        return filter(None, map(str.split, text.splitlines()))
    cut = tokenizer(language)
    pieces = (part[start:end] for part in _PARAGRAPH_BREAK.split(text) for start, end in split_sentences(part))
    return (cut(" ".join(piece.split())) for piece in pieces)


@cache
def tokenizer(language: str) -> Callable[[str], list[str]]:
    import spacy

    try:
        rules = spacy.blank(language).tokenizer
    except ImportError as error:
        raise InputError(
            f"spaCy cannot cut the language {language!r} into words here: give a code such as en or de, "
            f"or `{SPACES}` for text that has a sentence on each line and spaces between its words."
        ) from error
    return lambda sentence: [token.text for token in rules(sentence)]
