import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import behaviour as kept_aside
from qa.behaviour import development
from qa.behaviour.templates import load_suite

both_sets = pytest.mark.parametrize("source", [development, kept_aside])


@both_sets
@settings(max_examples=10, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_items_are_well_formed_and_answers_are_spans(source, seed):
    for example in source.examples(200, seed):
        assert example.answers
        assert all(answer and answer in example.context for answer in example.answers)
        assert 1 <= example.context.count(".") <= 4
        assert example.question.endswith("?")
        assert not re.search(r"[][{}<>|~]|  |\b[Aa] [aeiou]", f"{example.context} {example.question}")


@both_sets
def test_the_seed_decides_the_items(source):
    assert source.examples(100, seed=3) == source.examples(100, seed=3) != source.examples(100, seed=4)


@both_sets
def test_items_are_spread_evenly_over_uniquely_named_templates(source):
    count = len(load_suite(source.TEMPLATES).templates)
    assert set(Counter(example.title for example in source.examples(3 * count)).values()) == {3}


def test_the_sets_share_their_phenomena_but_no_template_or_name():
    suites = [load_suite(source.TEMPLATES) for source in (development, kept_aside)]
    kinds = [{template.kind for template in suite.templates} for suite in suites]
    assert kinds[0] == kinds[1]
    assert len(kinds[0]) == 10
    for collect in (
        lambda suite: {template.name for template in suite.templates},
        lambda suite: {re.sub(r"\{.*?\}", "_", part) for template in suite.templates for part in template.parts},
        lambda suite: {entry[""] for entry in suite.words["name"]},
    ):
        assert not collect(suites[0]) & collect(suites[1])


def test_a_template_is_filled_in_every_way_it_allows(tmp_path):
    path = tmp_path / "suite.txt"
    path.write_text("@ pet: owl\n@ aside: Hm.\n# roles saw\n- <a {pet}~ and ~Bo> [ran|hid].\n? which bird? = {pet}\n")
    examples = load_suite(path).examples(200)
    assert {(re.sub(r" ?Hm\. ?", "", example.context), example.answers) for example in examples} == {
        (f"{subject} {verb}.", answers)
        for subject, answers in [("An owl and Bo", ("An owl", "owl")), ("Bo and an owl", ("an owl", "owl"))]
        for verb in ("ran", "hid")
    }
    assert (examples[0].question, examples[0].title, examples[0].record) == (
        "Which bird?",
        "roles/saw",
        {"kind": "roles"},
    )
