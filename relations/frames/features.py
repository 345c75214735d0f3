"""What the frame models see of a sentence: its words and tags, and never its tree."""

from collections.abc import Sequence
from typing import NamedTuple

from relations.frames.lexicon import Lexicon, Match, Target, Words, particle
from relations.words import STOP_WORDS

Span = tuple[int, int]  # first word, end word (exclusive)

_RELATIVES = frozenset("that which who whom whose where when".split())
_PASSIVE_AUXILIARIES = frozenset("am is are was were be been being 's 're 'm get gets got gotten getting".split())
_PERFECT_AUXILIARIES = frozenset("has have had having 've 'd".split())
_SAME_TAG = {"VBP": "VB", "NNPS": "NNP", "PDT": "DT", "RBR": "RB", "RBS": "RB", "WP$": "WDT"}
_PUNCTUATION = frozenset(". , : `` '' ( ) -LRB- -RRB- HYPH NFP".split())
_CONTEXT = 10  # words on each side of a target


class Choice(NamedTuple):
    """One decision. An option is a tuple of parts, and options that share a part share what is learned about it."""

    features: list[str]
    bags: tuple[Sequence[str], ...]  # each is seen as the mean of its words' pretrained vectors
    options: list[tuple[str, ...]]


def head_word(words: Words, span: Span) -> int:
    """The last noun of the first run of nouns, past any possessor; failing that, the first content word."""
    start, end = span
    tags = words.tags
    for word in range(start, end):
        following = tags[word + 1] if word + 1 < end else ""
        if tags[word].startswith("NN") and not following.startswith(("NN", "POS", "HYPH")):
            return word
        if tags[word] == "PRP" or (tags[word] in ("VB", "VBG") and word > start and tags[word - 1] in ("TO", "IN")):
            return word
    return next((word for word in range(start, end) if tags[word].startswith(("VB", "JJ", "CD"))), end - 1)


def voice(words: Words, target: Target) -> str:
    """For a verb, "active", "passive" or "participle" (with no auxiliary); for another word, its part of speech."""
    if target.pos != "v":
        return target.pos
    if words.tags[target.word] in ("VBN", "VBD"):
        for word in range(target.word - 1, max(target.word - 5, -1), -1):
            if words.texts[word] in _PASSIVE_AUXILIARIES:
                return "passive"
            if words.texts[word] in _PERFECT_AUXILIARIES:
                return "active"
            if words.tags[word] not in ("RB", "CC", "VBN"):
                break
        if words.texts[target.word + 1 : target.word + 2] == ["by"]:
            return "passive"
    return "participle" if words.tags[target.word] == "VBN" else "active"


def is_relative(words: Words, spans: Sequence[Span], number: int) -> bool:
    """FrameNet gives a relative pronoun the element of the phrase just before it."""
    start, end = spans[number]
    return number > 0 and end - start <= 2 and words.texts[end - 1] in _RELATIVES and start - spans[number - 1][1] <= 1


def element_choices(lexicon: Lexicon, words: Words, target: Target, frame: str, spans: Sequence[Span]) -> list[Choice]:
    """Which of the frame's elements each span is. The spans run from left to right."""
    texts, at, mood = words.texts, target.word, voice(words, target)
    options = [(f"{frame}.{name}", name, *kin) for name, kin in lexicon.elements[frame].items()]
    sides = ["before" if end <= at else "after" if start > at else "on" for start, end in spans]
    kinds = [_phrase_kind(words, span) for span in spans]
    places = [f"{side} {kind}" for side, kind in zip(sides, kinds, strict=True)]
    own = [number for number in range(len(spans)) if not is_relative(words, spans, number)]
    shared = [f"frame {frame}", f"unit {frame} {target.lemma}.{target.pos}", f"voice {mood} {_tag(words, at)}"]
    shared += [f"pre {_word(words, at - 1)}", f"post {_word(words, at + 1)}"]
    choices = []
    for number in range(len(spans)):
        number = max(other for other in own if other <= number)  # a relative pronoun is seen as its antecedent
        (start, end), side, place = spans[number], sides[number], places[number]
        head = head_word(words, spans[number])
        gap = range(end, at) if side == "before" else range(at + 1, start)
        nominal = [other for other in own if kinds[other] == "noun" or other == number]
        pattern = " ".join(sides[other] + "*" * (other == number) for other in nominal)
        features = [
            *shared,
            f"place {place} {mood}",
            f"frame {frame} {side} {mood}",
            f"frame {frame} {place}",
            f"unit {frame} {target.lemma} {side} {mood}",
            f"pattern {mood} {pattern}",
            f"first {texts[start]}",
            f"second {_word(words, start + 1) if end - start > 1 else ''}",
            f"last {texts[end - 1]}",
            f"head {texts[head]}",
            f"ending {_tag(words, head)} {texts[head][-2:]}",
            f"opening {' '.join(_tag(words, word) for word in range(start, min(end, start + 3)))}",
            f"closing {_tag(words, end - 1)}",
            f"length {(end - start).bit_length()}",
            f"gap {side} {len(gap).bit_length()}",
            f"gap tags {side} {' '.join(_tag(words, word) for word in gap[:3])}",
            f"left {side} {_word(words, start - 1)}",
            f"right {side} {_word(words, end)}",
            *(f"between {side} {texts[word]}" for word in gap[:4]),
            *(f"other {other < number} {places[other]}" for other in own if other != number),
        ]
        if any(tag in ("VBD", "VBZ", "VBP", "MD") for tag in words.tags[start:end]):
            features.append("finite")
        others = [texts[head_word(words, spans[other])] for other in own if other != number]
        choices.append(Choice(features, ([texts[head]], texts[start:end][:12], [target.lemma], others), options))
    return choices


def context_choice(words: Words, target: Target, frames: Sequence[str]) -> Choice:
    """Which frame the context suggests, with the target hidden."""
    texts, at = words.texts, target.word
    before, after = range(at - 1, max(at - _CONTEXT, -1), -1), range(at + 1, min(at + _CONTEXT, len(texts)))
    features = [
        f"voice {voice(words, target)} {_tag(words, at)}",
        f"particle {particle(words, at)}",
        f"preposition {next((texts[word] for word in after[:6] if words.tags[word] in ('IN', 'TO')), '')}",
        f"next tags {_tag(words, at + 1)} {_tag(words, at + 2)}",
        *(f"word {step} {_word(words, at + step)}" for step in (-2, -1, 1, 2)),
        *(f"tag {step} {_tag(words, at + step)}" for step in (-2, -1, 1, 2, 3)),
    ]
    noun_before = [texts[word] for word in before if words.tags[word].startswith(("NN", "PRP"))][:1]
    head_after = [texts[head_word(words, (at + 1, after.stop))]] if after else []
    context = [texts[word] for word in (*before, *after) if texts[word].isalpha() and texts[word] not in STOP_WORDS]
    return Choice(features, (noun_before, head_after, context), [(frame,) for frame in frames])


def frame_choice(words: Words, target: Target, matches: Sequence[Match]) -> Choice:
    """Which of its lexical units the target is."""
    context, at, name = context_choice(words, target, []), target.word, f"{target.lemma}.{target.pos}"
    features = [
        f"target {name}",
        f"form {words.texts[at]}",
        f"with word {name} {_word(words, at + 1)}",
        f"with tag {name} {_tag(words, at + 1)}",
        f"after word {name} {_word(words, at - 1)}",
    ]
    options: list[tuple[str, ...]] = [(f"{frame} {unit}.{target.pos}", frame, fit) for frame, unit, fit in matches]
    return Choice(context.features + features, context.bags, options)


def _phrase_kind(words: Words, span: Span) -> str:
    start, end = span
    first = _tag(words, start)
    if first in ("IN", "TO", "WRB", "RP"):
        return words.texts[start] + " verb" * (end - start > 1 and words.tags[start + 1].startswith("VB"))
    if words.tags[end - 1] in ("POS", "PRP$"):
        return "possessor"
    if first.startswith("VB") or first == ",":
        return first
    head = words.tags[head_word(words, span)]
    return "noun" if head.startswith(("NN", "PRP", "DT", "CD", "W")) else head[:2]


def _word(words: Words, word: int) -> str:
    return words.texts[word] if 0 <= word < len(words.texts) else ""


def _tag(words: Words, word: int) -> str:
    """The tag, without the distinctions that FrameNet's taggers and the parser draw differently."""
    tag = words.tags[word] if 0 <= word < len(words.tags) else ","
    return "," if tag in _PUNCTUATION else "TO" if words.texts[word] == "to" else _SAME_TAG.get(tag, tag)
