import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relations import InputError, similarities, similarity
from relations.lexicon.measures import Vocabulary, measures
from relations.sts.model import WEIGHTS, Model
from relations.sts.scoring import MAX_TEXT_CHARS
from relations.sts.train import fit
from tests.limits import run_capped

CHASE = "The dog chased the cat."


def test_scores_follow_meaning():
    others = ["A man is playing a guitar.", "A guy plays the guitar.", "A man is playing a flute.", "Oil prices fell."]
    same, reworded, related, unrelated = (similarity(others[0], other).score for other in others)
    assert same == 5 > reworded > 4 > 3 > related > 1 > 0.5 > unrelated


@pytest.mark.parametrize(
    ("text", "paraphrase", "contrast", "kind"),
    [
        (CHASE, "The cat was chased by the dog.", "The cat chased the dog.", "swapped roles"),
        (CHASE, "The dog ran after the cat.", "The dog did not chase the cat.", "negation"),
        ("The doctor helped the lawyer.", "The doctor aided the lawyer.", "The attorney helped the physician.", "swap"),
        ("Dog bites man", "Man bitten by dog", "Man bites dog", "swapped roles"),
        ("We drove from Paris to Rome.", "We drove to Rome from Paris.", "We drove from Rome to Paris.", ""),
        ("Prices rose last year.", "Prices went up last year.", "Prices fell last year.", "antonym"),
    ],
)
def test_a_contradiction_lowers_the_score(text, paraphrase, contrast, kind):
    alike, opposed = similarity(text, paraphrase), similarity(text, contrast)
    assert alike.score > opposed.score + 1
    assert not alike.contradiction
    assert opposed.contradiction and opposed.contradiction.startswith(kind)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Ann met Bo.", "Bo met Ann."),
        ("Ann talked with Bo.", "Bo talked with Ann."),
        ("Ann and Bo left.", "Bo and Ann left."),
        ("The bank is next to the school.", "The school is next to the bank."),
        ("Paris is the capital of France.", "The capital of France is Paris."),
        ("Ann is not happy.", "Ann is unhappy."),
        ("The fee is two thousand euros.", "The fee is 2,000 euros."),
        ("Ann won the race. She was happy.", "Ann was happy. She won the race."),
    ],
)
def test_another_order_or_spelling_of_the_same_fact_is_no_contradiction(left, right):
    result = similarity(left, right)
    assert result.score > 4 and not result.contradiction


def test_the_proofs_go_both_ways_and_give_the_unsupervised_score():
    result = similarity(CHASE, "The old dog chased the cat.")
    first, second = result.proofs
    assert first.goal.text == second.premise.text == CHASE
    assert first.complete and {step.goal.name for step in second.dropped} == {"old", "VALUE"}
    assert result.prover_score == pytest.approx(2.5 * (first.score + second.score), abs=1e-3)


@pytest.mark.parametrize("pair", [("", CHASE), (" \n", CHASE), ("你好", "再见"), ("😀", "😢"), ("???", "!!!")])
def test_texts_with_nothing_to_read_are_not_alike(pair):
    assert similarity(*pair).score == 0


WORDS = "the dog cat chased was by not no Ann Bo and 3 than bigger with é . , ?".split()
texts = st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join) | st.text(max_size=20)


@settings(max_examples=40)
@given(texts, texts)
def test_scores_are_symmetric_bounded_and_the_same_in_a_batch(left, right):
    forward, backward, same = similarities([(left, right), (right, left), (left, left)])
    assert 0 <= forward.score == backward.score == similarity(left, right).score <= same.score == 5
    assert 0 <= forward.prover_score == backward.prover_score <= 5


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([("a", "b"), ("a", None)], "second text of pair 2 is of type NoneType"),
        ([("a" * (MAX_TEXT_CHARS + 1), "b")], "first text of pair 1 has 5,001 characters"),
        (["ab", "cd"], "Pair 1 is not two texts"),
    ],
)
def test_bad_input_is_named(pairs, message):
    with pytest.raises(InputError, match=message):
        similarities(pairs)


def test_the_longest_repetitive_texts_stay_within_bounds():
    program = f"""
import relations
for left, right in [("The dog chased the cat. ", "The cat chased a dog. "), ("dog ", "dog cat ")]:
    print(relations.similarity(*((text * 2000)[:{MAX_TEXT_CHARS}] for text in (left, right))).score)
"""
    assert [0 < float(score) < 5 for score in run_capped(program, seconds=30).split()] == [True, True]


def test_the_model_learns_and_survives_saving(tmp_path):
    points = np.random.default_rng(0).random((600, 2))
    rows = [{"score:kept": kept, "class:dropped": dropped} for kept, dropped in points]
    ratings = 1 + 4 * points[:, 0] ** 2 - points[:, 1]
    model = fit(rows[:500], ratings[:500].tolist())
    model.save(tmp_path / "model.npz")
    assert np.abs(model.predict(rows[500:]) - ratings[500:]).mean() < 0.1
    assert Model.load(tmp_path / "model.npz").predict(rows) == pytest.approx(model.predict(rows), abs=0.01)
    assert WEIGHTS.stat().st_size < 1_000_000


def test_word_measures_follow_their_definitions():
    found = measures(("poodle", "n"), ("beagle", "n"))  # four steps apart, under "dog", which is 14 deep
    assert (found.path, found.wu_palmer) == pytest.approx((1 / 5, 28 / 32))
    assert found.leacock_chodorow * np.log(38) == pytest.approx(-np.log(5 / 38))


def test_every_word_measure_falls_with_distance():
    synonym, sibling, stranger = (measures(("car", "n"), (word, "n")) for word in ("automobile", "truck", "idea"))
    assert all(1 >= a > b > c >= 0 for a, b, c in zip(synonym, sibling, stranger, strict=True))


entries = st.sampled_from(
    [(word, "n") for word in "dog cat car idea bank zzyzx".split()]
    + [("run", "v"), ("walk", "v"), ("think", "v"), ("big", "a"), ("large", "a"), ("slowly", "r")]
)


@given(entries, st.lists(entries, min_size=1, max_size=5))
def test_a_whole_text_gives_the_best_of_its_words(word, others):
    assert Vocabulary(others).nearest(word) == pytest.approx(np.max([measures(o, word) for o in others], axis=0))


def test_the_command_shows_the_score_and_both_proofs(relqa):
    shown = relqa("similarity", CHASE, "The cat \x1b chased the dog.").stdout
    assert shown.startswith("Similarity: ") and "\x1b" not in shown
    assert "follows from A" in shown and "follows from B" in shown and "chase_V" in shown
    record = json.loads(relqa("similarity", CHASE, "The cat chased the dog.", "--json").stdout)
    assert record["contradiction"] == "swapped roles"
    assert [step["goal"]["text"] for step in record["proofs"][0]["matched"]] == ["dog", "chased", "cat"]


@pytest.mark.parametrize("arguments", [[], ["one"], ["a", "b", "c"], ["a", "b", "--input", "pairs.tsv"]])
def test_the_command_wants_two_texts_or_a_file(relqa, arguments):
    done = relqa("similarity", *arguments)
    assert done.exit_code == 2 and "Give two texts" in done.stderr


def test_malformed_lines_are_reported_and_the_rest_scored(relqa, tmp_path):
    lines = [
        "Text 1\tText 2",
        "A café.\tA café.",
        "alone",
        "",
        f"{'long ' * 2000}\tshort",
        f"{CHASE}\tOil prices fell.",
    ]
    (tmp_path / "pairs.tsv").write_bytes("\r\n".join(lines).encode("utf-16"))
    done = relqa("similarity", "--input", "pairs.tsv")
    assert done.stdout == f"2\t5.00\n6\t{similarity(CHASE, 'Oil prices fell.').score:.2f}\n"
    assert "Line 3: it has one text" in done.stderr and "Line 5: the first text has 9,999 characters" in done.stderr
    assert done.exit_code == 0
    records = json.loads(relqa("similarity", "--input", "pairs.tsv", "--json").stdout)
    assert [(record["line"], "score" in record) for record in records] == [(2, True), (3, False), (5, False), (6, True)]


def test_a_file_with_no_sound_line_fails(relqa, tmp_path):
    (tmp_path / "pairs.tsv").write_text("One sentence alone.\nAnd another.\n")
    done = relqa("similarity", "--input", "pairs.tsv")
    assert done.exit_code == 1 and "No pair could be scored" in done.stderr
