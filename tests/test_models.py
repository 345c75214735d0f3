import os
import subprocess
import sys

import lightgbm
import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.records import Passage
from qa.pipeline import shared_reader
from qa.reader import MAX_ANSWER_TOKENS, READER, best_spans, windows
from relations import ModelError
from relations.models.cache import cached_folder
from relations.models.encoder import Encoder
from relations.models.trees import Trees, as_matrix


def test_an_interrupted_build_leaves_nothing_and_is_done_again(tmp_path, monkeypatch):
    monkeypatch.setenv("RELQA_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("model", interrupted)
    assert not (tmp_path / "model").exists()
    folder = cached_folder("model", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]
    assert cached_folder("model", interrupted) == folder


def test_a_damaged_model_says_what_to_delete(tmp_path, monkeypatch):
    name = Encoder(READER).folder.name
    monkeypatch.setenv("RELQA_CACHE", str(tmp_path))
    (tmp_path / name).mkdir()
    with pytest.raises(ModelError, match="delete that folder"):
        Encoder(READER)


def test_first_use_with_no_network_is_one_sentence(handbook, tmp_path):
    environment = {**os.environ, "RELQA_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", "import ui.cli; ui.cli.main()", "ask", "Who pays?", "--index", handbook.folder]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert "check the network connection" in run.stderr.splitlines()[-1]
    assert "Traceback" not in run.stderr


def test_no_pair_of_weights_can_saturate_without_vnni():
    constants = map(onnx.numpy_helper.to_array, onnx.load(Encoder(READER).folder / "model.onnx").graph.initializer)
    largest = max(np.abs(array.astype(int)).max() for array in constants if array.dtype == np.int8)
    assert 2 * 255 * largest < 2**15


@pytest.mark.parametrize("before", [0, 45, 150])
def test_long_passages_are_read_in_windows(before):
    filler = "The weather stayed mild. "
    text = filler * before + "The vault code is 4417. " + filler * (150 - before)
    (start, end), _ = shared_reader().read("What is the vault code?", Passage(text)).best[0]
    assert text[start:end] == "4417"


@given(st.integers(1, 3000), st.integers(220, 380), st.data())
def test_every_possible_answer_lies_whole_in_some_window(length, size, data):
    first = data.draw(st.integers(0, length - 1))
    end = min(first + MAX_ANSWER_TOKENS, length)
    assert any(window.start <= first and end <= window.stop for window in windows(length, size))


@given(st.integers(1, 90), st.integers(0, 1000))
def test_best_spans_agree_with_brute_force(length, seed):
    starts, ends = np.random.default_rng(seed).normal(size=(2, length))
    every = [(i, j) for i in range(length) for j in range(i, min(i + MAX_ANSWER_TOKENS, length))]
    every.sort(key=lambda span: -starts[span[0]] - ends[span[1]])
    assert [span[:2] for span in best_spans(starts, ends, 4)] == every[:4]


def test_saved_trees_predict_as_lightgbm_does(tmp_path):
    random = np.random.default_rng(0)
    rows = [{"a": a, "b": b} if a > -1 else {"a": a} for a, b in random.normal(size=(400, 2))]
    labels = [row["a"] * row.get("b", 3) for row in rows]
    booster = lightgbm.train({"verbose": -1}, lightgbm.Dataset(as_matrix(rows, "ab"), labels), 20)
    Trees.from_lightgbm(booster, ["a", "b"]).save(tmp_path / "trees.npz")
    rows += [{}, {"b": 1.0}]
    assert Trees.load(tmp_path / "trees.npz").predict(rows) == pytest.approx(booster.predict(as_matrix(rows, "ab")))
