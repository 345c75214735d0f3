"""Completes a fragment such as "Why?", "And in 2019?" or "What about Ann?" from the question before it."""

import re

from qa.followups.mentions import Mention, answer_mention, mentions, parsed, question_word
from qa.results import Result
from qa.wording import as_yes_no
from relations.lexicon.chains import category
from relations.lexicon.vectors import word_vector
from relations.logic.clauses import SUBJECTS
from relations.syntax import Parse, Token
from relations.words import AUXILIARIES, MODALS, PREPOSITIONS, WH_WORDS

_BARE = re.compile(
    r"(?:(?:since|until|for|by|to|from|with) )?"
    r"(?:why(?: not)?|when|where|whom?|how(?: (?:long|often|much|far|fast|soon))?|(?:in )?(?:what|which) year)"
    r"(?= exactly$|$)",
    re.IGNORECASE,
)
_WHY = re.compile(r"^(?:how come|why (?:is|was) (?:that|this)|why so)$", re.IGNORECASE)
_PREPOSITIONS = PREPOSITIONS | {"after", "before", "during", "since", "until", "without", "under", "over", "near"}
_HELPERS = AUXILIARIES | MODALS
_DO = {"VBD": "did", "VBZ": "does"}


def complete(fragment: str, last: Result, *, continues: bool) -> str | None:
    """The whole question, or None if this is no fragment. `continues` says that "and" or "what about" led to it."""
    asked = parsed(last.question)
    if bare := _BARE.match(_WHY.sub("why", fragment)):
        return _asked_anew(bare[0].lower(), asked, last)
    words = fragment.lower().split()
    if words[0] in _HELPERS - {"may"} or any(re.split("['’]", word)[0] in WH_WORDS for word in words):
        return None
    if words[0] in _PREPOSITIONS and len(words) > 1 and (continues or len(words) <= 4):
        preposition, rest = fragment.split(" ", 1)
        return _with_circumstance(asked, preposition.lower(), rest)
    return _with_other(asked, fragment) if continues or re.fullmatch(r"\d{4}", fragment) else None


def _asked_anew(wh: str, asked: Parse, last: Result) -> str | None:
    """The last question's event, with its answer where that is needed, under another question word."""
    text, old = asked.text.removesuffix("?"), question_word(asked)
    if positive := as_yes_no(asked.text):
        clause = positive[0].lower() + positive[1:-1]
    elif old is None or not (clause := _clause(asked, text, old, answer_mention(last))):
        return None
    if wh == "why not":
        whole = parsed(f"Why {clause}?")
        subject = next((m for m in mentions(whole) if m.head.dep in SUBJECTS), None)
        end = subject.end_char if subject else whole.tokens[min(2, len(whole.tokens) - 1)].end_char
        return f"{whole.text[:end]} not{whole.text[end:]}"
    if wh == "why" and old and old.lemma in ("when", "where") and (answer := answer_mention(last)):
        return f"Why {clause} {answer.parse.preposition(answer.head)} {answer.text}"
    if wh in ("who", "whom"):
        return f"By whom {clause}" if any(word.dep == "auxpass" for word in asked.tokens) else None
    return f"{wh} {clause}"


def _clause(asked: Parse, text: str, wh: Token, answer: Mention | None) -> str:
    """What follows a question word: "did Ann buy the car", from "Who bought the car?" and "Ann"."""
    rest = asked.tokens[wh.index + 1 :]
    first = next((word for word in rest if word.text.lower() in _HELPERS or word.pos in ("VERB", "AUX")), None)
    if first is None:
        return ""
    verb = asked.tokens[first.head] if first.dep in ("aux", "auxpass") else first
    inverted = any(subject.index > first.index for subject in asked.children(verb, *SUBJECTS))
    if wh.lemma in ("when", "where", "why", "how") and (inverted or first.index == wh.index + 1):
        counted = [word for word in rest if word.index < first.index and word.pos == "NOUN"]
        if not counted:
            return text[first.start_char :]
    if answer is None:
        return ""
    after = text[first.end_char :]
    if inverted and verb.lemma != "be":
        stranded = [word for word in asked.tokens if word.dep == "stranded"]
        place = (stranded or [verb])[-1].end_char
        return f"{text[first.start_char : place]} {answer.text}{text[place:]}"
    if first is not verb or first.lemma == "be":
        return f"{first.text} {answer.text}{after}"
    return f"{_DO.get(first.tag, 'do')} {answer.text} {first.lemma}{after}"


def _with_circumstance(asked: Parse, preposition: str, rest: str) -> str:
    """The last question with the new phrase in the place of its like, or else at the end."""
    new, scored = _mention(f"{preposition} {rest}"), []
    for old in mentions(asked):
        marks = [mark for mark in asked.children(old.head, "case") if mark.index < old.head.index]
        if old.asks or not new or not (marks or old.head.dep == "npadvmod"):
            continue
        same_kind, same_word = old.kind == new.kind, asked.preposition(old.head) == preposition
        if (same_kind and old.kind in ("time", "place")) or (
            same_word and (old.kind == "time") == (new.kind == "time")
        ):
            scored.append((same_word + _likeness(old, new), marks[0].start_char if marks else old.start_char, old))
    if not scored:
        return f"{asked.text.removesuffix('?')} {preposition} {rest}"
    _, start, old = max(scored, key=lambda item: item[0])
    return f"{asked.text[:start]}{preposition} {rest}{asked.text[old.end_char :]}"


def _with_other(asked: Parse, fragment: str) -> str | None:
    """The last question with the fragment in the place of the phrase, or the single word, that is most like it."""
    new = _mention(f"about {'today' if fragment == 'now' else fragment}")
    if new is None or any(word.tag in ("VBD", "VBZ", "VBP", "MD") for word in new.parse.tokens[2:]):
        return _with_word(asked, fragment.removeprefix("the "))
    if re.fullmatch(r"[a-z]+-[a-z]+", fragment) and (whole := _with_word(asked, fragment)):
        return whole
    olds = [old for old in mentions(asked) if not old.asks and (old.kind == "time") == (new.kind == "time")]
    if not olds:
        timed = f"{asked.text.removesuffix('?')} {'' if _is_relative(new) else 'in '}{fragment}"
        return timed if new.kind == "time" else None
    old = max(olds, key=lambda old: _likeness(old, new))
    start, end = old.start_char, old.end_char
    if old.nested and not new.nested and not new.named and new.words[0].lemma == "the":  # "And the currency?"
        end = old.head.end_char
    if new.head.lemma == "one":  # "And the red one?"
        fragment = re.sub(r"\bones?\b", lambda _: old.head.text, fragment)
    elif _is_relative(new):
        start = min([start, *(mark.start_char for mark in asked.children(old.head, "case"))])
    return f"{asked.text[:start]}{fragment}{asked.text[end:]}"


def _is_relative(time: Mention) -> bool:
    """Whether it is a time that takes no preposition."""
    return time.kind == "time" and time.words[0].lemma in ("last", "next", "this", "today", "yesterday", "tomorrow")


def _with_word(asked: Parse, word: str) -> str | None:
    """For an adjective or a verb: "And part-time?", "And sold?"."""
    spans = [
        (match.span(), _similarity(match[0], word))
        for match in re.finditer(r"\w[\w-]*", asked.text)
        if match[0].lower() not in WH_WORDS | _HELPERS | _PREPOSITIONS
    ]
    if " " in word or not spans:
        return None
    (start, end), similarity = max(spans, key=lambda item: item[1])
    return f"{asked.text[:start]}{word}{asked.text[end:]}" if similarity > 0.3 else None


def _mention(prepositional: str) -> Mention | None:
    """The phrase's noun. It is parsed inside a sentence, as the parser saw such phrases in training."""
    parse = parsed(f"Ask {prepositional}.")
    found = [mention for mention in mentions(parse) if mention.head.index > 1]
    return min(found, key=lambda mention: (mention.start_char, -mention.end_char), default=None)


def _likeness(old: Mention, new: Mention) -> float:
    same_class = not old.named and not new.named and category(old.head.lemma) == category(new.head.lemma)
    return (
        2 * _similarity(old.head.lemma, new.head.lemma)
        + (old.kind == new.kind)
        + (old.named == new.named)
        + 0.3 * same_class
        + 0.3 * (old.nested == new.nested)
        + 0.2 * (old.head.dep in SUBJECTS)
    )


def _similarity(one: str, other: str) -> float:
    return float(word_vector(one.lower()) @ word_vector(other.lower()))
