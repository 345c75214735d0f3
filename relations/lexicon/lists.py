"""A user's own vocabulary, which adds to WordNet's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Related = Mapping[str, frozenset[str]]


@dataclass(frozen=True, eq=False)
class WordLists:
    """Entries are words or phrases in lower case. Synonyms and antonyms are listed in both directions."""

    synonyms: Related = field(default_factory=dict)
    antonyms: Related = field(default_factory=dict)
    hypernyms: Related = field(default_factory=dict)  # from the narrower word to the broader ones
    stop_words: frozenset[str] = frozenset()


NO_LISTS = WordLists()
