"""Which variables each word stands for: names, appositions, copulas, pronouns, "the former" and "the latter"."""

from collections.abc import Iterator, Sequence

from relations.lexicon.chains import category, chain
from relations.lexicon.vectors import gender
from relations.logic.clauses import NOMINAL, SUBJECTS, antecedent, is_copula, predication, subjects
from relations.logic.polarity import is_negated
from relations.logic.values import UNITS, Value
from relations.syntax import Parse, Token

PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself",
    )
    for form in forms.split()
}
_THIRD_PERSON = ("he", "she", "it", "they")
_MEASURES = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL")
_PLACES = ("GPE", "LOC", "FAC")
_ATTRIBUTES = "color colour shape material nationality job profession occupation".split()
_LOOK_BACK = 120  # words


def referents(parse: Parse, values: Sequence[Value]) -> tuple[tuple[int, ...], ...]:
    stands_for: dict[int, list[int]] = {}
    for value in values:
        head = parse.head_among(parse.tokens[value.start : value.end])
        stands_for |= {word: [head.index] for word in range(value.start, value.end) if word != head.index}
        for unit in parse.tokens[max(value.start - 1, 0) : value.end + 1]:  # "$5" and "5 dollars" are one amount
            if unit.text in UNITS or (unit.lemma in UNITS.values() and unit.index == value.end):
                stands_for[unit.index] = [head.index]
    amounts = {word: head for word, [head] in stands_for.items()}  # what is said of one word is said of the whole
    for token, others in _identities(parse):
        if all(amounts.get(other.index, other.index) != amounts.get(token.index, token.index) for other in others):
            stands_for.setdefault(amounts.get(token.index, token.index), [other.index for other in others])

    def resolve(word: int, seen: tuple[int, ...]) -> tuple[int, ...]:
        if word not in stands_for or len(seen) > 8:
            return (word,)
        if word in seen:
            return (min(seen[seen.index(word) :]),)
        return tuple(dict.fromkeys(v for other in stands_for[word] for v in resolve(other, (*seen, word))))[:8]

    return tuple(resolve(token.index, ()) for token in parse.tokens)


def is_name_part(parse: Parse, token: Token) -> bool:
    """The words of one name share a variable, so that "Lopez" can follow from "Maria Lopez"."""
    return token.dep == "compound" and token.pos == parse.tokens[token.head].pos == "PROPN"


def is_attribute(token: Token) -> bool:
    """A noun such as "size" or "job": its value is something that a thing has, and not the thing itself."""
    return token.pos == "NOUN" and (token.lemma in _ATTRIBUTES or category(token.lemma) == "noun.attribute")


def _identities(parse: Parse) -> Iterator[tuple[Token, list[Token]]]:
    names: dict[str, tuple[Token, set[str]]] = {}
    for token in parse.tokens:
        word = token.text.lower()
        if is_name_part(parse, token):
            yield token, [parse.tokens[token.head]]
        elif is_copula(token):
            yield from _copular(parse, token)
        elif (noun := antecedent(parse, token)) is not token:
            yield token, [noun]
        elif token.dep == "appos" and _renames(token, parse.tokens[token.head]):
            members, head = parse.conjuncts(token), parse.tokens[token.head]
            yield (head, members) if len(members) > 1 and head.pos != "PROPN" else (token, [head])
        elif word in ("former", "latter") and token.dep != "amod":
            pairs = (parse.conjuncts(t) for t in reversed(parse.tokens[: token.index]) if t.dep != "conj")
            if pair := next((p for p in pairs if len(p) > 1 and p[0].pos in NOMINAL and p[-1].index < token.index), []):
                yield token, [pair[0 if word == "former" else -1]]
        elif token.pos == "PRON" and PRONOUNS.get(word) in _THIRD_PERSON and (found := _resolve(parse, token)):
            yield token, found
        elif token.pos == "PROPN":
            own = {part.lemma for part in parse.children(token, "compound")}
            first, parts = names.setdefault(token.lemma, (token, own))
            numbered = parse.children(token, "nummod", "nmod") or parse.children(first, "nummod", "nmod")
            if first is not token and (own <= parts or parts <= own) and not numbered:
                yield token, [first]


def _renames(token: Token, head: Token) -> bool:
    """Unlike the appositions in "Sasebo, Japan" and "the war (1914)"."""
    if token.pos == "NUM" or token.entity in _MEASURES or head.entity in _MEASURES:
        return False
    return not (token.entity in _PLACES and head.entity in _PLACES)


def _copular(parse: Parse, copula: Token) -> Iterator[tuple[Token, list[Token]]]:
    """A noun after a copula stands for its subject. The copula itself stands for whatever it says."""
    described, complements = predication(parse, copula)
    members = [member for subject in described for member in parse.conjuncts(subject)]
    nouns = [word for complement in complements for word in parse.conjuncts(complement) if word.pos in NOMINAL]
    if not members:
        return
    yield copula, [word for word in complements if word.pos not in NOMINAL][:1] or members
    asks_attribute = any(
        is_attribute(word) and parse.children(word, "det")[:1] and parse.children(word, "det")[0].tag in ("WDT", "WP")
        for word in (*members, *nouns)
    )
    if asks_attribute:
        return
    listed = len(nouns) > len(members) == 1 and (members[0].tag == "NNS" or nouns[0].pos == "PROPN")
    if listed and not is_negated(parse, copula):
        yield members[0], nouns
    else:
        yield from ((noun, members) for noun in nouns)


def _resolve(parse: Parse, pronoun: Token) -> list[Token]:
    """The likeliest earlier noun that agrees with the pronoun: subjects before others, and near before far."""
    kind, above = PRONOUNS[pronoun.text.lower()], parse.parent(pronoun)
    excluded: list[Token] = []
    if above and pronoun.dep != "poss":
        if pronoun.text.lower().endswith(("self", "selves")):
            return subjects(parse, above)
        if kind == "it" and is_copula(above) and parse.children(above, "xcomp", "ccomp"):
            return []  # "it is hard to say"
        excluded = parse.children(above, *SUBJECTS, "obj", "agent")
    scored = []
    for noun in parse.tokens[max(pronoun.index - _LOOK_BACK, 0) : pronoun.index]:
        if noun.pos not in NOMINAL[:3] or noun.dep in ("compound", "appos") or noun in excluded:
            continue
        group = parse.conjuncts(noun) if kind == "they" else [noun]
        if pronoun.index > group[-1].index and (fit := _agreement(parse, noun, kind, len(group) > 1)) > 0:
            role = parse.tokens[noun.head].dep if noun.dep == "conj" else noun.dep
            rank = 2 if role in (*SUBJECTS, "root") else 1 if role in ("obj", "poss", "agent") else 0
            stops = sum(word.tag == "." for word in parse.tokens[noun.index : pronoun.index])
            distance = (pronoun.index - noun.index) / 25 + 2 * max(stops - 1, 0)
            scored.append((7 * fit + rank + (role == pronoun.dep) / 2 - distance, group))
    return max(scored, key=lambda item: item[0])[1] if scored else []


def _agreement(parse: Parse, noun: Token, kind: str, coordinated: bool) -> float:
    """From 0, impossible, to 1."""
    if noun.pos == "PRON":
        return 0.9 * (PRONOUNS.get(noun.text.lower()) == kind)
    if noun.entity in _MEASURES:
        return 0
    if kind == "they" or noun.tag in ("NNS", "NNPS"):
        return kind == "they" and (coordinated or noun.tag in ("NNS", "NNPS"))
    named = noun.pos == "PROPN"
    person = noun.entity == "PERSON" if named else category(noun.lemma) == "noun.person"
    if kind == "it":
        return 0.2 * named if person else 1 - named * (0.2 + abs(gender(noun.text)) / 2)
    if not (person or named):
        return 0
    first = next((part for part in parse.children(noun, "compound") if named), noun)
    # Vectors take a nurse for a woman, so a common noun counts only if it is a word for a sex or a relative.
    telling = named or any(chain(noun.lemma, "n", word, "n") for word in ("male", "female", "relative", "woman"))
    sex = gender(first.text) * telling * (1 if kind == "she" else -1)
    return max(0.55 + 0.55 * sex, 0.02) * (1 if person or abs(sex) > 0.5 else 0.4 if noun.entity in _PLACES else 0.8)
