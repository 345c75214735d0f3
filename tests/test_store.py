"""What every `Store` must do. To test another kind, add it to tests/stores.py."""

from contextlib import closing

import pytest

from indexing.memory import memory_search
from indexing.opening import open_store
from indexing.records import Passage
from tests.conftest import HANDBOOK
from tests.stores import KINDS, place


@pytest.fixture(params=KINDS)
def store(request, tmp_path):
    with place(request.param, tmp_path / "index") as index, closing(open_store(index)[0]) as opened:
        yield opened


def fill(store, files):
    with store.writing():
        for source, texts in files.items():
            store.put(source, "|".join(texts), [Passage(text, source) for text in texts])


def sources(store, question, top_k=100, **options):
    return [hit.passage.source for hit in store.search(question, top_k=top_k, **options)]


def test_an_empty_store_has_nothing(store):
    assert (store.files(), store.count(), store.passages(5), store.notes()) == ({}, 0, [], {})
    assert store.search("pears", top_k=5) == []


def test_a_passage_comes_back_as_it_was_put(store):
    passage = Passage("Zoë's pears\x00 🍐", "/caf\udce9/a.pdf", "Fruit", "A > B", ((0, 3), (6, 4)))
    with store.writing():
        store.put(passage.source, "v1", [passage], unread="page 5")
    assert store.files() == {passage.source: ("v1", 1, "page 5")}
    assert (
        store.passages(5) == [hit.passage for hit in store.search("pear", top_k=5, within=["/caf\udce9"])] == [passage]
    )


def test_putting_replaces_and_removing_forgets(store):
    fill(store, {"/a": ["Apples.", "More apples."], "/b": ["Apples too."], "/c": ["Plums."]})
    fill(store, {"/a": ["Pears."]})
    with store.writing():
        store.remove("/b")
        store.remove("/never-stored")
    assert store.files() == {"/a": ("Pears.", 1, ""), "/c": ("Plums.", 1, "")}
    assert (sources(store, "apple"), sources(store, "pear"), store.count()) == ([], ["/a"], 2)


def test_notes_are_kept(store):
    with store.writing():
        store.put_notes({"named": {"/a.b/\udce9": [1]}})
    assert store.notes() == {"named": {"/a.b/\udce9": [1]}}


@pytest.mark.parametrize(
    ("within", "expected"),
    [
        (["/a"], {"/a/x", "/a/b/é"}),
        (["/a/x", "/ab"], {"/a/x", "/ab/x"}),
        (["/"], {"/a/x", "/a/b/é", "/ab/x", "/a%"}),
        (["/a%"], {"/a%"}),
        (["/A"], set()),
    ],
)
def test_within_takes_whole_files_and_folders(store, within, expected):
    fill(store, {source: [f"Pears {n}."] for n, source in enumerate(["/a/x", "/a/b/é", "/ab/x", "/a%"])})
    assert set(sources(store, "pear", within=within)) == expected
    assert {passage.source for passage in store.passages(10, within=within)} == expected


def test_copies_count_once_and_the_shortest_path_stands_for_them(store):
    texts = ["Pears, pears.", "Pears and pears again."]
    fill(store, {f"/old/{n}": texts for n in range(10, 60)} | {"/z": texts, "/old/other": ["Figs, plums and a pear."]})
    assert sources(store, "pear", 3) == ["/z", "/z", "/old/other"]
    assert sources(store, "pear", 3, within=["/old"]) == ["/old/10", "/old/10", "/old/other"]
    assert sources(store, "pear", 3, within=["/old/42"]) == ["/old/42", "/old/42"]
    assert len(store.passages(5)) == 3


def test_equal_scores_come_in_order_of_path_and_place(store):
    fill(store, {source: [f"Pears {source[1]}{n}." for n in range(12)] for source in ("/a", "/b")})
    assert [hit.passage.text for hit in store.search("pear", top_k=24)] == [
        f"Pears {name}{n}." for name in "ab" for n in range(12)
    ]


@pytest.mark.parametrize("question", ["bicycle refunds", "workshop leave days", "When did the shop open?"])
def test_the_store_ranks_as_rank_bm25_does(store, question):
    fill(store, {str(path): path.read_text().split("\n\n") for path in HANDBOOK.iterdir()})
    reference = {hit.passage: hit.score for hit in memory_search(store.passages(100))(question, 100) if hit.score}
    assert len(reference) > 1
    assert {hit.passage: hit.score for hit in store.search(question, top_k=100)} == pytest.approx(reference, rel=0.03)


@pytest.mark.parametrize("question", ['NOT "refunds', "text:refunds^", "-refunds (", "refunds AND zebras~2 *"])
def test_questions_are_never_query_syntax(store, question):
    fill(store, {"/a": ["Refunds are paid."], "/b": ["Pears."]})
    assert sources(store, question, 10**9) == ["/a"]


def test_within_one_run_the_last_change_to_a_file_counts(store):
    with store.writing():
        for source, text in [("/a", "Old pears."), ("/b", "Pears too."), ("/a", "New pears.")]:
            store.put(source, text, [Passage(text, source)])
        store.remove("/b")
    assert [hit.passage.text for hit in store.search("old pears too", top_k=1)] == ["New pears."]
    assert sources(store, "pears") == ["/a"]
