import ctypes
import os
import subprocess
import sys

import pytest

from indexing import extraction, pool, readers
from tests.indexes import found, names, reasons, write
from tests.limits import run_capped


def faulty_extract(path):
    """Runs in the worker."""
    os.write(1, b"a library's chatter")
    if path.stem == "hangs":
        ctypes.PyDLL(None).sleep(600)  # in C, holding the interpreter's lock
    if path.stem == "crashes":
        os.kill(os.getpid(), 9)
    return extraction.extract(path)


def test_a_reader_that_hangs_or_crashes_costs_one_file(docs, folder, monkeypatch):
    write(folder, dict.fromkeys(["a.txt", "crashes.txt", "d.txt", "hangs.txt", "z.txt"], "Pears."))
    with monkeypatch.context() as patch:
        patch.setattr(pool, "extract", faulty_extract)
        patch.setattr(pool, "_PLAIN_BYTES", 0)
        patch.setattr(pool, "BASE_SECONDS", 2)
        skipped = reasons(docs.add(folder))
    assert names(docs) == ["a.txt", "d.txt", "z.txt"]
    assert "crashed" in skipped["crashes.txt"]
    assert "over 2 seconds" in skipped["hangs.txt"]
    assert reasons(docs.add(folder)) == {"hangs.txt": skipped["hangs.txt"]}  # no run waits for it again
    assert docs.add(folder / "hangs.txt").added


def test_a_fault_in_a_newer_reader_is_reported_and_loses_no_text_that_is_still_true(docs, folder, monkeypatch):
    write(folder, {"a.txt": "Pears.", "b.txt": "Old pears."})
    docs.add(folder)
    write(folder, {"b.txt": "Figs."})
    monkeypatch.setattr(readers, "VERSION", 999)
    monkeypatch.setattr(readers, "read_document", lambda path, data: [][0])
    assert "IndexError" in reasons(docs.add(folder))["a.txt"]
    assert found(docs, "pear") == ["Pears."]


def test_no_process_starts_for_unchanged_files_or_a_small_edit(docs, folder, monkeypatch):
    write(folder, {"big.txt": "Pears grow. " * 9000, "bad.pdf": "%PDF-1.4 nonsense"})
    first = docs.add(folder)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a process was started"))
    write(folder, {"small.txt": "Figs."})
    second = docs.add(folder)
    assert (second.unchanged, second.skipped) == (first.added, first.skipped)
    assert found(docs, "fig") == ["Figs."]


def test_a_worker_runs_neither_the_main_script_nor_modules_among_the_documents(folder, tmp_path):
    write(folder, {"big.txt": "Pears grow. " * 9000, "pickle.py": "raise SystemExit"})
    write(tmp_path, {"main.py": "import qa; print(len(qa.Collection('../index').add('.').added))"})
    assert subprocess.check_output([sys.executable, tmp_path / "main.py"], cwd=folder, text=True) == "1\n"


def test_a_huge_file_is_refused_unread(folder, tmp_path):
    write(folder, {"huge.txt": "", "small.txt": "Pears."})
    os.truncate(folder / "huge.txt", 50 << 30)
    program = "import qa, sys; print(qa.Collection(sys.argv[1]).add(sys.argv[2]))"
    output = run_capped(program, tmp_path / "index", folder, seconds=10)
    assert "limit of 500 MB" in output
    assert f"added=['{folder}/small.txt']" in output
