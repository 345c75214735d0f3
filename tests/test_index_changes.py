import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa
from indexing import readers
from indexing.records import Block, Document
from tests.conftest import HANDBOOK
from tests.indexes import found, names, reasons, write
from tests.stores import KINDS, place


@pytest.fixture(params=KINDS)
def index(request, tmp_path):
    with place(request.param, tmp_path / "index") as location:
        yield location


@pytest.fixture
def docs(index):
    with qa.Collection(index) as collection:
        yield collection


def test_adding_again_reports_and_applies_each_change(docs, folder):
    write(folder, {f"{name}.txt": f"Apples of kind {name}{name}." for name in "abc"})
    assert len(docs.add(folder).added) == 3
    (folder / "a.txt").write_text("Pears.")
    (folder / "b.txt").unlink()
    a, b, c = ([str(folder / f"{name}.txt")] for name in "abc")
    assert docs.add(folder) == qa.Report(updated=a, removed=b, unchanged=c)
    assert found(docs, "apple pear") == ["Apples of kind cc.", "Pears."]


def test_texts_gives_every_passage_file_by_file(docs, folder):
    sections = [f"Part {letter}\n\nApples of kind {letter}." for letter in "abcdefghijkl"]
    write(folder, {"b.txt": "Pears.", "a.md": "\n\n".join(f"# {section}" for section in sections)})
    docs.add(folder)
    *first, last = docs.texts()
    assert (sorted(first), last) == (sections, "Pears.")


def test_an_edit_that_keeps_size_and_time_is_noticed(docs, folder):
    file = folder / "a.txt"
    file.write_text("The fee is 40.")
    docs.add(folder)
    before = file.stat()
    file.write_text("The fee is 55.")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert docs.add(folder).updated == [str(file)]
    assert found(docs, "fee") == ["The fee is 55."]


def test_a_file_gone_bad_loses_its_old_text_and_is_skipped_on_every_run(docs, index, folder):
    write(folder, {"a.txt": "Old pears.", "b.txt": "Pears."})
    docs.add(folder)
    write(folder, {"a.txt": ""})
    for _ in range(2):
        assert "empty" in reasons(docs.add(folder))["a.txt"]
        assert found(docs, "pear") == ["Pears."]
    with qa.Collection(index) as reopened:
        assert list(reasons(reopened.status())) == ["a.txt"]
    write(folder, {"a.txt": "New pears."})
    assert docs.add(folder).added == [str(folder / "a.txt")]
    assert docs.status().skipped == []


def test_a_part_that_was_left_out_is_reported_on_every_run(docs, folder, monkeypatch):
    write(folder, {"a.txt": "Pears."})
    monkeypatch.setattr(readers, "read_document", lambda *_: Document([Block("Pears.")], unread="page 2 needs OCR"))
    for _ in range(2):
        assert reasons(docs.add(folder)) == {"a.txt": "page 2 needs OCR"}
        assert found(docs, "pear") == ["Pears."]


@pytest.mark.parametrize("path", ["nowhere", "", "a\0b"])
def test_an_unknown_path_changes_nothing(docs, folder, path):
    write(folder, {"a.txt": "Pears."})
    with pytest.raises(qa.InputError, match="no file or folder"):
        docs.add(folder, path)
    assert docs.store.count() == 0


def test_no_paths_means_all_earlier_ones(docs, folder):
    write(folder, {"x/a.txt": "A.", "b.txt": "B.", "c.txt": "C.", "never.txt": "N."})
    docs.add(folder / "x", folder / "b.txt", folder / "c.txt")
    write(folder, {"x/d.txt": "D."})
    (folder / "c.txt").unlink()
    assert docs.add().removed == [str(folder / "c.txt")]
    assert names(docs) == ["a.txt", "b.txt", "d.txt"]


@pytest.mark.parametrize("mount_point_stays", [False, True])
@pytest.mark.parametrize("named", ["drive", "drive/reports", "drive/reports/a.txt"])
def test_an_unplugged_drive_loses_nothing(docs, folder, tmp_path, mount_point_stays, named):
    write(folder, {"drive/reports/a.txt": "Pears.", "b.txt": "Figs."})
    docs.add(folder / "drive", folder / named, folder)
    (folder / "drive").rename(tmp_path / "away")
    if mount_point_stays:
        (folder / "drive").mkdir()
    for paths in ([folder / named], [folder], []):
        report = docs.add(*paths)
        assert report.removed == []
        assert "unplugged" in report.skipped[0].reason
    assert found(docs, "pear") == ["Pears."]
    (tmp_path / "away").replace(folder / "drive")
    assert len(docs.add(folder).unchanged) == 2
    assert docs.status().skipped == []


def test_a_link_to_an_unplugged_drive_loses_nothing_until_it_is_deleted(docs, folder, tmp_path):
    write(tmp_path, {"drive/a.txt": "Pears."})
    (folder / "link").symlink_to(tmp_path / "drive")
    docs.add(folder, include=["*.txt"])
    shutil.rmtree(tmp_path / "drive")
    assert "link" in reasons(docs.add(folder))
    assert names(docs) == ["a.txt"]
    (folder / "link").unlink()
    assert docs.add(folder) == qa.Report(removed=[str(folder / "link/a.txt")])


def test_what_cannot_be_read_today_loses_nothing(docs, folder, monkeypatch):
    def refusing(function, name):
        def call(path, *arguments, **options):
            if str(path).endswith(name):
                raise PermissionError(13, "Permission denied")
            return function(path, *arguments, **options)

        return call

    write(folder, {"locked/a.txt": "Pears.", "b.txt": "More pears."})
    docs.add(folder)
    monkeypatch.setattr(os, "scandir", refusing(os.scandir, "locked"))  # permissions do not stop root
    monkeypatch.setattr(Path, "open", refusing(Path.open, "b.txt"))
    assert [*reasons(docs.add(folder))] == ["b.txt", "locked"]
    assert len(found(docs, "pear")) == 2


def test_a_deleted_subfolder_and_an_emptied_folder_leave(docs, folder):
    write(folder, {"old/a.txt": "Pears.", "b.txt": "Figs."})
    docs.add(folder)
    shutil.rmtree(folder / "old")
    (folder / "b.txt").unlink()
    assert len(docs.add(folder).removed) == 2
    assert docs.status() == qa.Status([], [])


@pytest.mark.parametrize("name", ["x", "x/a.txt"])
def test_what_is_removed_stays_out_until_it_is_named(docs, folder, name):
    write(folder, {"x/a.txt": "Zanzibar pears.", "xy.txt": "Figs."})
    docs.add(folder)
    assert docs.remove(folder / name).removed == [str(folder / "x/a.txt")]
    assert b"Zanzibar" not in b"".join(path.read_bytes() for path in docs.folder.rglob("*") if path.is_file())
    assert "removed" in docs.add(folder).skipped[0].reason
    assert names(docs) == ["xy.txt"]
    docs.add(folder / name)
    assert len(docs.add(folder).unchanged) == 2


def test_removing_an_unknown_path_removes_nothing(docs, folder):
    write(folder, {"a.txt": "Pears."})
    docs.add(folder)
    with pytest.raises(qa.InputError, match="typo"):
        docs.remove(folder / "a.txt", folder / "typo")
    assert names(docs) == ["a.txt"]


def test_a_removed_folder_is_not_brought_up_to_date(docs, folder):
    write(folder, {"a.txt": "Pears.", "b.jpg": "?"})
    docs.add(folder)
    docs.remove(folder)
    assert (docs.add(), docs.status()) == (qa.Report(), qa.Status([], []))


@pytest.mark.parametrize("question", ["How are refunds paid?", "bicycle workshop leave", "When did the shop open?"])
def test_fifty_copies_leave_retrieval_as_it_was(docs, folder, question):
    shutil.copytree(HANDBOOK, folder, dirs_exist_ok=True)
    docs.add(folder)
    before = docs.retrieve(question)
    for number in range(50):
        write(folder, {f"backup {number}/shop.md": (HANDBOOK / "shop.md").read_text()})
    docs.add(folder)
    for within in ((), folder):
        after = docs.retrieve(question, within=within)
        assert after[0].passage == before[0].passage
        assert {hit.passage: hit.score for hit in after} == pytest.approx(
            {hit.passage: hit.score for hit in before}, rel=0.15
        )


def test_a_question_is_answered_among_copies_and_within_a_folder(docs, folder):
    write(folder, {f"north/{n}/club.txt": "The treasurer of the club is Ida Moss." for n in range(50)})
    write(folder, {"south/club.txt": "The treasurer of the club is Tom Reed."})
    docs.add(folder)
    question = "Who is the treasurer of the club?"
    assert {"Ida Moss", "Tom Reed"} <= {answer.text for answer in docs.ask(question).candidates}
    assert docs.ask(question, within=[folder / "south"]).answer.text == "Tom Reed"
    assert docs.ask(question, within=[folder / "north/42"]).answer.source == str(folder / "north/42/club.txt")


def test_a_few_passages_within_a_path_are_all_read(docs, folder):
    write(folder, {f"{n}.txt": f"Pears {n}." for n in range(9)} | {f"x/{n}.txt": "Figs." for n in range(9)})
    docs.add(folder)
    assert [hit.passage.text for hit in docs.retrieve("pears", within=str(folder / "x"))] == ["Figs."]
    with pytest.raises(qa.InputError, match="Nothing is indexed at"):
        docs.retrieve("pears", within=[folder, folder / "y"])


FILES = st.sampled_from(["a.txt", "b.md", "x/a.txt", "x/y/c.txt", "z.jpg"])
TEXTS = st.lists(st.sampled_from(["pear", "fig", "plum " * 150, "\n\n"]), max_size=4).map(" ".join)


@settings(max_examples=30)
@given(st.lists(st.tuples(FILES, st.none() | TEXTS, st.sampled_from([None, "", "x"])), min_size=3, max_size=12))
def test_any_adds_edits_and_deletes_equal_a_fresh_index(steps):
    def state(docs):
        hits = [{hit.passage: round(hit.score, 3) for hit in docs.retrieve(word, 100)} for word in ("pear fig", "plum")]
        return docs.status(), hits

    with tempfile.TemporaryDirectory() as top, qa.Collection(f"{top}/a") as kept, qa.Collection(f"{top}/b") as fresh:
        folder = Path(top, "files")
        (folder / "x").mkdir(parents=True)
        for name, text, indexed in steps:
            (folder / name).unlink(missing_ok=True)
            if text is not None:
                write(folder, {name: text})
            if indexed is not None:
                kept.add(folder / indexed)
        kept.add(folder)
        fresh.add(folder)
        assert state(kept) == state(fresh)
