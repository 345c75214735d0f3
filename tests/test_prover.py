from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.logic.prover import prove
from relations.logic.search import best_binding
from relations.logic.transform import logic_form
from relations.spacy_parser import parse_sentences


def proof_of(goal, premise):
    return prove(*map(logic_form, parse_sentences([goal, premise])))


@pytest.mark.parametrize(
    "premise",
    [
        "The cat was chased by the dog.",
        "The dog that chased the cat is old.",
        "The dog barked and chased the cat.",
        "The dog tried to chase the cat.",
        "The dog chased a bird and the cat.",
    ],
)
def test_roles_survive_a_change_of_construction(premise):
    assert proof_of("The dog chased the cat.", premise).score == 1


def test_swapped_roles_drop_the_relations_and_keep_the_words():
    proof = proof_of("The dog chased the cat.", "The cat chased the dog.")
    assert {step.goal.name for step in proof.dropped} == {"AGENT", "THEME"}
    assert {step.goal.name for step in proof.matched} == {"dog", "chase", "cat"}


def test_a_preposition_hangs_from_its_object():
    [parse] = parse_sentences(["He was sent out of town by Ann because of the rain."])
    phrases = {
        t.text: (t.dep, parse.preposition(t), parse.parent(t).text) for t in parse.tokens if parse.preposition(t)
    }
    assert phrases == {
        "town": ("obl", "out of", "sent"),
        "Ann": ("agent", "by", "sent"),
        "rain": ("obl", "because of", "sent"),
    }


gains, values, variables = st.sampled_from([0, 0.5, 1]), st.integers(0, 2), st.integers(0, 3)


@given(
    st.lists(st.dictionaries(values, gains, min_size=1), min_size=4, max_size=4),
    st.lists(st.tuples(variables, variables, st.dictionaries(st.tuples(values, values), gains)), max_size=6),
)
def test_the_search_agrees_with_brute_force(options, links):
    def total(binding):
        own = sum(options[variable][binding[variable]] for variable in range(4))
        return own + sum(table.get((binding[a], binding[b]), 0) for a, b, table in links)

    assert total(best_binding(dict(enumerate(options)), links)) == max(map(total, product(*options)))
