"""Tells English words from names and from the halves of words."""

from relations.words import STOP_WORDS

_ENDINGS = {"": "", "s": "", "es": "", "ies": "y", "ed": "", "d": "", "ied": "y", "ing": "e", "ly": "", "er": ""}
# WordNet has no prepositions, pronouns or conjunctions, and these are made of two words.
_UNLISTED = STOP_WORDS | frozenset(
    "without himself herself itself myself yourself themselves ourselves cannot everyone everybody everything "
    "whereas whereby wherein whenever whoever whichever upon toward towards".split()
)


def is_word(word: str) -> bool:
    """`word` is in lower case, and may be inflected."""
    from relations.lexicon.wordnet import wordnet

    stems = [word.removesuffix(ending) + mended for ending, mended in _ENDINGS.items() if word.endswith(ending)]
    return word in _UNLISTED or any(stem in wordnet() for stem in (*stems, word.removesuffix("ing")))
