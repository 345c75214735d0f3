"""Other names for a phrase of the premise: acronyms, a user's own synonyms, and WordNet's phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from relations.lexicon.chains import category
from relations.lexicon.lists import WordLists
from relations.logic.forms import Predicate
from relations.syntax import Parse
from relations.words import STOP_WORDS

_NAME = re.compile(r"\b[A-Z][a-z]+(?:(?: (?:of|and|for|the))*[ -][A-Z][a-z]+){1,6}")
_DEFINED = re.compile(r"\(\s?([A-Z][A-Za-z]{0,5}[A-Z])s?\s?\)")
_WORDS = re.compile(r"\w+")
_LONGEST = 7  # words in a phrase


@lru_cache(256)
def acronyms(text: str) -> dict[str, frozenset[str]]:
    """Each name of several words, or phrase defined as in "paid time off (PTO)", to its initials, and back."""
    pairs = []
    for name in _NAME.finditer(text):
        words = _WORDS.findall(name.group().lower().removeprefix("the "))
        pairs.append(("".join(word[0] for word in words if word not in STOP_WORDS), " ".join(words)))
    for match in _DEFINED.finditer(text):
        letters, before = match[1].lower(), _WORDS.findall(text[max(match.start() - 100, 0) : match.start()].lower())
        for words in (before[-size:] for size in range(1, _LONGEST + 1)):
            if letters in ("".join(w[0] for w in words), "".join(w[0] for w in words if w not in STOP_WORDS)):
                pairs.append((letters, " ".join(words)))
                break
    found: dict[str, frozenset[str]] = {}
    for short, long in (pair for pair in pairs if len(pair[0]) > 1):
        found[short] = found.get(short, frozenset()) | {long}
        found[long] = frozenset({short})
    return found


def alias_concepts(
    parse: Parse, referents: Sequence[Sequence[int]], lists: WordLists, initials: Mapping[str, frozenset[str]]
) -> Iterator[tuple[int, Predicate]]:
    """(word, concept) for each word of each other name, on the variable of the phrase that it renames."""
    tables = [(initials, "acronym"), (lists.synonyms, "your synonym"), (lists.hypernyms, "your hypernym")]
    tables = [(table, rule) for table, rule in tables if table]
    words = [token for token in parse.tokens if token.pos != "PUNCT"]
    for start, first in enumerate(words):
        opening = ""
        for end, last in enumerate(words[start : start + (_LONGEST if tables else 2)], start + 1):
            written, lemma = opening + last.text.lower().replace(".", ""), opening + last.lemma
            opening = f"{written} "
            names = [
                (word, rule)
                for table, rule in tables
                if rule != "acronym" or last is not first or first.text[:2].isupper()
                for phrase in table.get(written) or table.get(lemma) or ()
                for word in _WORDS.findall(phrase)
                if word not in STOP_WORDS or word == phrase
            ]
            if end - start == 2 and first.head == last.index and first.dep in ("compound", "amod") and category(lemma):
                names.append((lemma, "phrase"))
            if names:
                head = parse.head_among(words[start:end])
                for name, rule in names:
                    for variable in referents[head.index]:
                        kind = "V" if head.pos == "VERB" else "N"
                        yield (
                            head.index,
                            Predicate(kind, name, (variable,), first.start_char, last.end_char, rule=rule, weight=0.95),
                        )
