import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import relations
from relations.roles import tags
from relations.roles.scoring import span_scores
from tests.limits import run_capped


def roles_of(text, predicate):
    [frame] = [f for sentence in relations.analyze(text) for f in sentence.frames if f.predicate.text == predicate]
    return {role.label: role.text for role in frame.roles}


@pytest.mark.parametrize(
    ("text", "predicate", "expected"),
    [
        ("Ann opened the door slowly.", "opened", {"ARG0": "Ann", "ARG1": "the door", "MNR": "slowly"}),
        ("The door was opened by Ann on Monday.", "opened", {"ARG0": "by Ann", "ARG1": "The door", "TMP": "on Monday"}),
        ("The letter that Bo wrote was lost.", "wrote", {"ARG0": "Bo", "ARG1": "The letter"}),
        ("Ann persuaded Bo to sell the house.", "sell", {"ARG0": "Bo", "ARG1": "the house"}),
        ("Ann bought a car and sold her bicycle.", "sold", {"ARG0": "Ann", "ARG1": "her bicycle"}),
        ("What did Ann buy?", "buy", {"ARG0": "Ann", "ARG1": "What"}),
        ("We will not pay the bill.", "pay", {"MOD": "will", "NEG": "not"}),
        ("They announced the purchase of the factory.", "purchase", {"ARG1": "of the factory"}),
    ],
)
def test_roles_in_each_construction(text, predicate, expected):
    assert expected.items() <= roles_of(text, predicate).items()


@given(
    st.lists(st.sampled_from(["Ann", "ran", "gave", "é", "😀", "\n", ".", "  ", "the", "\ud800", "</s>"]), max_size=12)
)
def test_every_span_is_a_slice_of_the_text(words):
    text = " ".join(words)
    for sentence in relations.analyze(text):
        for span in (sentence, *sentence.roles, *sentence.manners, *(frame.predicate for frame in sentence.frames)):
            assert text[span.start_char : span.end_char].replace("\ud800", "?") == span.text


def test_empty_text_has_no_sentences_and_other_types_are_refused():
    assert relations.analyze("") == relations.analyze(" \n") == []
    with pytest.raises(relations.InputError, match="give it as a str"):
        relations.analyze(b"Ann ran.")


def test_a_line_of_20000_words_is_analysed_in_bounded_memory():
    program = """
import relations
sentences = relations.analyze("the old dog chased a cat and " * 2860)
print(sum(len(sentence.text.split()) for sentence in sentences), all(s.frames for s in sentences[:-1]))
"""
    assert run_capped(program).split() == ["20020", "True"]


@given(arrays(np.float32, (4, 5), elements=st.integers(-9, 0)))
def test_decoding_finds_the_best_valid_tags(scores):
    def valid(sequence):
        return all(tag % 2 or not tag or a in (tag - 1, tag) for a, tag in zip([0, *sequence], sequence, strict=False))

    found = tags.best_tags(scores)
    assert valid(found)
    assert scores[range(4), found].sum() == max(
        scores[range(4), s].sum() for s in product(range(5), repeat=4) if valid(s)
    )


def test_a_continued_argument_is_right_only_as_a_whole():
    gold = [{3: [("ARG1", 0, 2), ("ARG0", 2, 3), ("V", 3, 4), ("C-ARG1", 4, 6)]}]
    assert span_scores(gold, [{3: [("ARG1", 0, 2), ("ARG0", 2, 3)]}]) == {"precision": 50, "recall": 50, "f1": 50}


def test_the_command_prints_roles_as_text_and_json(relqa):
    assert "MNR    slowly" in relqa("analyze", "Ann opened the door slowly.").output
    [sentence] = json.loads(relqa("analyze", "-", "--json", input="Zoë opened the door.".encode("utf-16")).stdout)
    assert sentence["frames"][0]["roles"][0] == {"text": "Zoë", "start_char": 0, "end_char": 3, "label": "ARG0"}
    assert json.loads(relqa("analyze", "", "--json").stdout) == []
