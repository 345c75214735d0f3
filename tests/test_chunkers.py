import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations import InputError
from relations.alignment.brackets import read_chunked
from relations.alignment.crf_chunker import Chunker, shared_chunker
from relations.alignment.rule_chunker import chunk_by_rules
from relations.alignment.scoring import score_chunks
from relations.alignment.train_chunker import fit, lesson
from relations.alignment.treebank import chunk_starts
from relations.roles.propbank import Annotated
from relations.spacy_parser import parse_sentences

both = pytest.mark.parametrize("chunk", [chunk_by_rules, lambda p: shared_chunker().chunk(p)], ids=["rules", "crf"])


def chunks(chunk, text):
    return [text[start:end] for start, end in chunk(parse_sentences([text])[0])]


@both
@pytest.mark.parametrize(
    "expected",
    [
        ["The old man", "sat", "on a bench", "."],
        ["She", "picked up", "the phone", "."],
        ["The cat and the dog", "are sleeping", "in front of the fire", "."],
        ["Ann", "bought", "bread", "and", "Bob", "sold", "milk", "."],
        ["The meeting", "was held", "on 2020-03-05", "."],
    ],
)
def test_merges(chunk, expected):
    assert chunks(chunk, " ".join(expected)) == expected


@both
@given(
    text=st.lists(st.sampled_from([*"the dog 's ran , - / of and not 5 é ( up".split(), " ", " ", "\n"])).map("".join)
)
def test_chunks_hold_every_character_once(chunk, text):
    assert "".join("".join(chunks(chunk, text)).split()) == "".join(text.split())


def test_the_crf_learns_a_convention_that_the_rules_lack():
    [parse] = parse_sentences(["A cat sat on the mat"])
    assert chunks(Chunker(fit([lesson(parse, {0, 2, 4})] * 10)).chunk, parse.text) == ["A cat", "sat on", "the mat"]


def test_chunks_from_a_tree():
    words = "The very old man has picked up cups and plates in town .".split()
    tags = "DT RB JJ NN VBZ VBN RP NNS CC NNS IN NN .".split()
    tree = "(TOP(S(NP* (ADJP* *) *) (VP* (VP* (PRT*) (NP(NP*) * (NP*)) (PP* (NP*)))) *))".split()
    assert chunk_starts(Annotated(words, tags, tree, {})) == {0, 4, 7, 10, 12}


def test_words_outside_brackets_are_a_chunk():
    text, spans = read_chunked("[ A  cat ] is not[here][ ] .")
    assert [text[start:end] for start, end in spans] == ["A cat", "is not", "here", "."]


@pytest.mark.parametrize(("text", "cause"), [("[ a [ b ]", "no closing"), ("[ a ] b ]", "closes no chunk")])
def test_unmatched_brackets(text, cause):
    with pytest.raises(InputError, match=cause):
        read_chunked(text)


def test_chunks_are_scored_over_the_texts_own_tokens():
    gold = [[(0, 5), (6, 11)], [(0, 1), (2, 3), (4, 5)]]
    system = [[(0, 5), (6, 10), (10, 11)], [(0, 3), (4, 5)]]
    assert score_chunks(["A cat naps.", "a b c"], gold, system) == (3 / 5, 1 / 2)
