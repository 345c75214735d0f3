"""Repairs to the parse of a question with "do", whose shape is known: do, then a subject, then a verb."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from relations.lexicon.wordnet import wordnet
from relations.syntax import Parse, Placed, Token


def repaired(parse: Parse, reparse: Callable[[Sequence[str], Sequence[Placed]], list[Parse]]) -> Parse:
    """Parsers often miss the verb of "What did Omar order?". An adverb before that word shows them the way."""
    place = _unsupported_verb(parse)
    if place is None:
        return parse
    placed = [(token.text, token.start_char) for token in parse.tokens]
    [hinted] = reparse([parse.text], [[*placed[:place], ("really", 0), *placed[place:]]])
    return _with_subject(_without_word(hinted, place) if not hinted.children(hinted.tokens[place]) else parse, place)


def _unsupported_verb(parse: Parse) -> int | None:
    """The place of the likeliest verb, if the parse does not have that shape."""
    tokens, helper = parse.tokens, _helper(parse)
    if helper is None or not parse.text.endswith("?") or _has_shape(parse, helper):
        return None
    rest = tokens[helper.index + 1 :]
    first = next((word for word in rest if word.dep != "neg" and word.pos != "ADV"), None)
    if first is None or (first.tag == "VB" and helper.head == first.index):  # "Who did not come?"
        return None
    words = (
        w
        for w in rest
        if w.index > first.index and w.text.islower() and tokens[w.index - 1].pos not in ("DET", "ADP", "ADJ", "PART")
    )
    share, place = max(
        ((_verb_share(word.text) + (word.tag in ("VB", "VBP")), -word.index) for word in words), default=(0, 0)
    )
    return -place if share > 0.05 else None


def _with_subject(parse: Parse, place: int) -> Parse:
    """The parse with the words between "do" and the verb at `place` as that verb's subject."""
    tokens, helper, verb = list(parse.tokens), _helper(parse), parse.tokens[place]
    if helper is None or (verb.pos != "VERB" and _verb_share(verb.text) < 0.25) or _has_shape(parse, helper):
        return parse
    between = [word for word in tokens[helper.index + 1 : place] if word.dep != "neg" and word.pos != "ADV"]
    outer = [word for word in between if not helper.index < word.head < place]
    if not outer:
        return parse
    for word in parse.tokens:
        if word.head in (-1, helper.index, place):
            fronted = word.index < helper.index and word.dep in ("nsubj", "nsubjpass", "root")
            tokens[word.index] = replace(word, head=place, dep="obj" if fronted else word.dep.replace("root", "dep"))
    for word in outer[:-1]:
        tokens[word.index] = replace(word, head=outer[-1].index, dep="det" if word.pos == "DET" else "compound")
    tokens[outer[-1].index] = replace(outer[-1], head=place, dep="nsubj")
    tokens[helper.index] = replace(helper, head=place, dep="aux", pos="AUX")
    tokens[place] = replace(verb, head=-1, dep="root", pos="VERB", tag="VB")
    return Parse(parse.text, tuple(tokens))


def _without_word(parse: Parse, place: int) -> Parse:
    """The parse without one word that has no dependents."""

    def back(index: int) -> int:
        return index - (index > place)

    kept = (token for token in parse.tokens if token.index != place)
    return Parse(
        parse.text,
        tuple(replace(t, index=back(t.index), head=back(t.head), entity_start=back(t.entity_start)) for t in kept),
    )


def _helper(parse: Parse) -> Token | None:
    """The "do" of the question itself, before which there is no verb."""
    for token in parse.tokens[:8]:
        if token.text.lower() in ("do", "does", "did"):
            opening = parse.tokens[: token.index]
            return token if not any(word.pos in ("VERB", "AUX") or word.tag == "TO" for word in opening) else None
    return None


def _has_shape(parse: Parse, helper: Token) -> bool:
    verb = parse.tokens[helper.head]
    subjects = [s for word in (helper, verb) for s in parse.children(word, "nsubj", "nsubjpass", "csubj", "expl")]
    inverted = bool(subjects) and all(helper.index < subject.index < verb.index for subject in subjects)
    return helper.dep == "aux" and verb.pos in ("VERB", "AUX") and inverted


def _verb_share(word: str) -> float:
    as_verb, in_all = (sum(wordnet().uses(sense) + 1 for sense in wordnet().senses(word, pos)) for pos in ("v", "nvar"))
    return as_verb / (in_all + 1)
