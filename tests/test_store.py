import sqlite3
from contextlib import closing

import pytest

import qa
from indexing.local import DATABASE
from indexing.memory import memory_search


def found(docs, question):
    return [hit.passage.text for hit in docs.store.search(question, top_k=100)]


def test_adding_again_reports_and_applies_each_change(docs, folder):
    for name in "abc":
        (folder / f"{name}.txt").write_text(f"Apples of kind {name}{name}.")
    assert len(docs.add(folder).added) == 3
    (folder / "a.txt").write_text("Pears.")
    (folder / "b.txt").unlink()
    report = docs.add(folder)
    assert (report.added, report.updated, report.removed, report.unchanged) == (
        [],
        *([str(folder / f"{n}.txt")] for n in "abc"),
    )
    assert found(docs, "apple") == ["Apples of kind cc."]
    assert found(docs, "pear") == ["Pears."]


def test_a_bad_file_is_skipped_on_every_run_and_stops_nothing(docs, folder):
    (folder / "a.pdf").write_bytes(b"%PDF-1.4 nonsense")
    (folder / "b.txt").write_text("Pears.")
    for _ in range(2):
        assert [skipped.path for skipped in docs.add(folder).skipped] == [str(folder / "a.pdf")]
        assert found(docs, "pear") == ["Pears."]


def test_a_missing_path_changes_nothing(docs, folder):
    (folder / "a.txt").write_text("Pears.")
    with pytest.raises(qa.InputError, match="nowhere"):
        docs.add(folder, "nowhere")
    assert docs.store.count() == 0


def test_an_open_collection_sees_what_another_adds(docs, folder):
    assert found(docs, "pear") == []
    (folder / "a.txt").write_text("Pears.")
    with qa.Collection(docs.folder) as other:
        other.add(folder)
    assert found(docs, "pear") == ["Pears."]


@pytest.mark.parametrize("question", ["bicycle refunds", "workshop leave days", "When did the shop open?"])
def test_the_index_ranks_as_rank_bm25_does(handbook, question):
    reference = [hit for hit in memory_search(handbook.store.passages(100))(question, 100) if hit.score]
    hits = handbook.store.search(question, top_k=100)
    assert len(hits) > 1
    assert {hit.passage: hit.score for hit in hits} == pytest.approx(
        {hit.passage: hit.score for hit in reference}, rel=0.03
    )


@pytest.mark.parametrize("question", ['NOT "refunds', "text:refunds^", "-refunds (", "refunds AND zebras~2 *"])
def test_questions_are_never_query_syntax(handbook, question):
    assert "Refunds are paid" in found(handbook, question)[0]


def test_a_newer_format_is_refused_by_name(docs):
    with closing(sqlite3.connect(docs.folder / DATABASE)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(qa.StoreError, match="format 99"):
        qa.Collection(docs.folder)
