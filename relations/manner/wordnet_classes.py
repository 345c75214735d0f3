"""Draws from WordNet the word classes that the tagger ships with. Only training imports this."""

import re
from collections.abc import Callable, Container, Iterable, Mapping

from relations.lexicon.wordnet import wordnet
from relations.manner.model import Lexicon

# A class is everything under some synsets, each named by a word and part of its gloss. The first that fits wins.
_NOUN_CLASSES = {
    "manner": {"manner": "how something is done", "method": "way of doing", "means": "how a result"},
    "illness": {"ill health": "", "symptom": "medicine", "injury": "physical damage", "disorder": "physical condition"},
    "machine": {"conveyance": "transportation", "machine": "mechanical or electrical", "electronic equipment": ""},
    "tool": {"device": "invented for", "implement": "", "weapon": "fighting", "equipment": ""},
    "language": {"language": "systematic means"},
    "place": {"structure": "thing constructed", "way": "any artifact", "facility": "building or place"},
}
_VERB_CLASSES = {"harm": {"die": "pass from physical life", "kill": "cause to die", "injure": "bodily harm"}}
_ADVERB_CUES = {
    "degree": r"\b(degree|extent|intensifier|extremely|very|completely|amount)\b",
    "view": r"\b(respect|regard|point of view|standpoint|terms of|doubt|truth|fact|appearances?|hoped|likelihood)\b",
    "time": r"\b(times?|past|future|days?|years?|weeks?|months?|period|intervals?|moment|occasions?|often|soon)\b",
    "place": r"\b(place|direction|toward|towards|position|location|side)\b",
    "manner": r"\b(manner|way|fashion)\b|(^|; )with(out)? |^[a-z]+ly\b",
    "means": r"^(by|using)\b",
}
_FLAT_ADVERBS = frozenset("fast faster fastest hard harder well aloud loud louder slower quicker headlong".split())
_GLOSSED_MANNER = re.compile(r"\bin an? .+ manner\b")
# Each stands for its cluster of similar adjectives. Said of a machine, those of performance describe how it works.
_ADJECTIVE_CLASSES = {
    "skill": {"skilled": "", "unskilled": "", "competent": "properly", "incompetent": "not qualified"},
    "conduct": dict.fromkeys(
        "careful careless cautious reckless diligent negligent graceful gradual sudden violent aggressive "
        "polite impolite prompt thorough hurried unhurried systematic steady unsteady energetic gentle".split(),
        "",
    ),
    "performance": {
        "fast": "acting or moving",
        "slow": "not moving quickly",
        "noisy": "loud and nonmusical",
        "quiet": "free of noise",
        "efficient": "without wasting",
        "inefficient": "",
        "reliable": "worthy of reliance",
        "unreliable": "not worthy",
        "accurate": "conforming exactly",
    },
}
_APPRAISALS = "good bad poor excellent terrible heavy hard".split()  # of a doer, they are about the doing
_IMPLICIT = re.compile(
    r"(?:to )?(?P<verb>[a-z]+)(?: or [a-z]+)?(?P<particle> (?:about|around|along|up|down|out|off|away|at))?"
    r"(?: \([^)]*\))? (?P<manner>"
    r"(?:in|with) an? (?:[a-z-]+,? ){1,4}?(?:manner|way|fashion|voice|tone|gait|motion|movement|sound|noise)\b"
    r"|with (?:[a-z-]+,? ){1,3}?(?:steps|strides|movements|force|effort|difficulty|care)\b"
    r"|(?:very )?(?P<adverb>[a-z]+)(?:(?: and| or) [a-z]+ly)?(?![-'a-z]))"
)


def compile_lexicon(usage: Mapping[str, str]) -> Lexicon:
    """Each word is classed by its commonest sense, since the tagger does not tell senses apart."""
    net = wordnet()
    words = [word for word in net.words if word.isalpha()]
    nouns, verbs, adverbs = ({w: found for w in words if (found := net.synsets(w, pos))} for pos in "nvr")
    dictionary = {w for w, senses in adverbs.items() if any(_GLOSSED_MANNER.search(net.gloss(s)) for s in senses)}
    adverb_classes = {word: _adverb_class(word, synsets) for word, synsets in adverbs.items()}
    manner_adverbs = _FLAT_ADVERBS | {
        word
        for word, kind in adverb_classes.items()
        if word.endswith("ly") and kind.startswith(("manner", "other")) and "manner" in kind
    }
    verb_class = _classifier(_VERB_CLASSES, "v")
    return Lexicon(
        nouns=_noun_classes(nouns),
        verbs={word: verb_class(synsets[0]) for word, synsets in verbs.items() if _is_common(word, "v")}
        | {word: "harm" for word, synsets in verbs.items() if verb_class(synsets[0]) == "harm"},
        adverbs=adverb_classes | dict.fromkeys(_FLAT_ADVERBS, "manner"),
        adjectives=_adjective_classes(manner_adverbs & adverbs.keys()),
        dictionary=dict.fromkeys(dictionary, True),
        implicit={word: meaning for word in verbs if (meaning := _implied_manner(word, manner_adverbs))},
        usage=usage,
    )


def _named(names: Mapping[str, str], pos: str) -> set[int]:
    net = wordnet()
    return {next(s for s in net.synsets(word, pos) if gloss in net.gloss(s)) for word, gloss in names.items()}


def _classifier(classes: Mapping[str, Mapping[str, str]], pos: str) -> Callable[[int], str]:
    """Gives a synset's class, or else its lexicographer's file: "time", "feeling", "motion"."""
    net, tops = wordnet(), {name: _named(names, pos) for name, names in classes.items()}

    def classify(synset: int) -> str:
        above = net.ancestors(synset)
        fitting = (name for name, top in tops.items() if not top.isdisjoint(above))
        return next(fitting, net.category(synset).partition(".")[2])

    return classify


def _is_common(word: str, pos: str) -> bool:
    senses = wordnet().senses(word, pos)
    return len(senses) > 2 or any(map(wordnet().uses, senses))


def _noun_classes(nouns: Mapping[str, list[int]]) -> dict[str, str]:
    """Common nouns, and the rare ones of the classes that decide a phrase. A person named for a verb is a "doer"."""
    net, classify, classes = wordnet(), _classifier(_NOUN_CLASSES, "n"), {}
    for word, synsets in nouns.items():
        kind = classify(synsets[0])
        if kind == "person" and word.endswith(("er", "or", "ist", "ant", "ent")):
            related = (s for sense in net.senses(word, "n")[:1] for s in net.linked("derivation", sense))
            kind = "doer" if any(net.pos(net.synset(sense)) == "v" for sense in related) else kind
        if kind in ("manner", "illness", "machine", "tool", "doer") or _is_common(word, "n"):
            classes[word] = kind
    return classes


def _adverb_class(word: str, synsets: Iterable[int]) -> str:
    """The kind of its first sense, then the kinds of the others, then whether its adjective is one like "chemical"."""
    net = wordnet()
    first, *others = (
        next((kind for kind, cue in _ADVERB_CUES.items() if re.search(cue, gloss)), "other")
        for gloss in (re.sub(r" ?\(.*?\) ?", "", net.gloss(synset)) for synset in synsets)
    )
    adjectives = net.linked("pertainym", net.senses(word, "r")[0])
    relational = any(net.category(net.synset(sense)) == "adj.pert" for sense in adjectives)
    return " ".join([first, *sorted(set(others) - {first, "other"}), *["relational"] * relational])


def _adjective_classes(manner_adverbs: Iterable[str]) -> dict[str, str]:
    """An adjective that is in no cluster but has a manner adverb is of the weakest class, "manner"."""
    net, classes = wordnet(), {}
    for adverb in manner_adverbs:
        for sense in net.linked("pertainym", net.senses(adverb, "r")[0]):
            if net.category(net.synset(sense)) != "adj.pert":
                classes[net.word(sense)] = "manner"
    for kind, names in _ADJECTIVE_CLASSES.items():
        cluster = {synset for head in _named(names, "a") for synset in (head, *net.linked("similar", head))}
        words = {net.word(sense) for synset in cluster for sense in net.members(synset)}
        classes |= {word: kind for word in words if word in names or net.synsets(word, "a")[0] in cluster}
    return {word: kind for word, kind in classes.items() if word.isalpha()} | dict.fromkeys(_APPRAISALS, "skill")


def _implied_manner(verb: str, manner_adverbs: Container[str]) -> str:
    """The opening of a troponym's gloss, where that is a more general verb and a manner: "speak softly"."""
    net = wordnet()
    senses = net.senses(verb, "v")
    uses, synset = [net.uses(sense) for sense in senses], net.synset(senses[0])
    if 2 * uses[0] < sum(uses) or not net.linked("hypernym", synset):
        return ""
    found = _IMPLICIT.match(net.gloss(synset))
    if not found or found["verb"] in (verb, "make", "become", "keep") or not net.senses(found["verb"], "v"):
        return ""
    vague = re.search("certain|particular|specifi", found["manner"])
    if vague or (found["adverb"] and found["adverb"] not in manner_adverbs):
        return ""
    return f"{found['verb']}{found['particle'] or ''} {found['manner']}"
