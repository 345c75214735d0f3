import json
import subprocess
import sys

import pytest

from qa.scoring import exact_match, token_f1
from tests.conftest import HANDBOOK


def test_index_then_ask(relqa):
    assert "3 added" in relqa("index", HANDBOOK).stdout
    output = relqa("ask", "When was Fenland Wheels bought?", "--proof").stdout
    assert "Larkfield bought Fenland Wheels in [2011]." in output
    assert "history.txt" in output
    assert "proved" in output
    answer = json.loads(relqa("ask", "When was Fenland Wheels bought?", "--json").stdout)["answer"]
    assert answer["passage"]["text"][answer["start_char"] : answer["end_char"]] == answer["text"] == "2011"
    assert relqa("ask", "What is the capital of Peru?").stdout.startswith("Not in these documents.")


@pytest.mark.parametrize(
    ("args", "remedy"),
    [(["ask", "Who?"], "relqa index"), (["index", "nowhere"], "check the path"), (["eval", "nowhere.json"], "SQuAD")],
)
def test_bad_input_is_one_line_and_creates_nothing(relqa, tmp_path, args, remedy):
    result = relqa(*args)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1
    assert remedy in line
    assert list(tmp_path.iterdir()) == []


def test_a_document_cannot_command_the_terminal(relqa, folder):
    (folder / "a.txt").write_text(
        "The treasurer of the club is Ida Moss, as \x1b]0;title\x07 says. " + "It rains. " * 30
    )
    relqa("index", folder)
    output = relqa("ask", "Who is the treasurer?", color=True).stdout
    assert "Ida Moss" in output
    assert "\x1b]" not in output


@pytest.mark.parametrize(("options", "f1"), [([], 100), (["--given-passage"], 50)])
def test_eval_asks_the_whole_file_or_the_given_passage(relqa, tmp_path, options, f1):
    qas = [
        {"question": "Who beat Bo?", "answers": [{"text": "Ann"}]},
        {"question": "When did the ferry sink?", "answers": [{"text": "1931"}]},
    ]
    paragraphs = [{"context": "Ann beat Bo.", "qas": qas}], [{"context": "The ferry sank in 1931."}]
    (tmp_path / "set.json").write_text(json.dumps({"data": [{"paragraphs": p} for p in paragraphs]}), "utf-16")
    scores = json.loads(relqa("eval", "set.json", "--json", *options).stdout)
    assert (scores["questions"], scores["f1"], scores["answered"]) == (2, f1, f1)


@pytest.mark.parametrize(
    "content", ["[]", "{", '{"data": [1]}', '{"data": [{"paragraphs": [{"context": "a", "qas": [{}]}]}]}']
)
def test_eval_names_what_is_wrong_with_a_file(relqa, tmp_path, content):
    (tmp_path / "set.json").write_text(content)
    result = relqa("eval", "set.json")
    assert result.exit_code == 1
    assert "set.json" in result.stderr


def test_squad_measures():
    assert token_f1("the red car", ["a blue bus", "Red bus!"]) == 0.5
    assert exact_match("The Car.", ["car"]) == token_f1("", []) == 1
    assert token_f1("", ["the"]) == token_f1("car", []) == exact_match("", ["car"]) == 0


def test_importing_is_light_and_switches_telemetry_off():
    code = (
        "import os, sys, qa, ui.cli;"
        "print({'spacy', 'haystack', 'onnxruntime', 'streamlit'} & set(sys.modules), "
        "os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], env={}, text=True).strip() == "set() 1"
