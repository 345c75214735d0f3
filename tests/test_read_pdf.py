import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.readers import HAS_OCR, pdf
from indexing.records import page_at
from relations import InputError
from tests.documents import document, lines, passages, texts
from tests.pdfs import PICTURE, column, grid, pdf_bytes

EAST = "The east lock was dug by hand in the winter of the great frost, and it has leaked ever since that year."
WEST = "The west weir was raised by a metre after the flood, and the mill beside it now stands in still water."


def furnished(number, content):
    return [(72, 760, "Canal Trust Review", 9), *content, (290, 40, f"Review, page {number + 6}", 9)]


def page_of(data, words):
    [passage] = [passage for passage in passages("a.pdf", data) if words in passage.text]
    return page_at(passage.pages, passage.text.index(words))


def test_pages_count_from_one_and_include_blank_ones():
    blocks = document("a.pdf", pdf_bytes(["The fee is", "low."], [], ["It opens in May."])).blocks
    assert [(block.text, block.pages) for block in blocks] == [
        ("The fee is low.", ((0, 1),)),
        ("It opens in May.", ((0, 3),)),
    ]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("order", [None, lambda line: -line[1], lambda line: -line[0]], ids=["down", "across", "back"])
def test_columns_are_read_down_however_they_are_drawn(order, turned):
    body = column(textwrap.wrap(EAST, 36)) + column(textwrap.wrap(WEST, 36), x=320)
    page = [(72, 740, "Report on the locks and weirs of the whole canal", 16), *sorted(body, key=order)]
    blocks = document("a.pdf", pdf_bytes(page, turned=turned)).blocks
    assert [(block.text, block.level) for block in blocks] == [(page[0][2], 1), (EAST, 0), (WEST, 0)]


def test_a_sentence_crosses_a_page_around_its_footnote_footer_and_header():
    first = [*column(["The board met twice and agreed that the next elec-"]), (72, 90, "1 See the minutes.", 8)]
    data = pdf_bytes(furnished(1, first), furnished(2, column(["tion will be run by Ida Roy."])))
    assert texts("a.pdf", data) == [
        "The board met twice and agreed that the next election will be run by Ida Roy.",
        "1 See the minutes.",
    ]
    assert (page_of(data, "board"), page_of(data, "tion will"), page_of(data, "Ida")) == (1, 2, 2)


def test_figures_that_differ_from_page_to_page_are_no_running_text():
    pages = [
        [(72, 750, f"Invoice: {1001 + n}"), (72, 690, f"Step {n + 1}"), (72, 50, f"Total {n * 7 + 5}")]
        for n in range(3)
    ]
    text = " ".join(lines("a.pdf", pdf_bytes(*pages)))
    assert all(
        f"Invoice: {1001 + n}" in text and f"Step {n + 1}" in text and f"Total {n * 7 + 5}" in text for n in range(3)
    )


@pytest.mark.parametrize("repeated", [True, False])
def test_a_table_keeps_its_headers_onto_the_next_page(repeated):
    head, xs = ["Lock", "Keeper", "Rise"], [72, 200, 330]
    first = grid([head, ["Upper", "Ida Roy", "2.5"], ["Middle", "", "1.0"]], xs, top=720)
    second = grid([head, ["Lower", "Kai Berg", "3.1"], ["Sea", "Al Fry", "0.4"]], xs, top=720)[0 if repeated else 3 :]
    data = pdf_bytes(furnished(1, first), furnished(2, second))
    assert lines("a.pdf", data) == [
        "Lock: Upper (Keeper: Ida Roy; Rise: 2.5).",
        "Lock: Middle (Rise: 1.0).",
        "Lock: Lower (Keeper: Kai Berg; Rise: 3.1).",
        "Lock: Sea (Keeper: Al Fry; Rise: 0.4).",
    ]
    assert (page_of(data, "2.5"), page_of(data, "3.1")) == (1, 2)


def test_tables_one_under_another_keep_their_own_headers():
    page = [*grid([["Lock", "Rise"], ["Upper", "2"]], [72, 200]), (72, 655, "Boats", 14, True)]
    page += grid([["Boat", "Crew"], ["Tern", "4"]], [72, 200], top=632)
    assert texts("a.pdf", pdf_bytes(page)) == ["Lock: Upper (Rise: 2).", "Boats", "Boat: Tern (Crew: 4)."]


def test_wrapped_cells_are_joined():
    rows = [["Role", "Duty", "Hours"], ["Keeper", "Opens the gates and", "40"], ["", "logs each boat", ""]]
    assert lines("a.pdf", pdf_bytes(grid([*rows, ["Clerk", "Files", "9"]], [72, 180, 380], pitch=12))) == [
        "Role: Keeper (Duty: Opens the gates and logs each boat; Hours: 40).",
        "Role: Clerk (Duty: Files; Hours: 9).",
    ]


def test_an_invoice_keeps_its_labels():
    page = column(["Number:", "Due:"], top=720) + column(["A-17", "3 June"], x=160, top=720)
    page += column(["Bill to:", "Rowan Cafe"], top=650) + column(["Ship to:", "Dock Road"], x=300, top=650)
    page += grid([["Item", "Qty", "Amount"], ["Cups", "10", "20.00"], ["", "Total", "20.00"]], [72, 300, 420], top=580)
    assert lines("a.pdf", pdf_bytes([*page, (72, 440, "Approved by:")], typed=(150, 440, "Nia Brook"))) == [
        "Number: A-17.",
        "Due: 3 June.",
        "Bill to: Rowan Cafe.",
        "Ship to: Dock Road.",
        "Item: Cups (Qty: 10; Amount: 20.00).",
        "Total: 20.00.",
        "Approved by: Nia Brook.",
    ]


def test_a_form_beside_a_shorter_address_keeps_its_labels():
    page = column(["Kite Ltd", "Mill Lane"]) + column(["Number:", "Date:", "Due:"], x=330)
    found = lines("a.pdf", pdf_bytes(page + column(["17", "4 May", "3 June"], x=440)))
    assert found == ["Kite Ltd", "Mill Lane.", "Number: 17.", "Date: 4 May.", "Due: 3 June."]


def test_bullets_make_a_list_and_not_a_table():
    page = [(72, 700, "Boaters need:"), (80, 686, "•"), (100, 686, "a licence that is valid for")]
    page += [(100, 672, "the year"), (80, 658, "•"), (100, 658, "a rope")]
    assert texts("a.pdf", pdf_bytes(page)) == ["Boaters need:\n- a licence that is valid for the year\n- a rope"]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 24), st.integers(1, 5), st.booleans()), max_size=40))
def test_no_word_is_lost_wherever_it_stands(places):
    spots = {(x, y): (count, bold) for x, y, count, bold in places}
    page = [
        (40 + 90 * x, 650 - 7 * y, " ".join([f"w{x}x{y}y"] * count)[: 8 * count], 8 + count, bold)
        for (x, y), (count, bold) in spots.items()
    ]
    text = " ".join(lines("a.pdf", pdf_bytes(page, ["End."]))).lower()
    assert set(re.findall(r"w\d+x\d+y", text)) == {f"w{x}x{y}y" for x, y in spots}


def test_scanned_pages_are_named_when_there_is_no_ocr(monkeypatch):
    monkeypatch.setattr(pdf, "HAS_OCR", False)
    with pytest.raises(InputError, match=r"needs OCR.*relqa\[ocr\]"):
        document("a.pdf", pdf_bytes(PICTURE))
    partly = document("a.pdf", pdf_bytes(["Typed."], PICTURE, [], PICTURE))
    assert [block.text for block in partly.blocks] == ["Typed."]
    assert "pages 2, 4" in partly.unread


@pytest.mark.skipif(not HAS_OCR, reason="needs the ocr extra")
def test_a_scanned_page_is_read(tmp_path):
    import pypdfium2

    pypdfium2.PdfDocument(pdf_bytes(["The toll is 40 pence."]))[0].render(scale=2).to_pil().save(tmp_path / "a.pdf")
    assert texts("a.pdf", (tmp_path / "a.pdf").read_bytes()) == ["The toll is 40 pence."]
