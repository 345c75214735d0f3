from pathlib import Path

import pytest

from indexing.readers import read_document
from relations import InputError
from tests.pdfs import pdf_bytes


def texts(name, data):
    return [block.text for block in read_document(Path(name), data).blocks if block.text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "A.MD"])
def test_encodings_and_line_ends_read_alike(name, encoding, line_end):
    data = "Renée’s crêpes cost €4 – paid\nin cash.\n\nThey sell out.\n".replace("\n", line_end).encode(encoding)
    assert texts(name, data) == ["Renée’s crêpes cost €4 – paid in cash.", "They sell out."]


def test_text_keeps_the_line_ends_of_a_form():
    assert texts("a.txt", b"Name: Ann\nCity: Oslo") == ["Name: Ann\nCity: Oslo"]


def test_markdown_loses_only_its_markup():
    data = b"---\ntitle: Rates\n---\n## Fees\nPay **$40** at [the desk](http://x) if `a_b` <5.\n\n"
    data += b"|Plan|Price|\n|-|-|\n|Pro|$9|"
    assert texts("a.md", data) == ["Fees", "Pay $40 at the desk if a_b <5.", "Plan: Pro; Price: $9"]
    assert read_document(Path("a.md"), data).title == "Rates"


def test_pdf_pages_count_from_one_and_include_blank_ones():
    blocks = read_document(Path("a.pdf"), pdf_bytes(["The fee is", "low."], [], ["It opens in May."])).blocks
    assert [(block.text, block.pages) for block in blocks] == [
        ("The fee is low.", ((0, 1),)),
        ("It opens in May.", ((0, 3),)),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "no text"),
        ("a.txt", bytes(range(256)) * 9 + b"\x81", "not text"),
        ("a.pdf", pdf_bytes(["Hello."])[:120], "damaged"),
        ("a.exe", b"MZ", "kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_name_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_document(Path(name), data)
