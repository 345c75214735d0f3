"""Puts what was mentioned earlier in the place of "it", "she", "there" or "that shop"."""

from collections.abc import Iterator, Sequence

from qa.followups.mentions import Mention, answer_mention, mentions, parsed, question_word
from qa.results import Result
from relations.lexicon.chains import chain
from relations.lexicon.vectors import gender
from relations.logic.clauses import SUBJECTS, clause_of
from relations.syntax import Parse, Token

_PRONOUNS = {
    word: words.split()[0]
    for words in ("it its this that", "he him his", "she her", "they them their these those", "there", "then")
    for word in words.split()
}
_POINTING = ("this", "that", "these", "those")
_OWN = ("document", "file", "report", "paper", "text", "page")  # "this report" is the one that the asker has indexed
_TURN_COST = 2.5


def replace_pronouns(question: str, earlier: Sequence[Result]) -> str:
    parse, pieces, done = parsed(question), [], 0
    taken: dict[str, str] = {}
    for word in parse.tokens:
        if word.start_char < done or not (pronoun := _PRONOUNS.get(word.text.lower())) or word.text == "IT":
            continue
        if word.dep == "det" and word.text.lower() in _POINTING:
            last = parse.tokens[word.head]
            text = _described(last, earlier) if last.index == word.index + 1 else None
        elif word.text.lower() in _POINTING and parse.preposition(word) in ("after", "before", "since", "until"):
            last, text = word, _referent(parse, word, "then", earlier)
        elif pronoun not in taken.values() and _points_out(parse, word, pronoun):
            last, text = word, _referent(parse, word, pronoun, earlier)
        else:
            continue
        if text:
            taken[text] = pronoun  # a second "it" now has its noun in the question
            pieces += [question[done : word.start_char], text]
            done = last.end_char
    return "".join([*pieces, question[done:]])


def _points_out(parse: Parse, word: Token, pronoun: str) -> bool:
    """Whether the word stands for something, and that thing is not in the question itself."""
    above = parse.parent(word)
    if pronoun in ("there", "then"):
        exists = pronoun == "there" and parse.tokens[word.index - 1].lemma == "be"
        return word.dep == "advmod" and word.index == len(parse.tokens) - 2 and not exists
    if word.dep == "mark" or word.tag in ("WDT", "IN") or (above and word.lemma == "that" and above.dep == "relcl"):
        return False
    if word.text.lower() == "it" and above and word.dep in SUBJECTS and _is_impersonal(parse, above):
        return False
    for mention in mentions(parse):
        if mention.end_char <= word.start_char and _fit(mention, pronoun):
            owner = word.dep == "poss" and mention.head.dep in (*SUBJECTS, "obj") and not mention.asks
            apart = clause_of(parse, mention.head) != clause_of(parse, word) and not mention.asks
            if owner or apart or (word.dep == "poss" and mention.head.dep in SUBJECTS and _verb_before(parse, word)):
                return False
    wh = question_word(parse)
    return not (word.dep == "poss" and wh and wh.lemma == "who" and wh.dep in SUBJECTS and _verb_before(parse, word))


def _verb_before(parse: Parse, word: Token) -> bool:
    """As in "Who lost his keys?", and not in "Who is his boss?"."""
    return any(other.pos == "VERB" for other in parse.tokens[: word.index])


def _is_impersonal(parse: Parse, verb: Token) -> bool:
    """As in "Is it safe to ride?", "How long does it take to charge the battery?" and "Did it rain?"."""
    if verb.lemma in ("rain", "snow") or parse.text.lower().startswith("what time is it?"):
        return True
    holders = [verb, *parse.children(verb, "attr", "obj")]
    clauses = [c for holder in holders for c in parse.children(holder, "xcomp", "ccomp", "advcl", "relcl", "acl")]
    if verb.lemma in ("take", "cost"):  # but "How long does it take to charge?" leaves out what is charged
        return any(parse.children(clause, "obj", "obl", *SUBJECTS) for clause in clauses)
    opened = (parse.children(clause, "aux", "mark") for clause in clauses)
    return verb.lemma in ("be", "seem", "matter", "mean") and any(
        word.lemma in ("to", "that") for words in opened for word in words
    )


def _referent(parse: Parse, word: Token, pronoun: str, earlier: Sequence[Result]) -> str | None:
    scored = []
    for salience, mention, is_answer, asked in _candidates(earlier):
        wh = question_word(asked)
        answers_to = wh.lemma if wh and is_answer else ""
        if fit := _fit(mention, pronoun, answers_to):
            place = wh if is_answer and wh else mention.head
            scored.append((salience + 4 * fit + 3 * _parallel(parse, word, asked, place), mention))
    if not scored:
        return None
    mention = max(scored, key=lambda item: item[0])[1]
    if word.text.lower() in ("there", "then"):
        own = mention.parse.preposition(mention.head)
        return f"{'in' if own in ('', 'to', 'from', 'of', 'for') else own} {mention.text}"
    if word.dep == "poss":
        return mention.text + ("'" if mention.text.endswith("s") else "'s")
    return mention.text


def _described(noun: Token, earlier: Sequence[Result]) -> str | None:
    """What "that river" stands for: the answer to a question about a river, or an earlier kind of river."""
    if noun.lemma in _OWN:
        return None
    for _, mention, is_answer, asked in sorted(_candidates(earlier), key=lambda candidate: -candidate[0]):
        sought = is_answer and _asks_for_thing(asked) and any(word.lemma == noun.lemma for word in asked.tokens)
        timed = mention.kind == "time" and noun.lemma in ("year", "day", "month") and is_answer
        if sought or timed or mention.head.lemma == noun.lemma or chain(mention.head.lemma, "n", noun.lemma, "n"):
            return f"in {mention.text}" if noun.dep == "npadvmod" else mention.text
    return None


def _candidates(earlier: Sequence[Result]) -> Iterator[tuple[float, Mention, bool, Parse]]:
    """Each mention with its salience, whether it is an answer, and its turn's question."""
    for age, result in enumerate(reversed(earlier)):
        asked = parsed(result.question)
        if answer := answer_mention(result):
            salience = 3.5 if _asks_for_thing(asked) else 0.5
            yield salience + answer.named / 2 - age * _TURN_COST, answer, True, asked
        for mention in mentions(asked):
            if not mention.asks:
                salience = 2 if mention.head.dep in (*SUBJECTS, "attr") else 1.5 if mention.head.dep == "obj" else 1
                # "What is the capital of Peru?" is about Peru, once the answer has taken the capital's place.
                holder = mention.nested and asked.tokens[mention.head.head].lemma == "be"
                yield salience + mention.named / 2 - 1.5 * holder - age * _TURN_COST, mention, False, asked


def _asks_for_thing(parse: Parse) -> bool:
    wh = question_word(parse)
    return wh is not None and wh.lemma in ("what", "which", "who", "whom", "whose")


def _fit(mention: Mention, pronoun: str, answers_to: str = "") -> float:
    """From 0, if the pronoun cannot stand for the mention, to 1. `answers_to` is the word that asked for it."""
    kind = mention.kind
    if pronoun in ("there", "then"):
        wanted, wh = ("place", "where") if pronoun == "there" else ("time", "when")
        return float(kind == wanted or answers_to == wh)
    if kind in ("time", "amount"):
        return 0
    if pronoun == "they":  # a firm is "they" too, and so, more rarely, is one person
        return 1 if mention.plural else 0.15 if kind == "person" else 0.7 * mention.named
    if mention.plural:
        return 0
    if pronoun == "it":  # the name finder takes many a firm for a person
        if answers_to in ("who", "whom") and not mention.named:
            return 0.25 * (kind != "person")  # "the crew"
        return 1 if kind != "person" else 0.25 * mention.named
    if kind != "person" and not mention.named:
        return 0
    sex = gender(mention.words[0].text) * (1 if pronoun == "she" else -1) if mention.named else 0
    human = kind == "person" or answers_to in ("who", "whom") or sex > 0.5
    return max(0.75 + 0.75 * min(sex, 1 / 3), 0) * human


def _parallel(parse: Parse, word: Token, asked: Parse, other: Token) -> int:
    """1 if the two words play the same part with the same verb, -1 if opposite parts, and otherwise 0."""
    verbs = parse.parent(word), asked.parent(other)
    if not (verbs[0] and verbs[1]) or verbs[0].lemma != verbs[1].lemma or verbs[0].pos != "VERB":
        return 0
    doer = {"nsubj": 1, "agent": 1, "nsubjpass": -1, "obj": -1}
    return doer.get(word.dep, 0) * doer.get(other.dep, 0)
