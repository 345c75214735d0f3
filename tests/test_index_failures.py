import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import qa
from benchmarks.indexing_kills import survive_kills
from indexing import local
from indexing.local import DATABASE
from indexing.publishing import Publisher
from indexing.search import SearchIndex
from tests.indexes import found, names, write
from tests.limits import run_capped

FRUIT = {"a.txt": "Pears.", "b.txt": "Pears and figs."}


def search_folder(docs):
    [path] = docs.folder.glob("relqa-search-*")
    return path


def test_kills_lose_nothing_and_duplicate_nothing(tmp_path):
    assert survive_kills(tmp_path, kills=3).total() == 3


@pytest.mark.parametrize("step", [(SearchIndex, "commit"), (Publisher, "_record")])
def test_the_next_question_finishes_a_run_that_was_cut_short(docs, folder, monkeypatch, step):
    write(folder, FRUIT)
    docs.add(folder)
    write(folder, {"a.txt": "Ripe pears."})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*step, lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        docs.add(folder)
    with qa.Collection(docs.folder) as reopened:
        assert found(reopened, "pear") == ["Pears and figs.", "Ripe pears."]


def test_a_full_disk_leaves_a_usable_index(docs, folder):
    write(folder, FRUIT)
    docs.add(folder)
    write(folder, {"big.txt": " ".join(f"Plum number {n} is ripe." for n in range(20000))})
    program = """if True:
        import qa, resource, sys
        for limit in (200_000, 0):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
            try:
                qa.Collection(sys.argv[1]).add(sys.argv[2])
            except qa.StoreError as error:
                print("free space" in str(error), len(qa.Collection(sys.argv[1]).retrieve("pears")))
    """
    assert run_capped(program, docs.folder, folder) == "True 2\nTrue 2\n"
    assert docs.add(folder).added == [str(folder / "big.txt")]
    assert found(docs, "19999")


def test_a_second_writer_is_refused_but_can_read(docs, folder, monkeypatch):
    monkeypatch.setattr(local, "WAIT_SECONDS", 0)
    write(folder, FRUIT)
    docs.add(folder)
    with qa.Collection(docs.folder) as other:
        with docs.store.writing():
            docs.store.remove(str(folder / "a.txt"))
            with pytest.raises(qa.StoreError, match="Another run is writing"):
                other.add(folder)
            assert len(found(other, "pear")) == 2
        assert len(found(other, "pear")) == 1
        assert len(other.add(folder).added) == 1


def test_threads_take_turns_to_write(docs, folder):
    write(folder, {f"{n}.txt": f"Pears {n}." for n in range(6)})
    with ThreadPoolExecutor(6) as threads:
        assert all(report.added for report in threads.map(docs.add, folder.iterdir()))
    assert len(found(docs, "pear")) == 6


def test_questions_during_indexing_see_each_file_once(docs, folder, monkeypatch):
    def rewrite(version):
        write(folder, {f"{n}.txt": f"Pears {n}, version {version}." for n in range(6)})
        docs.add(folder)

    def watch(collection):
        seen = set()
        while not done.wait(0.002):
            seen.add(tuple(text[6] for text in found(collection, "pear")))
        return seen

    monkeypatch.setattr(local, "PUBLISH_SECONDS", 0)
    rewrite(0)
    done = threading.Event()
    with qa.Collection(docs.folder) as other, ThreadPoolExecutor(4) as threads:
        watchers = [threads.submit(watch, collection) for collection in (docs, docs, other, other)]
        try:
            for version in (1, 2):
                rewrite(version)
        finally:
            done.set()
        assert [watcher.result() for watcher in watchers] == [{tuple("012345")}] * 4


def flip(path):
    data = path.read_bytes()
    path.write_bytes(bytes([data[0] ^ 1]) + data[1:])


@pytest.mark.parametrize("pattern", ["meta.json", ".managed.json", "*.idx", "*.term", "*.fast", "*.fieldnorm"])
@pytest.mark.parametrize("damage", [Path.unlink, flip, lambda path: path.write_bytes(b"")])
def test_a_damaged_search_index_is_rebuilt_from_the_store(docs, folder, pattern, damage):
    write(folder, FRUIT)
    docs.add(folder)
    shutil.rmtree(folder)
    before = search_folder(docs)
    damage(next(before.glob(pattern)))
    assert found(docs, "pear") == ["Pears and figs.", "Pears."]
    assert search_folder(docs) != before or pattern == ".managed.json"  # which tantivy can do without


def test_a_missing_search_index_is_rebuilt_in_memory_while_another_run_writes(docs, folder):
    write(folder, FRUIT)
    docs.add(folder)
    shutil.rmtree(search_folder(docs))
    with qa.Collection(docs.folder) as other, other.store.writing():
        assert len(found(docs, "pear")) == 2
    assert search_folder(docs).is_dir()


def test_a_database_restored_from_a_backup_gets_its_own_search_index(docs, folder):
    write(folder, FRUIT)
    docs.add(folder)
    backup = (docs.folder / DATABASE).read_bytes()
    write(folder, {"c.txt": "Pears, pears, pears."})
    docs.add(folder)
    docs.close()
    (docs.folder / DATABASE).write_bytes(backup)
    with qa.Collection(docs.folder) as restored:
        assert [hit.passage.text for hit in restored.retrieve("pear", 1)] == ["Pears."]


def test_a_newer_format_is_refused_by_name(docs):
    with closing(sqlite3.connect(docs.folder / DATABASE)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(qa.StoreError, match="format 99"):
        qa.Collection(docs.folder)


def test_a_file_in_the_way_is_named_and_left_alone(folder):
    write(folder, {DATABASE: "Somebody's notes. " * 20})
    with pytest.raises(qa.StoreError, match="not a relqa index"):
        qa.Collection(folder)
    with pytest.raises(qa.StoreError, match="writable folder"):
        qa.Collection(folder / DATABASE)
    assert (folder / DATABASE).read_text() == "Somebody's notes. " * 20


def test_an_index_of_format_1_opens(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(Path(__file__).with_name("index_format_1.sql").read_text())
    with qa.Collection(folder) as docs:
        [hit] = docs.store.search("refund", top_k=5)
        assert (hit.passage.source, hit.passage.page, hit.passage.heading) == ("/documents/shop.pdf", 2, "Refunds")
        assert docs.status().skipped == [qa.Skipped("/documents/empty.txt", "the file is empty")]
        assert docs.add().removed == []
        assert names(docs) == ["copy.pdf", "shop.pdf"]
        assert len(docs.remove("/documents").removed) == 2
