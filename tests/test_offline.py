"""Once the models are in place, everything local works and nothing tries to connect."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from qa.models import download, status
from tests.conftest import ROOT

# Python imports this as it starts, so it also covers the processes that read files and answer batches.
GUARD = """
import os, sys

def refuse(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.gethostby", "socket.getaddr", "socket.getname")):
        with open(os.environ["ATTEMPTS"], "a") as attempts:
            print(event, arguments, file=attempts)
        raise OSError("the network is blocked")

sys.addaudithook(refuse)
"""

EVERYTHING = """
import os, sys
from ui.cli import main

def relqa(*arguments):
    assert not main(arguments, standalone_mode=False)

root = sys.argv[1]
relqa("models", "download")
relqa("index", f"{root}/examples/handbook", "memo.html")
relqa("ask", "Who waters the plants?", "--proof")
relqa("ask", "--input", "questions.txt", "--format", "csv")
relqa("eval", f"{root}/examples/questions.json")
relqa("analyze", "Ann opened the door slowly.")
relqa("similarity", "A man dances.", "A person is dancing.")

import relations, spacy
assert relations.align("A dog sleeps", "A big dog naps").links
nlp = spacy.blank("en")
nlp.add_pipe("relqa_roles")
assert nlp("Ann won.").spans["roles"]

from haystack import Pipeline
from qa.haystack import RelqaExtractiveReader, RelqaRetriever
pipeline = Pipeline()
pipeline.add_component("retriever", RelqaRetriever("relqa-index"))
pipeline.add_component("reader", RelqaExtractiveReader())
pipeline.connect("retriever", "reader")
print("Haystack:", pipeline.run({"query": "Who waters the plants?"})["reader"]["answers"][0].data)

from streamlit.testing.v1 import AppTest
os.environ["RELQA_INDEX"] = os.path.abspath("relqa-index")
page = AppTest.from_file(f"{root}/ui/chat/app.py", default_timeout=100).run()
assert not page.chat_input[0].set_value("Who waters the plants?").run().exception
assert "<mark>Imogen</mark>" in page.main.get("html")[-1].proto.body
"""


def run_blocked(folder, program):
    """Runs the program as a new user of a machine with no network. Gives the run, and its attempts to connect."""
    (folder / "sitecustomize.py").write_text(GUARD)
    (folder / "attempts").touch()
    environment = {"PATH": os.environ["PATH"], "RELQA_THREADS": "1", "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}
    environment |= {"HOME": folder, "ATTEMPTS": folder / "attempts", "RELQA_CACHE": folder / "models"}
    command = [sys.executable, "-c", program, ROOT]
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return run, (folder / "attempts").read_text()


def test_everything_works_from_a_copied_folder_with_no_attempt_to_connect(tmp_path):
    cache = download()
    needed = {Path(model.folder).name for model in status()}
    for folder in filter(Path.is_dir, cache.iterdir()):
        if folder.name in needed or folder.name.startswith(("roles-", "en_core")):
            shutil.copytree(folder, tmp_path / "models" / folder.name)
    copied = set((tmp_path / "models").iterdir())
    (tmp_path / "memo.html").write_text("<p>Imogen waters the plants.</p>")
    (tmp_path / "questions.txt").write_text("How are refunds paid?\n")

    run, attempts = run_blocked(tmp_path, EVERYTHING)
    assert run.returncode == 0, run.stderr
    assert attempts == ""
    assert all(text in run.stdout for text in ("[Imogen] waters", "bank transfer", "Haystack: Imogen"))
    assert set((tmp_path / "models").iterdir()) == copied  # so the folder may be read-only


def test_the_guard_stops_and_records_an_attempt(tmp_path):
    run, attempts = run_blocked(tmp_path, "import socket; socket.socket(socket.AF_UNIX).connect('own.socket')")
    assert "the network is blocked" in run.stderr
    assert "socket.connect" in attempts
