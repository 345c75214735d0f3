"""The paper's rules for two chunks, in their order of precedence."""

from collections.abc import Callable
from typing import NamedTuple

from relations.alignment.comparison import SYNONYMOUS, Comparison
from relations.alignment.phrases import Word
from relations.lexicon.chains import category

# The paper's thresholds are for word2vec. These are for MiniLM's token embeddings, and come from WordNet's words.
EQUAL = 0.6  # the mean of an equal word and the median synonym
CLOSE = 0.36  # one random pair of words in a thousand is closer
RELATED = 0.23  # one in a hundred

_OPPOSITE_PLACES = [
    pair.split("/")
    for pair in "from/to from/into for/against before/after above/below over/under inside/outside up/down".split()
]
_OTHER_MODALS = [[a, b] for a in ("must", "shall", "should") for b in ("may", "might", "can", "could")]
ABSTRACT = ("verb", *(f"noun.{name}" for name in "act event process state communication cognition group".split()))


class Rule(NamedTuple):
    label: str
    name: str
    score: Callable[[Comparison], int]  # 0 where the rule does not apply


def _graded(pair: Comparison) -> int:
    return 4 if pair.similarity >= EQUAL else 3 if pair.similarity >= CLOSE else 2


def _contrast(pair: Comparison, table: list[list[str]]) -> bool:
    """Whether each chunk has, alone, one of a pair of small words."""
    left, right = set(pair.left.spelling), set(pair.right.spelling)
    left, right = left - right, right - left
    return bool(left and right) and any((a in left and b in right) or (b in left and a in right) for a, b in table)


def _same_sense(pair: Comparison) -> bool:
    return not (pair.only_one("negation") or _contrast(pair, _OPPOSITE_PLACES) or _contrast(pair, _OTHER_MODALS))


def _all_match(pair: Comparison) -> bool:
    return not (pair.left_over or pair.right_over) and _same_sense(pair)


def _may_be_equal(pair: Comparison) -> bool:
    """Vectors put opposites, numbers, places and dates close together, so those are never equal by similarity."""
    differs = pair.only_one("conjunction") or pair.has("antonym") or not _same_sense(pair)
    return not (differs or any(word.pos == "#" or word.kind for word in pair.left_over + pair.right_over))


def _fuller_name(pair: Comparison) -> bool:
    words = pair.left_over + pair.right_over + pair.shared
    return not (pair.left_over and pair.right_over) and all(word.pos == "p" for word in words) and _may_be_equal(pair)


def _alike(pair: Comparison) -> bool:
    if pair.similarity <= EQUAL or pair.weakest < RELATED or len(pair.left.words) != len(pair.right.words):
        return False
    over = pair.left_over + pair.right_over
    if pair.has("narrower") or pair.has("broader") or not all(word.text.isalpha() for word in over):
        return False
    return _may_be_equal(pair) and (pair.weakest >= SYNONYMOUS or all(map(_is_vague, over)))


def _is_vague(word: Word) -> bool:
    """Vectors cannot tell red from blue or cat from dog, so they settle only abstract and unknown words."""
    known = category(word.lemma, word.pos)
    return word.pos != "p" and (not known or known.startswith(ABSTRACT))


def _opposed(pair: Comparison) -> bool:
    over = (a in pair.left_over and b in pair.right_over for a, b, relation in pair.related if relation == "antonym")
    return any(over) and not pair.either("number", "conjunction") and not pair.only_one("negation")


def _negated(pair: Comparison) -> bool:
    return pair.only_one("negation") and not (pair.left_over or pair.right_over)


def _reversed(pair: Comparison) -> bool:
    rest = all(any(word.text in places for places in _OPPOSITE_PLACES) for word in pair.left_over + pair.right_over)
    return rest and _contrast(pair, _OPPOSITE_PLACES) and not pair.only_one("negation")


def _adds_conjunct(pair: Comparison) -> bool:
    return "conjunction" in pair.left.marks - pair.right.marks and bool(pair.left_over) and not pair.right_over


def _adds_words(pair: Comparison) -> bool:
    return not pair.right_over and any(word.pos != "v" for word in pair.left_over)


def _narrower(pair: Comparison) -> bool:
    covered = [word for _, word, relation in pair.related if relation == "narrower"]
    return bool(pair.right_over) and all(word in covered for word in pair.right_over)


def _other_numbers(pair: Comparison) -> bool:
    return pair.both("number") and all(word.pos == "#" for word in pair.left_over + pair.right_over)


def _both_over(pair: Comparison, kind: str) -> bool:
    return all(any(word.kind == kind for word in words) for words in (pair.left_over, pair.right_over))


def _specific(name: str, test: Callable[[Comparison], bool]) -> list[Rule]:
    """`test` asks whether the left chunk is the more specific. For SPE2 it is given the chunks swapped."""
    return [Rule(label, name, lambda pair: 4 * test(pair)) for label in ("SPE1", "SPE2")]


RULES = (
    Rule("EQUI", "same words", lambda pair: 5 * (pair.left.spelling == pair.right.spelling)),
    Rule("EQUI", "same content words", lambda pair: 5 * (_all_match(pair) and not pair.has("synonym"))),
    Rule("EQUI", "synonyms", lambda pair: 5 * _all_match(pair)),
    Rule("EQUI", "fuller name", lambda pair: 5 * _fuller_name(pair)),
    Rule("EQUI", "close vectors", lambda pair: 5 * _alike(pair)),
    Rule("OPPO", "antonyms", lambda pair: 4 * _opposed(pair)),
    Rule("OPPO", "negation", lambda pair: 4 * _negated(pair)),
    Rule("OPPO", "opposite prepositions", lambda pair: 4 * _reversed(pair)),
    *_specific("extra conjunct", _adds_conjunct),
    *_specific("extra words", _adds_words),
    *_specific("hypernym", _narrower),
    Rule("SIMI", "other number", lambda pair: 3 * _other_numbers(pair)),
    Rule(
        "SIMI",
        "other modal",
        lambda pair: 4 * (not pair.left_over + pair.right_over and _contrast(pair, _OTHER_MODALS)),
    ),
    Rule("SIMI", "both times", lambda pair: 3 * _both_over(pair, "time")),
    Rule("SIMI", "both places", lambda pair: 3 * _both_over(pair, "place")),
    Rule("SIMI", "shared noun", lambda pair: min(_graded(pair), 3) * any(w.pos[0] in "np" for w in pair.shared)),
    Rule("SIMI", "similar vectors", lambda pair: _graded(pair) * (pair.similarity >= RELATED and not pair.shared)),
    Rule("REL", "shared word", lambda pair: _graded(pair) * bool(pair.shared)),
)


def first_rule(pair: Comparison) -> tuple[int, int] | None:
    """The place in `RULES` of the first rule that applies, and its score."""
    if not (
        pair.related or pair.similarity >= RELATED or pair.both("time") or pair.both("place") or pair.both("number")
    ):
        return None
    if pair.either("function") and not pair.shared:  # vectors put all function words close together
        return None
    swapped = pair.swapped()
    scores = (rule.score(swapped if rule.label == "SPE2" else pair) for rule in RULES)
    return next(((place, score) for place, score in enumerate(scores) if score), None)
