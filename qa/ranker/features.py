"""What the ranker knows of each candidate. A feature that does not apply is left out.

A name's prefix says which part of relqa it comes from. None tells where in its paragraph a sentence stands.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from indexing.terms import terms
from qa.candidates import Candidate
from qa.evidence import Evidence
from qa.inquiry import Inquiry, Reading
from qa.question import KIND_OF_CATEGORY, KINDS, Question
from qa.reader import overlap
from qa.scoring import normalize
from relations.lexicon.chains import category, chain
from relations.lexicon.vectors import rarity, word_vector
from relations.logic.clauses import clause_of
from relations.logic.edges import BY_WORD, ROLE_RELATIONS
from relations.logic.forms import RELATIONS, Predicate
from relations.logic.inference import CONVERSE
from relations.logic.polarity import is_negated, time_of
from relations.logic.values import MONTHS, WEEKDAYS
from relations.syntax import DEPENDENCIES, Token

Row = dict[str, float]
Features = Iterator[tuple[str, float]]

_ENTITY_KINDS = {
    "person": ("PERSON", "ORG", "NORP"),
    "time": ("DATE", "TIME"),
    "place": ("GPE", "LOC", "FAC"),
    "number": ("CARDINAL", "QUANTITY", "MONEY", "PERCENT", "DATE", "TIME"),
}
_TIMES = ("", "unreal", "present", "past", "ended")
_LOW_ENDS = frozenset("young new short small low light cheap slow near close poor thin narrow early cold weak".split())
_POS = ("PRON", "PROPN", "NOUN", "NUM", "ADJ", "ADV", "VERB")
_CONFLICTS = {
    "another": "another",
    "antonym": "antonym",
    "negation": "negation",
    "no": "negation",
    "swapped": "swapped",
    "reversed": "reversed",
}


def describe(inquiry: Inquiry, candidates: Sequence[Candidate]) -> list[Row]:
    question = inquiry.question
    of_passage = cache(lambda reading: dict(_passage(inquiry, reading)))
    of_sentence = cache(lambda evidence: dict(_sentence(question, evidence)))
    proofs = {key: dict(_proof(question, c)) for key, c in {id(c.proof): c for c in candidates}.items()}
    rows = [
        {
            **of_passage(c.reading),
            **of_sentence(c.evidence),
            **proofs[id(c.proof)],
            **dict(_span(question, c)),
            **dict(_structure(question, c)),
            **dict(_manner(question, c)),
        }
        for c in candidates
    ]
    # What is said of the same words elsewhere: another sentence may contradict them, another passage agree.
    texts = [normalize(candidate.text) for candidate in candidates]
    for text, candidate, row in zip(texts, candidates, rows, strict=True):
        same = [(c, r) for t, c, r in zip(texts, candidates, rows, strict=True) if t == text]
        row["agreeing"] = len({c.reading for c, _ in same if "reader" in c.sources})
        row["best_margin_of_text"] = max(r["margin"] for _, r in same)
        row["proof_contradicted_anywhere"] = max(r["proof_contradicted"] for _, r in same)
        if opposites := [r["proof_opposite"] for _, r in same if "proof_opposite" in r]:
            row["proof_opposite_anywhere"] = max(opposites)
        row.update({f"from_{source.replace(' ', '_')}": 1 for source in candidate.sources})
    _contest(texts, rows)
    return rows


def _contest(texts: Sequence[list[str]], rows: Sequence[Row]) -> None:
    """Marks who wins outright on the proof alone, so that the ranker need not learn that anew for each construction."""

    def standing(row: Row) -> float:
        against = (
            row["proof_contradicted_anywhere"] or row.get("proof_opposite_anywhere", 0) > row["proof_score"] + 0.05
        )
        torn = row.get("proof_opposite_anywhere", 0) > 0.8
        return -1 if against else row["proof_score"] - 0.2 * torn

    fair = [(text, standing(r)) for text, r in zip(texts, rows, strict=True) if r["echo"] < 0.5 and r["words"] <= 6]
    for own, row in zip(map(set, texts), rows, strict=True):
        rivals = [value for other, value in fair if own.isdisjoint(other)]
        row["proof_standing"] = standing(row)
        if rivals:
            row["proof_lead"] = standing(row) - max(rivals)
            row["proof_outdone"] = max(rivals) >= 0.85 and row["proof_lead"] < -0.15
            row["proof_decisive"] = standing(row) >= 0.85 and row["proof_lead"] > 0.15


def _passage(inquiry: Inquiry, reading: Reading) -> Features:
    asked, hits = inquiry.question.terms, inquiry.hits
    weights = {term: rarity(word) for word in inquiry.question.parse.text.split() for term in terms(word)}
    missing = [weights.get(term, 1.0) for term in asked - reading.sentences.all_terms]
    yield "question_terms", len(asked)
    yield "question_rarity", sum(weights.values())
    yield "kind", KINDS.index(inquiry.question.kind)
    yield "passage_cover", 1 - len(missing) / max(len(asked), 1)
    yield "passage_rare_cover", 1 - sum(missing) / max(sum(weights.values()), 0.1)
    yield "passage_rarest_missing", max(missing, default=0)
    yield "passage_margin", reading.scores.top_margin
    yield "title_cover", len(asked & reading.sentences.topic_terms) / max(len(asked), 1)
    yield "best_sentence_cover", max(len(asked & own) for own in reading.sentences.terms) / max(len(asked), 1)
    if len(hits) > 1 and hits[0].score:
        yield "retrieval", reading.hit.score / hits[0].score
        yield "retrieval_runner_up", hits[1].score / hits[0].score
        yield "retrieval_last", hits[:5][-1].score / hits[0].score
    if reading.relevance is not None:
        yield "retrieval_relevance", reading.relevance
    if reading.second_look:
        yield "proof_second_look_top", max(reading.second_look.top_margin, -40)
        yield "proof_second_look_gain", max(reading.second_look.top_margin, -40) - reading.scores.top_margin
        lookalike = reading.evidence[reading.passed_over].open_proof
        yield "proof_lookalike", lookalike.score
        yield "proof_lookalike_conflicts", sum(step.premise is not None for step in lookalike.dropped)


def _sentence(question: Question, evidence: Evidence) -> Features:
    sentences, asked = evidence.sentences, question.terms
    own = sentences.terms[evidence.number]
    rest = sentences.topic_terms.union(*(t for n, t in enumerate(sentences.terms) if n != evidence.number))
    yield "sentence_cover", len(asked & own) / max(len(asked), 1)
    yield "sentence_new_terms", len(own - asked)
    yield "cover_elsewhere", len((asked - own) & rest) / max(len(asked), 1)
    yield from ((f"proof_{mode}", score) for mode, score in evidence.mode_scores.items())
    yield "proof_open", evidence.open_proof.score
    yield "proof_size", len(question.form.predicates)
    yield "proof_question_negated", any(p.negated for p in question.form.predicates)
    yield "proof_question_ordered", question.order is not None
    yield "proof_question_time", max((_TIMES.index(p.time) for p in question.form.predicates), default=0)
    lost = [s.goal for s in evidence.open_proof.dropped if s.goal.kind != "SR"]
    for name, group in (("names", [p for p in lost if p.sort]), ("words", [p for p in lost if not p.sort])):
        elsewhere = sum(rest.issuperset(terms(p.name)) for p in group)
        yield f"proof_lost_{name}_elsewhere", elsewhere
        yield f"proof_lost_{name}_absent", len(group) - elsewhere
    # Names that the question lacks and the rest of the passage never mentions: the sentence is about something else.
    foreign = [p for p in evidence.form.predicates if p.sort and not (rest | asked).issuperset(terms(p.name))]
    if len(sentences.spans) > 1:
        yield "proof_foreign_names", len(foreign)
        yield (
            "proof_foreign_share",
            len(foreign) / max(sum(p.kind not in ("SR", "NE") for p in evidence.form.predicates), 1),
        )
    unnamed = any(p.name in ("he", "she") and p.kind == "O" for p in evidence.form.predicates)
    yield "proof_may_be_the_one_named", unnamed and any(p.sort == "name" for p in lost)
    used = {s.premise for s in evidence.open_proof.matched}
    yield "proof_premise_used", sum(p in used for p in evidence.form.predicates) / max(len(evidence.form.predicates), 1)
    spare = [word_vector(p.name) for p in evidence.form.predicates if p.pos and p not in used]
    if spare and (words := [word_vector(p.name) for p in lost if p.pos]):
        closest = (np.array(words) @ np.array(spare).T).max(axis=1)
        yield "align_lost_closest", float(closest.max())
        yield "align_lost_farthest", float(closest.min())
    links = [link for link in evidence.alignment.links if link.left and terms(link.left.text)]
    for label, count in Counter(link.label for link in links).items():
        yield f"align_{label}", count / len(links)
    yield "align_score", sum(link.score for link in links) / max(len(links), 1)
    if question.role:
        yield "role_asked", RELATIONS.index(question.role.name)
        yield "role_predicate_found", (evidence.predicate is not None) + (evidence.frame is not None)


def _proof(question: Question, candidate: Candidate) -> Features:
    proof = candidate.proof
    if opposite := candidate.evidence.disprove(candidate.span):
        yield "proof_opposite", opposite.score * (not opposite.contradictions)
        yield "proof_over_opposite", proof.score - opposite.score
    yield "proof_score", proof.score
    yield "proof_contradicted", len(proof.contradictions)
    yield "proof_dropped", len(proof.dropped)
    yield "proof_weakest", min((step.weight for step in proof.steps), default=0)
    groups: dict[str, list[float]] = {}
    for step in proof.steps:
        goal = step.goal
        names = [goal.kind if not goal.sort else "name" if goal.sort == "name" else "number"]
        if question.gap in goal.args:
            names.append("gap_relation" if goal.kind == "SR" else "gap_concept")
        elif question.role and goal.args[0] == question.role.args[0]:
            names.append("other_roles" if goal.kind == "SR" else "predicate")
        names += ["negated"] * goal.negated + ["order"] * (goal.name in CONVERSE)
        for name in names:
            groups.setdefault(name, []).append(-1 if step.status == "contradicted" else step.weight)
        if step.premise and not step.proved and (conflict := _CONFLICTS.get(step.reason.split()[0].rstrip(","))):
            yield f"proof_{conflict}", 1 + (step.status == "contradicted")
    yield from ((f"proof_{name}", sum(weights) / len(weights)) for name, weights in groups.items())
    others = {value for variable, value in proof.bindings.items() if variable != question.gap}
    yield "proof_gap_taken", question.gap is not None and proof.bindings.get(question.gap) in others


def _span(question: Question, candidate: Candidate) -> Features:
    scores, second_look, own = candidate.reading.scores, candidate.reading.second_look, terms(candidate.text)
    yield "margin", scores.margin(candidate.span)
    yield "margin_in_passage", scores.margin(candidate.span) - scores.top_margin
    yield "share", next((share for span, share in scores.best if span == candidate.span), 0)
    yield "margin_overlap", scores.expected_overlap(candidate.span)
    yield (
        "sentences",
        1 + candidate.reading.sentences.at(candidate.span[1] - 1) - candidate.reading.sentences.at(candidate.span[0]),
    )
    yield "words", len(candidate.text.split())
    yield "echo", sum(term in question.terms for term in own) / max(len(own), 1)
    best = max(filter(None, (scores, second_look)), key=lambda look: look.margin(candidate.span))
    yield "proof_look_margin", best.margin(candidate.span)
    yield "proof_look_overlap", best.expected_overlap(candidate.span)
    if second_look:
        yield "proof_passed_over", candidate.evidence.number == candidate.reading.passed_over


def _structure(question: Question, candidate: Candidate) -> Features:
    evidence, proof = candidate.evidence, candidate.proof
    parse, words = evidence.parse, evidence.words(candidate.span)
    if not words:
        return
    head = parse.head_among(words)
    yield "role_head_pos", _POS.index(head.pos) if head.pos in _POS else len(_POS)
    clause = clause_of(parse, head) or head
    yield "proof_own_time", _TIMES.index(time_of(parse, head) or time_of(parse, clause))
    yield (
        "proof_own_negated",
        is_negated(parse, clause)
        + 2 * any(word.lemma == "not" for word in parse.tokens[max(words[0].index - 1, 0) : words[-1].index]),
    )
    yield from _magnitude(question, evidence, head)
    yield "proof_stands_for_another", head.pos == "PRON" and evidence.form.referents[head.index] != (head.index,)
    yield "role_head_dep", DEPENDENCIES.index(head.dep)
    yield "role_opens_with_preposition", words[0].dep in ("case", "mark")
    if whole := evidence.locate(parse.phrase(head, ("punct",))):
        yield "role_whole_phrase", overlap(candidate.span, whole)
    if question.kind in _ENTITY_KINDS:
        fits = (
            head.entity in _ENTITY_KINDS[question.kind] or KIND_OF_CATEGORY.get(category(head.lemma)) == question.kind
        )
        yield "role_type_fits", fits + any(word.entity in _ENTITY_KINDS[question.kind] for word in words)
    if question.focus:
        found = chain(
            head.lemma, "p" if head.pos == "PROPN" else "ar" if head.pos == "ADJ" else "n", question.focus.lemma, "n"
        )
        yield "role_focus_chain", found.weight if found else 0
        yield "role_focus_vector", float(word_vector(head.text) @ word_vector(question.focus.lemma))
        yield "role_list", question.wants_list + 2 * any(word.dep == "conj" for word in words)
    witnesses = [
        s.premise for s in proof.matched if s.premise and s.goal.args == (question.gap,) and s.reason != "identity"
    ]
    if witnesses:
        yield "proof_gap_word", sum(word.start_char == witnesses[0].start_char for word in words) / len(words)
    matched = [
        word
        for s in proof.matched
        if s.premise and s.goal.kind != "SR"
        for word in parse.within(s.premise.start_char, s.premise.end_char)
    ]
    if matched:
        yield "proof_distance", min(min(abs(w.index - words[0].index), abs(w.index - words[-1].index)) for w in matched)
    preposition = parse.preposition(head)
    if question.preposition:
        yield "role_same_preposition", preposition == question.preposition
    if question.role and preposition:
        yield "role_preposition", RELATIONS.index(BY_WORD.get(preposition, "RELATED"))
        yield "role_preposition_fits", BY_WORD.get(preposition) == question.role.name
    if evidence.predicate and question.role:
        yield from _roles(question.role.name, candidate, head, evidence.predicate)
    start = evidence.span[0]
    chunks = [
        (link, overlap(candidate.span, (link.right.start_char + start, link.right.end_char + start)))
        for link in evidence.alignment.links
        if link.right
    ]
    yield "align_chunk", max((share for _, share in chunks), default=0)
    yield "align_taken", max((share * link.score for link, share in chunks), default=0)


def _manner(question: Question, candidate: Candidate) -> Features:
    if question.kind == "manner":
        evidence = candidate.evidence
        placed = ((evidence.locate(words), p) for words, p in evidence.manners)
        yield "manner_probability", max((p * overlap(candidate.span, span) for span, p in placed if span), default=0)


def _magnitude(question: Question, evidence: Evidence, head: Token) -> Features:
    """For "Who is older?" or "Who came first?", the number beside the candidate, signed so that the highest wins."""
    numbers = [p for p in evidence.form.predicates if p.sort in ("number", "year", "month", "weekday")]
    if question.order and question.is_relative and numbers:
        nearest = min(numbers, key=lambda p: (p.start_char < head.start_char, abs(p.start_char - head.start_char)))
        scale = {p.name for p in question.form.predicates if p.args == question.order.args[:1]}
        flips = (question.order.name in ("LESSER", "BEFORE")) + bool(scale & _LOW_ENDS)
        flips += nearest.sort == "year" and bool(scale & {"old", "young", "new"})
        yield "proof_magnitude", (-1) ** flips * _date_or_number([p for p in numbers if p.args == nearest.args])


def _date_or_number(parts: Sequence[Predicate]) -> float:
    """One figure by which to order the parts of a date, or a lone number."""
    steps = {"year": 400.0, "month": 32.0}
    return sum(
        steps.get(p.sort, 1) * ((MONTHS + WEEKDAYS).index(p.name) if p.name.isalpha() else float(p.name)) for p in parts
    )


def _roles(asked: str, candidate: Candidate, head: Token, predicate: Token) -> Features:
    evidence = candidate.evidence
    above = [word.index for word in evidence.parse.ancestors(head)]
    yield "role_depth", above.index(predicate.index) + 1 if predicate.index in above else -1
    yield "role_offset", head.index - predicate.index
    if evidence.frame is None:
        return
    best = {"asked": 0.0, "other": 0.0}
    for label, start, end in evidence.arguments:
        if (span := evidence.locate(evidence.own_words(start, end))) and (share := overlap(candidate.span, span)):
            name = "asked" if ROLE_RELATIONS.get(label) == asked else "other"
            if share > max(best.values()):
                yield "role_filled", RELATIONS.index(ROLE_RELATIONS.get(label, "ISA"))
            best[name] = max(best[name], share)
    yield from ((f"role_overlap_{name}", share) for name, share in best.items())
    if 0 <= (word := head.index - evidence.first_word) < len(evidence.annotation.parse.tokens):
        labels = [
            label
            for label, relation in ROLE_RELATIONS.items()
            if relation == asked or {relation, asked} == {"CAUSE", "PURPOSE"}
        ]
        probability = sum(evidence.frame.probability(label, word) for label in labels)
        yield "manner_role_probability" if asked == "MANNER" else "role_probability", probability
