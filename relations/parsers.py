"""Which parser gives the dependency view: spaCy's, the shipped meta parser, or a user's own."""

import os
from collections.abc import Callable, Sequence

from relations.errors import InputError
from relations.spacy_parser import parse_sentences
from relations.syntax import Parse

SPACY = "spacy"

ParserName = str | os.PathLike[str] | None  # "spacy", "meta" or a file; by default RELQA_PARSER, or else "spacy"
ParseSentences = Callable[[Sequence[str]], list[Parse]]


def chosen_parser(name: ParserName) -> ParseSentences:
    """Two results are equal if they stand for the same model."""
    name = name or os.environ.get("RELQA_PARSER") or SPACY
    if str(name).lower() == SPACY:
        return parse_sentences
    from relations.parser.storage import load
    from relations.parser.view import Viewer

    parser = load(name)
    if not parser.tagger.is_common("the"):
        raise InputError(f"{name} did not learn from English, which is all that relqa reads: give `meta`.")
    return Viewer(parser)
