"""Yes/no questions. A verdict comes only from a proof or a contradiction; the reader has no say."""

from collections.abc import Sequence

from indexing.records import Hit
from indexing.terms import terms
from qa.evidence import SHORT_CHARS, Evidence, Sentences, prepare
from qa.question import analyze_question
from qa.results import Answer
from qa.retrieval import with_synonyms
from relations.lexicon.lists import WordLists
from relations.logic.forms import CORE
from relations.logic.proof import Step
from relations.parsers import ParserName

SENTENCES = 4  # the most to try
_UNIVERSAL = frozenset({"all", "every", "each", "always", "both"})
_VAGUE_PLACES = frozenset({"", "in", "at", "on", "inside", "within"})


def weigh_verdicts(text: str, hits: Sequence[Hit], lists: WordLists, parser: ParserName) -> list[Answer]:
    """The closest sentences, best first, each with its verdict if it has one."""
    asked, ranked = frozenset(terms(with_synonyms(text, lists))), []
    for sentences in (Sentences(hit.passage) for hit in hits):
        for number, own in enumerate(sentences.terms):
            short = number and len(sentences.text(number)) <= SHORT_CHARS
            around = sentences.topic_terms | (sentences.terms[number - 1] if sentences.points_back(number) else set())
            cover = len(asked & own) + len((asked - own) & around) * (0.9 if short else 0.5)
            ranked.append((cover, sentences, number))
    wanted = [(s, number) for cover, s, number in sorted(ranked, key=lambda item: -item[0])[:SENTENCES] if cover]
    question = analyze_question(prepare(text, wanted, parser), lists)
    answers = [_judge(Evidence(question, sentences, number, lists, parser)) for sentences, number in wanted]
    return sorted(answers, key=lambda answer: -answer.confidence)


def _judge(evidence: Evidence) -> Answer:
    proof = evidence.open_proof
    against = proof.contradictions
    # The relations of a contradicted name or number fall with it.
    fallen = {step.goal.args[0] for step in against if step.goal.kind != "SR"}
    rest = [s for s in proof.steps if s not in against and (s.proved or fallen.isdisjoint(s.goal.args))]
    verdict, confidence = None, proof.score / 4
    if (
        any(step.goal.kind != "SR" for step in rest)
        and all(map(_holds, rest))
        and len(fallen) <= 1
        and not _claims_more(evidence)
    ):
        verdict, confidence = not against, 0.5 + 0.45 * sum(step.weight for step in rest) / len(rest)
    return Answer(evidence.sentences.passage, *evidence.span, *evidence.span, confidence, proof, verdict)


def _claims_more(evidence: Evidence) -> bool:
    """Whether the question says more than the sentence, in words that logic forms leave out: "all", "under", or the
    lack of a "may"."""
    asked, said, proof = evidence.question.parse, evidence.parse, evidence.open_proof
    universal = [not _UNIVERSAL.isdisjoint(token.lemma for token in parse.tokens) for parse in (asked, said)]
    if universal[0] and not universal[1] and not proof.contradictions:
        return True
    for step in (step for step in proof.matched if step.premise):
        word, other = asked.head_of(*step.goal[3:5]), step.premise and said.head_of(*step.premise[3:5])
        if not word or not other:
            continue
        places = {asked.preposition(word), said.preposition(other)}
        if step.goal.name == "LOCATION" and len(places) == 2 and not places <= _VAGUE_PLACES:
            return True
        modals = {helper.lemma for helper in said.children(other, "aux") if helper.tag == "MD"}
        if step.goal.time and modals - ({"will", "must", "shall"} if step.goal.time == "present" else set()):
            return True
    return False


def _holds(step: Step) -> bool:
    """Loose links will do for circumstances, but not for who did what, and a possibility proves nothing."""
    least = 0.5 if step.goal.kind != "SR" else 0.65 if step.goal.name in CORE else 0.35
    return step.weight >= least and step.reason != "only a possibility"
