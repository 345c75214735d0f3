import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.splitting import MAX_CHARS
from relations.sentences import split_sentences
from tests.documents import lines, passages

ROWS = ["Name: Ida (zip: 02134; land: NA; fee: 7,25).", "Name: Kai (zip: 00901; land: US; fee: 1,10)."]


def written(rows, **options):
    csv.writer(stream := io.StringIO(), **options).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", [[], [["Members"], []], [["Members", "", "", ""]], [["Exported:", "2024-01-05"]]])
@pytest.mark.parametrize("between", [[], [[]], [["", "", "", ""]], [["name", "zip", "land", "fee"]]])
def test_separators_titles_and_empty_rows_change_nothing(separator, above, between):
    rows = [*above, ["name", "zip", "land", "fee"], ["Ida", "02134", "NA", "7,25"], *between]
    assert lines("a.csv", written([*rows, ["Kai", "00901", "US", "1,10"]], delimiter=separator))[-2:] == ROWS


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("sep=;\nItem;Note\nTea;hot, sweet", ["Item: Tea (Note: hot, sweet)."]),
        ("Ida,31,Goa\nKai,45,Rome", ["Ida (31; Goa).", "Kai (45; Rome)."]),
        ("Crop,2021,2022\nRye,5,6", ["Crop: Rye (2021: 5; 2022: 6)."]),
        (",Basic,Pro\nSeats,1,5", ["Seats (Basic: 1; Pro: 5)."]),
        ("Crop,North,,South,\n,Jan,Feb,Jan,Feb\nRye,1,2,3,4", [
            "Crop: Rye (North Jan: 1; North Feb: 2; South Jan: 3; South Feb: 4)."
        ]),
        ("#,Name,Age\n1,Ida,31", ["Name: Ida (#: 1; Age: 31)."]),
        ("Country,Capital\nPeru,Lima\nMali,Bamako",
         ["Country: Peru (Capital: Lima).", "Country: Mali (Capital: Bamako)."]),
        ("Applicant,Ida Roy\nCity,Goa", ["Applicant: Ida Roy.", "City: Goa."]),
        ("Keeper,Ida Kowalczyk\nBeat,Upper river", ["Keeper: Ida Kowalczyk.", "Beat: Upper river."]),
        ("Fruit,Best season\nPlum,Late summer", ["Fruit: Plum (Best season: Late summer)."]),
        ("Kite Ltd,Number:,17\n,Due:,May", ["Kite Ltd.", "Number: 17.", "Due: May."]),
        ("Order:,A7,Placed:,May\nBuyer:,Ida,,", ["Order: A7.", "Placed: May.", "Buyer: Ida."]),
        ("Item,Qty,Cost\nTea,2,4\n,Total,4", ["Item: Tea (Qty: 2; Cost: 4).", "Total: 4."]),
        ("Item,Cost\nTea,4\n\nRoom,Seats\nHall,90", ["Item: Tea (Cost: 4).", "Room: Hall (Seats: 90)."]),
        ("Item,Cost\nTea,4,hot\nPie,5\nBun,6",
         ["Item: Tea (Cost: 4; hot).", "Item: Pie (Cost: 5).", "Item: Bun (Cost: 6)."]),
        ("Guests\nIda\nKai", ["Guests.", "- Ida", "- Kai"]),
    ],
)  # fmt: skip
def test_headers_and_labels_are_found(table, expected):
    assert lines("a.csv", table) == expected


def test_a_stray_quotation_mark_loses_no_row():
    found = lines("a.csv", 'Item,Size\n"Nail,2\nPipe,3" wide\nRod,4')
    assert found[1:] == ['Item: Pipe (Size: 3" wide).', "Item: Rod (Size: 4)."]


@given(st.integers(1, 60), st.integers(3, 70))
def test_every_cell_shares_a_sentence_with_its_header_its_key_and_the_title(height, width):
    grid = [[f"key{y}x", *(f"value {y}-{x}x" for x in range(1, width))] for y in range(height)]
    found = passages("a.csv", written([["Stock list"], [f"head{x}" for x in range(width)], *grid]))
    assert all(len(passage.text) <= MAX_CHARS and passage.text.startswith("Stock list.\n") for passage in found)
    sentences = [passage.text[a:b] for passage in found for a, b in split_sentences(passage.text)]
    for row in grid[:: max(height // 3, 1)]:
        for x, cell in enumerate(row[1:], 1):
            [sentence] = [sentence for sentence in sentences if f"head{x}: {cell}" in sentence]
            assert sentence.startswith(f"Head0: {row[0]} (")


@given(st.lists(st.lists(st.sampled_from(["", "", "w", "w:", "1"]), min_size=1, max_size=5), min_size=1, max_size=7))
def test_no_cell_is_lost_whatever_the_shape_of_the_table(kinds):
    grid = [[kind and f"{kind[0]}{y}{x}{kind[1:]}" for x, kind in enumerate(row)] for y, row in enumerate(kinds)]
    text = " ".join(lines("a.csv", written([*grid, list("abcde")]))).lower()
    assert all(cell.rstrip(":") in text for row in grid for cell in row)


def test_each_part_of_a_long_list_keeps_its_introduction():
    found = passages("a.md", "The depot stocks:\n\n" + "".join(f"- spare part {n}\n" for n in range(300)))
    assert len(found) > 3 and all(passage.text.startswith("The depot stocks:\n- ") for passage in found)
    assert sum(passage.text.count("\n- ") for passage in found) == 300
