import random
from dataclasses import replace

import pytest

from indexing.records import Passage
from qa.ranker.examples import Case
from qa.ranker.learning import fit, outcome, without
from qa.ranker.model import Ranker
from qa.reranking import rerank
from qa.squad import Example


def made_up_case(number, rng):
    """The candidate with the best proof is right, unless no proof is good."""
    answerable = number % 4 > 0
    scores = [rng.uniform(0, 0.4) for _ in range(3)] + [rng.uniform(0.7, 1)] * answerable
    rows = [{"proof_score": s, "margin": rng.random(), "sentence_cover": 1, "from_reader": 1} for s in scores]
    example = Example("?", ("right",) * answerable, "", f"article {number}")
    return Case("made up", "given", example, ["text"] * len(rows), rows, [float(s > 0.5) for s in scores])


def test_a_ranker_learns_to_choose_and_to_decline_and_survives_saving(tmp_path):
    rng = random.Random(0)
    cases = [made_up_case(number, rng) for number in range(400)]
    fit(cases[:300]).save(tmp_path)
    ranker = Ranker.load(tmp_path)
    assert sum(outcome(case, ranker.rank(case.rows)) for case in cases[300:]) >= 97


def test_an_ablation_removes_a_parts_features_and_its_own_candidates():
    rows = [{"from_reader": 1, "from_role": 1, "role_depth": 1, "words": 2}, {"from_role": 1, "words": 3}]
    case = replace(made_up_case(1, random.Random(0)), rows=rows, texts=["a", "b"], labels=[0, 1])
    lesser = without(case, ["role"])
    assert (lesser.rows, lesser.texts, lesser.labels) == ([{"from_reader": 1, "words": 2}], ["a"], [0])


@pytest.mark.parametrize("scores", [(0.6, 0.4), (0.4, 0.6)])
def test_another_readers_spans_are_put_right_by_the_proof(scores):
    passage = Passage("Ann was hired by Bob.")
    (ann, bob), worth_giving = rerank(
        "Who hired someone?", [(passage, (0, 3), scores[0]), (passage, (17, 20), scores[1])]
    )
    assert worth_giving
    assert bob.confidence > ann.confidence
