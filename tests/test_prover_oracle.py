"""The prover beside two references: the examples of Blanco and Moldovan (2013), and NLTK's resolution prover."""

from itertools import pairwise

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

from benchmarks.prover import resolution
from relations.annotation import annotate
from relations.logic.export import axioms
from relations.logic.forms import LogicForm, Predicate
from relations.logic.prover import prove
from relations.logic.transform import logic_form


def forms(*sentences):
    return [logic_form(annotation) for annotation in annotate(sentences)]


def names(steps):
    return {step.goal.name for step in steps}


def test_the_paper_prints_this_form():
    [form] = forms("A woman dances.")
    assert str(form) == "woman_N(x2) & dance_V(x3) & AGENT_SR(x3, x2)"


def test_an_added_place_is_dropped_in_one_direction_only():
    plain, outside = forms("A woman is dancing in the rain.", "A woman dances in the rain outside.")
    assert prove(plain, outside).complete
    dropped = prove(outside, plain).dropped
    assert [(step.goal.name, step.status) for step in dropped if step.goal.kind != "SR"] == [("outside", "not stated")]
    assert [step.status for step in dropped if step.goal.kind == "SR"] == ["unbound"]


def test_equivalent_sentences_may_match_only_in_part():
    used, sliced = forms(
        "The man used a sword to slice a plastic bottle.", "A man sliced a plastic bottle with a sword."
    )
    proof = prove(used, sliced)
    assert {step.goal.name for step in proof.dropped if step.goal.kind != "SR"} == {"use"}
    assert names(proof.matched) >= {"man", "sword", "slice", "plastic", "bottle", "AGENT", "THEME"}
    assert 0.5 < proof.score < prove(sliced, used).score


def test_a_lexical_chain_links_makeup_to_cosmetics():
    applying, putting = forms("A woman is applying cosmetics to her face.", "A woman is putting on makeup.")
    proof = prove(applying, putting)
    [step] = [step for step in proof.steps if step.goal.name.startswith("cosmetic")]
    assert (step.status, step.premise.name, step.reason) == ("proved", "makeup", "hypernym")
    assert 0 < step.weight < 1
    assert names(proof.dropped) >= {"face", "PART"}


def test_a_shared_word_in_another_role_counts_for_less_than_in_basic_mode():
    goal, premise = forms("A man is feeding a horse.", "A monkey is biting a man.")
    assert 0 < prove(goal, premise).score < prove(goal.in_mode("basic"), premise).score


def test_dropping_unbound_predicates_keeps_bare_structure_from_counting():
    goal, premise = forms("A woman is slicing an onion.", "A horse is pulling a cart.")
    assert prove(goal, premise).score == 0
    assert names(prove(goal, premise, drop_unbound=False).matched) == {"AGENT", "THEME"}


def test_semrels_backs_off_to_basic():
    [form] = forms("Rain.")
    assert form.in_mode("semrels").predicates == form.in_mode("basic").predicates != ()


# Each word follows from the one before it, as a synonym, a hypernym or a derivation.
CHAINS = [
    [("N", "poodle"), ("N", "dog"), ("N", "canine")],
    [("N", "automobile"), ("N", "car"), ("N", "vehicle")],
    [("V", "stroll"), ("V", "walk")],
    [("V", "invent"), ("N", "inventor")],
]
words = st.sampled_from([word for chain in CHAINS for word in chain])
relations = st.sampled_from(["AGENT", "THEME", "RECIPIENT"])


def form_of(concepts, links):
    predicates = [Predicate(kind, name, (variable,)) for variable, (kind, name) in enumerate(concepts)]
    return LogicForm("", (*predicates, *(Predicate("SR", name, args) for name, args in dict.fromkeys(links))))


def links_among(count, most):
    variables = st.integers(0, count - 1)
    return st.lists(st.tuples(relations, st.tuples(variables, variables)), max_size=most)


@st.composite
def problems(draw):
    """A premise, and a goal that retells a part of it, often with a word or a relation that does not follow."""
    concepts = draw(st.lists(words, min_size=2, max_size=4))
    links = draw(links_among(len(concepts), 3))
    kept = draw(st.permutations(range(len(concepts))))[: draw(st.integers(1, 3))]
    retold = [draw(st.sampled_from(next(chain for chain in CHAINS if concepts[old] in chain))) for old in kept]
    inherited = [(name, (kept.index(a), kept.index(b))) for name, (a, b) in links if a in kept and b in kept]
    return form_of(retold, (inherited + draw(links_among(len(kept), 1)))[:2]), form_of(concepts, links)


@given(problems())
def test_a_proof_is_complete_exactly_when_resolution_finds_one(problem):
    goal, premise = problem
    found = resolution(goal, premise, seconds=20)()
    event(f"provable: {found}")
    assert prove(goal, premise).complete == found


@pytest.mark.parametrize(("known", "wanted"), [pair for chain in CHAINS for pair in pairwise(chain)])
def test_the_generated_words_are_linked_by_axioms(known, wanted):
    goal, premise = form_of([wanted], []), form_of([known], [])
    assert [*map(str, axioms(goal, premise))] == [f"all x.({known[1]}_{known[0]}(x) -> {wanted[1]}_{wanted[0]}(x))"]
