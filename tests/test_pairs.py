import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations import InputError
from relations.pairs import MAX_FILE_BYTES, read_pairs
from tests.limits import run_capped

PAIRS = [("The café opens, at nine.", 'She said "stop".'), ("It costs €5; no more.", "A dog runs.")]
CLEAN = "".join(f"{left}\t{right}\n" for left, right in PAIRS)


def read(folder, content, name="pairs.txt"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pairs(folder / name)


def texts(pairs):
    return [(pair.left, pair.right) for pair in pairs]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip(),
        *(CLEAN.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\t\t\n\n\t\n"),
        CLEAN.replace("\t", " \t\t "),
        f"Sentence 1\tSentence 2\n{CLEAN}",
        f"Pairs to check\n\ntext_a\ttext_b\n{CLEAN}",
    ],
)
def test_ways_of_saving_give_the_same_pairs(tmp_path, content):
    assert texts(read(tmp_path, content)) == PAIRS


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_spreadsheet_exports(tmp_path, separator, quoting):
    with (tmp_path / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(PAIRS)
    assert texts(read_pairs(tmp_path / "pairs.csv")) == PAIRS


def test_typed_quotation_marks_stay_and_swallow_no_lines(tmp_path):
    pairs = read(tmp_path, '"Stop," she said\t"He never closed it\nA nail\tof 5"\n')
    assert texts(pairs) == [('"Stop," she said', '"He never closed it'), ("A nail", 'of 5"')]


def test_malformed_lines_keep_their_number_and_cause(tmp_path):
    pairs = read(tmp_path, 'Cats\t"two\nlines"\n\nalone\nx\ty\tz\nDogs\tbark\n')
    assert [pair.line for pair in pairs] == [1, 4, 5, 6]
    assert [pair.problem.split(";")[0] for pair in pairs] == ["", "it has one text", "it has 3 columns", ""]


def test_a_comma_in_prose_is_no_separator(tmp_path):
    assert all(pair.problem for pair in read(tmp_path, "Well, it rains.\nYes, it does.\n"))


@pytest.mark.parametrize(("content", "cause"), [("\n\t\n", "no pairs"), ("", "no pairs"), (b"PK\x03\x04", "workbook")])
def test_unusable_files_name_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_an_oversized_file_is_refused_quickly(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(100 * MAX_FILE_BYTES)
    program = "import sys, relations.pairs as p\ntry: p.read_pairs(sys.argv[1])\nexcept ValueError as e: print(e)"
    assert "over 50 MB" in run_capped(program, tmp_path / "big", megabytes=500, seconds=5)


cells = st.text('xy ",;\n', min_size=1).filter(str.strip)


@given(st.lists(st.tuples(cells, cells), min_size=1))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("pairs") / "pairs.tsv"
    with path.open("w", newline="") as file:
        csv.writer(file, dialect="excel-tab").writerows(rows)
    assert texts(read_pairs(path)) == [(" ".join(left.split()), " ".join(right.split())) for left, right in rows]
