from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa
from tests.pdfs import pdf_bytes


@pytest.mark.parametrize(
    ("question", "text", "file"),
    [
        ("Who approves requests for leave?", "workshop manager", "staff.md"),
        ("when was fenland wheels bought", "2011", "history.txt"),
        ("How are refunds paid?", "bank transfer", "shop.md"),
        ("What is the price of a full overhaul?", "£140", "shop.md"),
    ],
)
def test_answers_come_with_source_and_proof(handbook, question, text, file):
    answer = handbook.ask(question).answer
    assert answer.text.endswith(text)
    assert answer.source.endswith(file)
    assert answer.proof.matched
    assert answer.proof.premise.text.endswith(answer.sentence)


@pytest.mark.parametrize("question", ["Who supplies the tyres?", "What is the capital of Peru?", "???"])
def test_what_the_documents_do_not_say_is_declined(handbook, question):
    result = handbook.ask(question)
    assert result.answer is None
    assert result.answers == []


def test_an_empty_collection_declines(docs):
    assert docs.ask("Who won?").answer is None


def test_the_page_is_that_of_the_answer(docs, folder):
    (folder / "a.pdf").write_bytes(pdf_bytes(["The club meets weekly."], ["The treasurer is Ida Moss."]))
    docs.add(folder)
    answer = docs.ask("Who is the treasurer?").answer
    assert (answer.text, answer.page) == ("Ida Moss", 2)


def test_candidates_neither_repeat_nor_overlap():
    text = "The bridge was opened by Mayor Ida Moss in 1931. Carl Dahl opened the tunnel."
    candidates = qa.answer("Who opened something?", [text, text + " It was late."], top_k=20).candidates
    assert len(candidates) > 1
    for a, b in combinations(candidates, 2):
        assert a.confidence >= b.confidence
        assert a.text != b.text
        assert a.passage != b.passage or a.end_char <= b.start_char or b.end_char <= a.start_char


def test_offsets_count_from_the_start_of_a_long_given_passage():
    text = "The weather stayed mild. " * 400 + "Ann beat Bo in the final."
    answer = qa.answer("Who beat Bo?", ["Rain fell.", text]).answer
    assert (answer.passage.text, answer.start_char, answer.text) == (text, text.index("Ann"), "Ann")


@pytest.mark.parametrize(("question", "remedy"), [("", "empty"), (" \n", "empty"), ("why " * 300, "shorten")])
def test_unusable_questions_are_refused(handbook, question, remedy):
    with pytest.raises(qa.InputError, match=remedy):
        handbook.ask(question)


@settings(max_examples=40)
@given(st.text(min_size=1).filter(str.strip), st.lists(st.text(), max_size=3))
def test_any_text_gives_well_formed_candidates(question, noise):
    passages = [f"{text} Ann beat Bo. {text}" for text in noise] + noise
    for answer in qa.answer(question, passages).candidates:
        assert answer.passage.text in passages
        assert answer.sentence_start_char <= answer.start_char < answer.end_char <= answer.sentence_end_char
        assert 0 <= answer.confidence <= 1
