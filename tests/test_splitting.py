from hypothesis import given
from hypothesis import strategies as st

from indexing.records import Block, Document, page_at
from indexing.splitting import MAX_CHARS, split_document


@given(st.lists(st.integers(1, 90), min_size=1, max_size=6))
def test_passages_keep_every_sentence_whole_with_its_page(sizes):
    sentences = [[f"Item {n} stands on page {page}." for n in range(size)] for page, size in enumerate(sizes, 1)]
    blocks = [Block(" ".join(group), pages=((0, page),)) for page, group in enumerate(sentences, 1)]
    passages = split_document(Document(blocks))
    assert all(len(passage.text) <= MAX_CHARS and passage.text.endswith(".") for passage in passages)
    for page, group in enumerate(sentences, 1):
        for sentence in group:
            [holder] = [passage for passage in passages if sentence in passage.text]
            assert page_at(holder.pages, holder.text.index(sentence)) == page


def test_passages_stay_under_their_headings():
    blocks = [Block("Guide", 1), Block("Fees", 2), Block("Low."), Block("Hours", 2), Block("Long."), Block("End", 1)]
    passages = split_document(Document(blocks, "Title"), "guide.md")
    assert [(p.heading, p.text) for p in passages] == [
        ("Guide > Fees", "Guide\n\nFees\n\nLow."),
        ("Guide > Hours", "Hours\n\nLong."),
        ("End", "End"),
    ]
    assert {(p.title, p.source, p.page) for p in passages} == {("Title", "guide.md", None)}


def test_a_section_without_a_name_ends_the_one_before():
    blocks = [Block("Otters", 1), Block("They swim."), Block("", 1), Block("Moles dig.")]
    assert [(p.heading, p.text) for p in split_document(Document(blocks))] == [
        ("Otters", "Otters\n\nThey swim."),
        ("", "Moles dig."),
    ]
