"""From parsed and labelled sentences to their logic form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from relations.annotation import Annotation
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.lexicon.wordnet import wordnet
from relations.logic.aliases import acronyms, alias_concepts
from relations.logic.clauses import NOMINAL, antecedent, is_copula, is_verb
from relations.logic.edges import edges
from relations.logic.ellipsis import restore_ellipsis
from relations.logic.forms import LogicForm, Predicate
from relations.logic.inference import Inference
from relations.logic.order import AMOUNTS, is_degree_word, order_word
from relations.logic.polarity import has_ceased, is_formerly, is_negated, is_negator, time_of
from relations.logic.reference import PRONOUNS, is_name_part, referents
from relations.logic.values import UNITS, Value, values
from relations.roles.tags import Argument
from relations.syntax import Parse, Token, join_parses
from relations.words import DETERMINERS, PLACEHOLDERS, WH_WORDS

_KINDS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADJ": "M", "ADV": "M", "NUM": "O", "PRON": "O", "X": "N"}
_FUNCTIONAL = ("aux", "auxpass", "case", "mark", "neg", "expl", "det", "cc", "punct", "prt", "stranded")
_IDLE = frozenset("also too so as either both still now currently anymore ever yet actually".split())
_EMPTY = WH_WORDS | PLACEHOLDERS | DETERMINERS | _IDLE

Sourced = tuple[int, Predicate]  # with the word that it comes from


def logic_form(
    *sentences: Annotation,
    topic: Sequence[Parse] = (),
    before: Sequence[Parse] = (),
    glossary: str = "",
    lists: WordLists = NO_LISTS,
) -> LogicForm:
    """What the sentences say, read under `topic` (a title, a heading) and after the sentences `before`.

    Acronyms are looked up in `glossary`, which may be any text. The form's own text is that of all the parses.
    """
    written = join_parses([*topic, *before, *map(_with_verb, sentences)])
    topic_end = sum(len(parse.tokens) for parse in topic)
    focus = topic_end + sum(len(parse.tokens) for parse in before)
    parse = restore_ellipsis(written)
    amounts = values(parse)
    variables = referents(parse, amounts)
    sourced = [
        *_concepts(parse, amounts, variables, lists),
        *_relations(parse, variables, list(_roles(sentences, written, parse, focus))),
        *alias_concepts(parse, variables, lists, acronyms(f"{glossary}\n{written.text}")),
    ]
    own = [predicate for word, predicate in sourced if word >= focus]
    stated = {p[:3]: p for p in own if not p.rule}
    facts = [*stated.values(), *(p for p in own if p.rule), *_from_context(sourced, variables, topic_end, focus)]
    implied = (*facts[len(stated) :], *Inference(facts, len(parse.tokens), lists))
    return LogicForm(written.text, tuple(stated.values()), implied, parse, variables)


def _with_verb(sentence: Annotation) -> Parse:
    """The parser takes "A woman dances." for a noun phrase, but the labeller sees the event and its agent."""
    tokens = list(sentence.parse.tokens)
    for frame in sentence.frames if not any(map(is_verb, tokens)) and sentence.parse.text.endswith(".") else ():
        word = tokens[frame.predicate]
        if word.dep == "root" and any(label == "ARG0" and end == word.index for label, _, end in frame.arguments):
            tokens[word.index] = replace(word, pos="VERB", tag="VBZ")
            tokens[word.index - 1] = replace(tokens[word.index - 1], dep="nsubj")
            return Parse(sentence.parse.text, tuple(tokens))
    return sentence.parse


def _roles(
    sentences: Sequence[Annotation], written: Parse, parse: Parse, shift: int
) -> Iterator[tuple[Token, list[Argument]]]:
    """The labeller's frames, but for auxiliaries and for whatever ellipsis has rewritten."""
    moved = {old.index for old, new in zip(written.tokens, parse.tokens, strict=False) if old is not new}
    for sentence in sentences:
        for frame in sentence.frames:
            predicate = parse.tokens[frame.predicate + shift]
            if predicate.lemma != "be" and predicate.dep not in ("aux", "auxpass") and predicate.index not in moved:
                shifted = ((label, start + shift, end + shift) for label, start, end in frame.arguments)
                yield predicate, [found for found in shifted if moved.isdisjoint(range(*found[1:]))]
        shift += len(sentence.parse.tokens)


def _concepts(
    parse: Parse, amounts: Sequence[Value], variables: Sequence[Sequence[int]], lists: WordLists
) -> Iterator[Sourced]:
    counted: set[int] = set()
    for start, end, concepts, alternatives in amounts:
        counted.update(range(start, end))
        head = parse.head_among(parse.tokens[start:end])
        span = parse.tokens[start].start_char, parse.tokens[end - 1].end_char
        for parts, rule, weight in ((concepts, "", 1.0), (alternatives, "date order", 0.8)):
            for name, sort in parts:
                for variable in variables[head.index]:
                    yield (
                        start,
                        Predicate("O", name, (variable,), *span, is_negated(parse, head), sort, "", rule, weight),
                    )
    for token in parse.tokens:
        span = token.start_char, token.end_char
        if token.entity not in ("", "ORDINAL") and (
            token.head < 0 or parse.tokens[token.head].entity_start != token.entity_start
        ):
            for variable in variables[token.index]:
                yield token.index, Predicate("NE", token.entity.lower(), (variable,), *span)
        if token.index not in counted and _is_concept(parse, token) and token.lemma not in lists.stop_words:
            head = parse.tokens[token.head] if is_name_part(parse, token) else token
            negated, sort, time = is_negated(parse, head), "name" * (token.pos == "PROPN"), time_of(parse, head)
            ceased = negated and has_ceased(parse, head)
            for name, rule in _names(parse, token, variables[token.index] != (token.index,)):
                for variable in variables[token.index]:
                    kind = _KINDS.get(token.pos, "N")
                    concept = Predicate(kind, name, (variable,), *span, negated, sort, time, rule, 0.8 if rule else 1)
                    yield token.index, concept
                    if ceased:
                        yield token.index, concept._replace(negated=False, time="ended", rule="no longer")


def _names(parse: Parse, token: Token, resolved: bool) -> list[tuple[str, str]]:
    """The word's concepts, each with the rule that implies it, or "" if it is stated."""
    word = token.text.lower()
    if (token.pos == "PRON" and word in PRONOUNS) or word in ("former", "latter"):
        return [(PRONOUNS.get(word, word), "pronoun" * resolved)]
    if word in AMOUNTS:
        return [("much", "")]
    for particle in parse.children(token, "prt"):
        if (phrase := f"{token.lemma} {particle.lemma}") in wordnet():
            return [(phrase, ""), (token.lemma, "verb without its particle")]
    return [(UNITS.get(word) or (token.lemma.replace(".", "") if token.pos == "PROPN" else token.lemma), "")]


def _is_concept(parse: Parse, token: Token) -> bool:
    """Question words and "someone" say nothing of their variable, which is then free to match anything."""
    return (
        (token.pos in _KINDS or token.text in UNITS)
        and token.dep not in _FUNCTIONAL
        and (token.lemma not in _EMPTY or (token.text.isupper() and len(token.text) > 1 and token.pos == "PROPN"))
        and not is_copula(token)
        and antecedent(parse, token) is token
        and not (_is_operator(parse, token) or order_word(parse, token))
    )


def _is_operator(parse: Parse, token: Token) -> bool:
    return is_negator(parse, token) or is_degree_word(parse, token) or is_formerly(parse, token)


def _relations(
    parse: Parse, variables: Sequence[Sequence[int]], roles: Sequence[tuple[Token, list[Argument]]]
) -> Iterator[Sourced]:
    for label, governor, argument, negated, rule, weight in edges(parse, roles):
        word, above = parse.tokens[argument], parse.tokens[governor]
        if word.lemma in _IDLE or word.pos == "PUNCT" or is_formerly(parse, above):
            continue
        if word.pos not in NOMINAL and _is_operator(parse, word):
            continue
        same = not set(variables[governor]).isdisjoint(variables[argument])
        for pair in product(variables[governor], variables[argument]) if not same else ():
            yield argument, Predicate("SR", label, pair, word.start_char, word.end_char, negated, "", "", rule, weight)


def _from_context(
    sourced: Sequence[Sourced], variables: Sequence[Sequence[int]], topic_end: int, focus: int
) -> Iterator[Predicate]:
    """What the context says of the things that the sentence refers to, and, more weakly, all of the topic."""
    context = [(word, predicate) for word, predicate in sourced if word < focus]
    mentioned = {variable for found in variables[focus:] for variable in found}
    for _ in range(2):
        mentioned |= {predicate.args[-1] for _, predicate in context if predicate.args[0] in mentioned}
    for word, predicate in context:
        if predicate.args[0] in mentioned:
            yield predicate._replace(rule=predicate.rule or "reference", weight=0.95 * predicate.weight)
        elif word < topic_end:
            yield predicate._replace(rule="title", weight=0.7 * predicate.weight)
