"""What the tagger knows of a phrase: the classifier's features, and the evidence that the combination weighs."""

import math
from bisect import bisect

from relations.manner.girju import Adverb, seven_features
from relations.manner.model import Lexicon
from relations.manner.phrases import Phrase, form_of, introducer
from relations.roles.labeller import Labelled
from relations.syntax import Parse

_LENGTHS = (2, 3, 5, 9)
_CERTAINTY = 1e-4  # the labeller's probabilities are kept this far from 0 and 1


def phrase_features(parse: Parse, predicate: int, phrase: Phrase, lexicon: Lexicon) -> list[str]:
    verb, head, form = parse.tokens[predicate], phrase.head, form_of(parse, phrase)
    word, action = head.text.lower(), lexicon.verbs.get(verb.lemma, "")
    side = "after" if phrase.start > predicate else "before"
    gap = phrase.start - predicate - 1 if phrase.start > predicate else predicate - phrase.end
    place = f"{side} {min(gap, 3)}"
    features = [
        "bias",
        f"form {form}",
        f"form place {form} {place}",
        f"form predicate {form} {verb.pos}",
        f"form length {form} {bisect(_LENGTHS, phrase.end - phrase.start)}",
        f"link {head.dep} {head.head == predicate}",
        f"verb {verb.lemma}",
        f"entity {head.entity}",
    ]
    if form.startswith("adverb"):
        kind, ly = lexicon.adverbs.get(word, "unknown"), word.endswith("ly")
        first, *others = kind.split()
        features += seven_features(Adverb.in_parse(parse, head, verb), lexicon.dictionary)
        features += [f"other sense {other}" for other in others]
        features += [f"usage {share}" for share in lexicon.usage.get(word, "unseen").split()]
        features += [f"adverb with {child.lemma}" for child in parse.children(head)]
        return [
            *features,
            f"sense {first} {ly}",
            f"sense {first}",
            f"sense side {first} {side}",
            f"adverb side {word} {side}",
            f"adverb verb {verb.lemma}",
            f"adverb action {action} {ly}",
            f"adverb voice {verb.tag} {side} {ly}",
            f"adverb place {place} {ly}",
            f"adverb ending {word[-5:]}",
            f"adverb adjective {lexicon.adjectives.get(word.removesuffix('ly'))}",
            f"adverb comma {phrase.end < len(parse.tokens) and parse.tokens[phrase.end].tag == ','} {side}",
        ]
    kind = lexicon.nouns.get(head.lemma, head.tag) if head.pos in ("NOUN", "PROPN") else head.tag
    if form == "complex nominal":
        return [
            *features,
            f"modifier {word}",
            f"modifier class {kind} {lexicon.adjectives.get(word)}",
            f"modifier ending {word[-2:]}",
            f"modified {verb.lemma}",
        ]
    opening = introducer(parse, phrase)
    return [
        *features,
        *(f"with {opening} {child.dep}" for child in parse.children(head)),
        f"head {head.lemma}",
        f"class {kind}",
        f"opening {opening}",
        f"opening form {opening} {form} {side}",
        f"opening head {opening} {head.lemma}",
        f"opening class {opening} {kind}",
        f"opening tag {opening} {head.tag} {head.dep == 'agent'}",
        f"opening verb {opening} {verb.lemma}",
        f"opening action {opening} {action}",
        f"opening bare {opening} {head.tag == 'NN' and not parse.children(head, 'det', 'poss')}",
        f"opening next {opening} {parse.tokens[min(phrase.start + 1, phrase.end - 1)].lemma}",
    ]


def evidence(frame: Labelled, phrase: Phrase, classifier_odds: float) -> dict[str, float]:
    return {
        "bias": 1.0,
        "classifier": classifier_odds,
        "labeller": logit(min(frame.probability("MNR", word) for word in {phrase.start, phrase.end - 1})),
        "argument": float(any(start == phrase.start and end == phrase.end for _, start, end in frame.arguments)),
    }


def logit(probability: float) -> float:
    probability = min(max(probability, _CERTAINTY), 1 - _CERTAINTY)
    return math.log(probability / (1 - probability))
