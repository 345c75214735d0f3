"""What all readers share, and plain text."""

import textwrap
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.readers import READERS
from indexing.readers.limits import MAX_DEPTH, MAX_UNPACKED_BYTES
from relations import InputError
from relations.decoding import decode
from tests.documents import document, lines, texts
from tests.limits import run_capped
from tests.office import docx_bytes, paragraph, xlsx_bytes, zip_bytes
from tests.pdfs import pdf_bytes

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
PROSE = "Renée’s crêpes cost €4 – paid\nin cash.\n\nThey sell out.\n"
READ = ["Renée’s crêpes cost €4 – paid in cash.", "They sell out."]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", PROSE, READ),
        ("A.MD", PROSE, READ),
        ("a.html", "<p>" + PROSE.replace("\n\n", "<p>"), READ),
        ("a.jsonl", '{"text": "Renée’s crêpes cost €4."}\n', ["Renée’s crêpes cost €4."]),
        ("a.csv", "Dish;Price\nCrêpe;€4,50\n", ["Dish: Crêpe (Price: €4,50)."]),
    ],
    ids=["text", "markdown", "html", "jsonl", "csv"],
)
def test_encodings_and_line_ends_read_alike(name, content, expected, encoding, line_end):
    assert texts(name, content.replace("\n", line_end).encode(encoding)) == expected


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf", "Zs"])))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(f"{text} the °C NaN".encode()) == f"{text} the °C NaN"


def test_a_short_windows_file_is_not_taken_for_utf16():
    assert decode("é;ü\n1;2\n".encode("cp1252")) == "é;ü\n1;2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_nul_bytes_and_terminal_codes_are_dropped(encoding):
    text = "\x1b[1;31mThe disk\x1b[0m is\x07 full.\0\0\n\n" + "\0" * 500 + "It is \x1b]8;;http://x\x1b\\late."
    assert texts("a.log", text.encode(encoding)) == ["The disk is full.", "It is late."]


@given(st.integers(50, 100), st.sampled_from(["\n", "\n\n"]))
def test_wrapping_prose_at_any_width_changes_nothing(width, line_end):
    text = "the ferry left at noon and the crew, who had slept badly, said that they would not sail again " * 4 + "so."
    assert texts("a.txt", line_end.join(textwrap.wrap(text, width))) == [text]


@pytest.mark.parametrize(
    ("divided", "whole"),
    [
        ("govern-\nment", "government"),
        ("self-\nservice", "self-service"),
        ("with-\nout", "without"),
        ("1914-\n1918", "1914-1918"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("zorb-\nix or zorb-ix", "zorb-ix or zorb-ix"),
        ("zorb-\nix", "zorbix"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_in_a_compound(divided, whole):
    assert texts("a.txt", f"They spoke at length about the {divided}.") == [f"They spoke at length about the {whole}."]


def test_a_typed_form_keeps_each_label_with_its_value():
    form = "Name: Ann\nPlace of birth:   Oslo\nSend to:\nRowan Cafe\n12 High St\n"
    assert lines("a.txt", form) == ["Name: Ann.", "Place of birth: Oslo.", "Send to: Rowan Cafe, 12 High St."]


def test_a_typed_list_keeps_its_introduction():
    text = (
        "Rules\n=====\n\nIt is cold. Bring these:\n\n* a coat that is warm enough for\n  the winter\n* boots\n\n2) Go"
    )
    assert texts("a.txt", text) == [
        "Rules",
        "It is cold.",
        "Bring these:\n- a coat that is warm enough for the winter\n- boots\n2. Go",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Plan\tPrice\nPro\t$9",
        "Plan   Price\n----   -----\nPro    $9",
        "+--+--+\n| Plan | Price |\n| Pro | $9 |\n+--+--+",
    ],
)
def test_typed_tables_keep_their_headers(table):
    assert texts("a.txt", table) == ["Plan: Pro (Price: $9)."]


def test_the_lines_of_a_log_stay_apart():
    log = [f"2024-03-0{n} 10:00:00 INFO the nightly backup of the main server has finished" for n in (1, 2, 3)]
    assert lines("a.log", "\n".join(log)) == log


def test_json_lines_keep_records_apart_and_values_as_typed():
    records = '{"id": 7, "title": "Otters", "text": "They swim."}\n\n{"text": "\\u001b[1mMoles\\u001b[0m dig."}\n'
    blocks = document("a.jsonl", records + '{"unit_price": 1.50, "name": "Tea", "from": {"city": "Goa"}}').blocks
    assert [(block.text, block.level) for block in blocks] == [
        ("Otters", 1),
        ("They swim.", 0),
        ("", 1),
        ("Moles dig.", 0),
        ("", 1),
        ("Name: Tea (unit price: 1.50; from city: Goa).", 0),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "no text"),
        ("a.html", b"<script>x</script>", "no text"),
        ("a.txt", bytes(range(256)) * 9 + b"\x81", "not text"),
        ("a.pdf", pdf_bytes(["Hello."])[:120], "damaged"),
        ("a.docx", docx_bytes(paragraph("Hello."))[:300], "damaged"),
        ("a.docx", zip_bytes({"a.txt": "x"}), "damaged"),
        ("a.docx", xlsx_bytes({"A": [[1]]}), "not the kind"),
        ("a.xlsx", docx_bytes(paragraph("Hello.")), "not the kind"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("a.jsonl", b'{"a": 1}\n{"a": ', "line 2"),
        ("a.xls", b"x", r"save a copy as \.xlsx"),
        ("a.exe", b"MZ", "kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_name_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        document(name, data)


_PIECES = (
    '<table> <tr> <td> <th> <ul> <li> <dl> <dt> <dd> <br> <h1> </td> # - 1. | : , ; " { } [ ] a Name 7 é --- -'.split()
)


@pytest.mark.parametrize("ending", sorted({reader: ending for ending, reader in READERS.items()}.values()))
@given(st.lists(st.sampled_from([*_PIECES, " ", "  ", "\t", "\n", "\n", "\n\n"]), max_size=40).map("".join))
def test_any_content_is_read_or_refused_by_name(ending, content):
    try:
        assert texts(f"a{ending}", content)
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("name", "nest"),
    [
        ("a.html", lambda depth: "<ul><li>" * (depth // 2) + "Deep."),
        ("a.html", lambda depth: "<table><tr><td>" * (depth // 3) + "Deep."),
        ("a.md", lambda depth: ">" * depth + " Deep."),
        ("a.jsonl", lambda depth: '{"a":' * depth + '"Deep."' + "}" * depth),
        ("a.docx", lambda depth: docx_bytes("<w:sdt>" * depth + paragraph("Deep.") + "</w:sdt>" * depth)),
    ],
)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(name, nest):
    assert "Deep." in texts(name, nest(MAX_DEPTH - 10))[0]
    for depth in (MAX_DEPTH + 10, 20_000):
        with pytest.raises(InputError, match="nested"):
            document(name, nest(depth))


def test_files_that_would_swell_are_refused_within_small_caps(tmp_path):
    archive = zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("word/document.xml", "w") as part:
        for _ in range(MAX_UNPACKED_BYTES // 10**6 + 1):
            part.write(b" " * 10**6)
    (tmp_path / "b.html").write_text("<table><tr>" + "<td colspan=1000 rowspan=999>x" * 99 + "<tr>" * 999)
    program = """
import sys, pathlib, relations, indexing.readers
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try: indexing.readers.read_document(path, path.read_bytes())
    except relations.InputError as error: print(error)
"""
    unpacked, cells = run_capped(program, tmp_path, megabytes=200, seconds=10).splitlines()
    assert "250 MB" in unpacked and "5,000,000 cells" in cells
