import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.sentences import MAX_SENTENCE_CHARS, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid $3.50 for No. 7.", "She left."],
        ["J. R. Hart joined the U.S. Army.", "He moved to the U.S.", "The rest stayed."],
        ['"Why?" she asked.', '"Because."', "Nobody laughed!"],
        ["naps help adults.", "they should be short."],
        ["It ended in 1990 .", "Then it began ."],
        ["1. Open the lid.", "2. Press start."],
        ["The fee is paid by\nZoë in\nMay.", "It is low."],
    ],
)
def test_boundaries(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_a_line_that_ends_by_itself_is_a_sentence():
    assert split_sentences("Fees\nThe fee is low") == [(0, 4), (5, 19)]


@given(st.text(st.sampled_from('aB1 .?"\n,é。'), max_size=60), st.integers(1, 40))
def test_sentences_cover_the_text_in_order_and_are_bounded(piece, repeats):
    text = piece * repeats
    sentences = [text[start:end] for start, end in split_sentences(text)]
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(0 < len(sentence) <= MAX_SENTENCE_CHARS and sentence == sentence.strip() for sentence in sentences)
