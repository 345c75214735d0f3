"""Lexical chains: what follows from a word, and what it rules out. A chain is weaker the longer it is, and the rarer
the senses at its ends.

`pos` is one or more of WordNet's letters, or "p" for a proper name.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from relations.lexicon.wordnet import wordnet

WEAKEST = 0.35
_SENSES = 5
_REMEMBERED = 20_000
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.ascii_fold()).filter(Filter.stemmer("english")).build()
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_NAMED = ("noun.location", "noun.group", "noun.object")  # the rest would make Bill a document
_NEGATIVE_PREFIXES = ("un", "non", "non-")

Meaning = int | str  # a synset, or a stem


class Chain(NamedTuple):
    weight: float
    kind: str


Reach = Mapping[Meaning, Chain]


def chain(word: str, pos: str, target: str, target_pos: str) -> Chain | None:
    """The strongest chain by which `target` follows from `word`: from "dog" to "animal", and not the other way."""
    return strongest(consequences(word, pos), meanings(target, target_pos))


def opposition(word: str, pos: str, target: str, target_pos: str) -> Chain | None:
    return strongest(opposites(word, pos), meanings(target, target_pos))


def strongest(reached: Reach, wanted: Mapping[Meaning, float]) -> Chain | None:
    found = [Chain(reached[key].weight * wanted[key], reached[key].kind) for key in wanted.keys() & reached.keys()]
    return best if found and (best := max(found)).weight >= WEAKEST else None


@lru_cache(_REMEMBERED)
def meanings(word: str, pos: str) -> dict[Meaning, float]:
    return {stem(word): 1.0, **{wordnet().synset(sense): weight for sense, weight in reversed(_senses(word, pos))}}


@lru_cache(_REMEMBERED)
def consequences(word: str, pos: str) -> dict[Meaning, Chain]:
    reached: dict[Meaning, Chain] = {stem(word): Chain(0.85, "same stem")}
    senses = _senses(word, pos)
    if "a" in pos:  # "purple" is a colour and "steel" a material only as nouns
        senses += tuple((sense, 0.85 * weight) for sense, weight in _ranked(wordnet().senses(word, "n")[:2]))
    for sense, weight in senses:
        for synset, strength, kind in _follow(sense):
            if weight * strength >= WEAKEST and weight * strength > reached.get(synset, (0,))[0]:
                reached[synset] = Chain(weight * strength, kind)
    return reached


@lru_cache(_REMEMBERED)
def opposites(word: str, pos: str) -> dict[Meaning, Chain]:
    """The meanings that the word rules out, strongest last."""
    net = wordnet()
    found: list[tuple[float, Meaning]] = [(1.0, stem(prefix + word)) for prefix in _NEGATIVE_PREFIXES]
    found += [(1.0, stem(word[len(prefix) :])) for prefix in _NEGATIVE_PREFIXES[1:] if word.startswith(prefix)]
    found += [(0.7, stem(net.word(other))) for own in net.senses(word, pos) for other in net.linked("antonym", own)]
    for sense, weight in _senses(word, pos):
        synset = net.synset(sense)
        sources = [(member, 1.0 if member == sense else 0.8) for member in net.members(synset)]
        if not any(net.linked("antonym", member) for member, _ in sources):  # "tiny" is opposed through "small"
            sources = [(member, 0.8) for head in net.linked("similar", synset) for member in net.members(head)]
        for source, strength in sources:
            for other in map(net.synset, net.linked("antonym", source)):
                found.append((weight * strength, other))
                found += [(weight * strength * 0.75, near) for near in net.linked("similar", other)]
    return {meaning: Chain(weight, "antonym") for weight, meaning in sorted(found, key=lambda item: item[0])}


@lru_cache(_REMEMBERED)
def antonyms(word: str, pos: str) -> tuple[str, ...]:
    """The words at the other end of the word's scale."""
    net = wordnet()
    synsets = [key for key, found in opposites(word, pos).items() if isinstance(key, int) and found.weight > 0.5]
    senses = (sense for synset in synsets for sense in net.members(synset) if net.linked("antonym", sense))
    return tuple(dict.fromkeys(map(net.word, senses)))


@lru_cache(_REMEMBERED)
def doers(word: str, pos: str) -> tuple[str, ...]:
    """The nouns for one who does a verb ("inventor"), or the verbs that such a noun comes from."""
    net = wordnet()
    found = []
    for sense, _ in _senses(word, pos)[:3]:
        for other in net.linked("derivation", sense):
            noun, verb = (sense, other) if pos == "n" else (other, sense)
            if net.pos(net.synset(verb)) == "v" and net.word(noun).endswith(("er", "or", "ist", "ant", "ent")):
                is_doer = net.category(net.synset(noun)) in ("noun.person", "noun.group")
                found += [net.word(other)] * (is_doer and net.word(noun) != net.word(verb))
    return tuple(dict.fromkeys(found))


@lru_cache(_REMEMBERED)
def category(word: str, pos: str = "n") -> str:
    """The broad class of the word's commonest sense, such as "noun.person", or the empty string."""
    return next((wordnet().category(wordnet().synset(sense)) for sense, _ in _senses(word, pos)), "")


@lru_cache(_REMEMBERED)
def is_part(part: str, whole: str) -> bool:
    """Whether WordNet has the one noun as a part or member of the other, as a wheel is of a car."""
    wholes = {found for synset in wordnet().synsets(part, "n")[:2] for found in wordnet().linked("holonym", synset)}
    return bool(wholes) and not wholes.isdisjoint(consequences(whole, "n"))


def stem(word: str) -> str:
    return "".join(_STEMMER.analyze(word))


@lru_cache(_REMEMBERED)
def _senses(word: str, pos: str) -> tuple[tuple[int, float], ...]:
    net = wordnet()
    if pos == "p":
        return _ranked([sense for sense in net.senses(word, "n") if net.category(net.synset(sense)) in _NAMED][:2])
    forms = [word, *(word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))]
    tries = ([net.senses(form, letter) for letter in letters] for letters in (pos, "nvar") for form in forms)
    groups = next(filter(any, tries), [])  # the tagger may be wrong, so any part of speech is better than none
    found = [pair for senses in groups for pair in _ranked(senses[: _SENSES // sum(map(bool, groups)) + 1])]
    # "slowly" means slow, and what was closed is closed.
    found += [
        (other, 0.9 * weight)
        for sense, weight in found
        if word.endswith("ly")
        for other in net.linked("pertainym", sense)
    ]
    if pos == "v":
        found += [(sense, 0.85) for sense in net.senses(f"{word.removesuffix('e')}ed", "a")[:1]]
    return tuple(sorted(found, key=lambda pair: -pair[1]))


def _ranked(senses: list[int]) -> tuple[tuple[int, float], ...]:
    """Each sense with a weight that falls with its rank, and with its rarity in the tagged corpus."""
    uses = [wordnet().uses(sense) + 1 for sense in senses]
    most = max(uses, default=1)
    return tuple(
        (sense, 0.96**rank * (0.6 + 0.4 * (used / most) ** 0.5))
        for rank, (sense, used) in enumerate(zip(senses, uses, strict=True))
    )


def _follow(sense: int) -> Iterator[tuple[int, float, str]]:
    net = wordnet()
    synset = net.synset(sense)
    decay = 0.92 if net.pos(synset) == "n" else 0.75  # the nouns' hierarchy is far deeper than the verbs'
    for above, distance in net.ancestors(synset).items():
        yield above, 0.9 * decay**distance, "hypernym" if distance else "synonym"
    similar = net.linked("similar", synset)
    for near in similar:
        yield near, 0.8, "similar word"
    for source in [synset, *similar[:1]] if net.pos(synset) == "a" else []:
        yield from ((quality, 0.75, "attribute") for quality in net.linked("attribute", source))
    for link in ("entailment", "cause"):
        yield from ((result, 0.7, "entailment") for result in net.linked(link, synset))
    if net.category(synset) == "noun.location":
        yield from ((whole, 0.6, "part of") for whole in net.linked("holonym", synset))
    for other in net.linked("derivation", sense) + net.linked("pertainym", sense):
        for above, distance in net.ancestors(net.synset(other)).items():
            if distance < 2:
                yield above, 0.8 * 0.7**distance, "derivation"
