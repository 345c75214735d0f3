"""Training, storing, scoring and running parsers."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations import InputError, ModelError, parser
from relations.parser import Tree
from relations.parser.storage import SHIPPED
from tests.conftest import HANDBOOK
from tests.limits import run_capped
from tests.treebanks import as_conllu, is_projective_tree, sentence, treebank

TREES = treebank()
TEXT = [tree.words for tree in treebank(400, seed=1)]


def parsed(model, trees):
    return model.parse(tree.words for tree in trees)


def same(first, second):
    return np.array_equal(first.trees.weights, second.trees.weights) and np.array_equal(
        first.trees.bands, second.trees.bands
    )


@pytest.fixture(scope="module")
def meta():
    return parser.train(TREES, TEXT)


def test_both_parsers_learn_attachments_that_depend_on_words(meta):
    unseen = treebank(40, seed=2)
    assert parsed(parser.train(TREES), unseen) == unseen
    assert parsed(meta, unseen) == unseen


def test_the_meta_parser_uses_its_bands(meta):
    plain = parser.train(TREES)
    assert len(meta.trees.bands) and len(meta.tagger.classes)
    assert not len(plain.trees.bands) and not len(plain.tagger.classes)
    shipped = parser.load()
    blind = replace(shipped, trees=replace(shipped.trees, bands=np.zeros_like(shipped.trees.bands)))
    sentences = [line.split() for path in HANDBOOK.iterdir() for line in path.read_text(encoding="utf-8").splitlines()]
    assert shipped.parse(sentences) != blind.parse(sentences)


def test_a_saved_parser_is_the_same_parser(meta, tmp_path):
    parser.save(meta, tmp_path / "my.model")
    loaded = parser.load(tmp_path / "my.model")
    assert same(loaded, meta) and parsed(loaded, TREES) == parsed(meta, TREES)
    assert [path.name for path in tmp_path.iterdir()] == ["my.model"]


def test_a_parser_of_format_1_opens():
    """It was trained on `TREES` and `TEXT`."""
    unseen = treebank(40, seed=2)
    assert parsed(parser.load(Path(__file__).with_name("parser_format_1.npz")), unseen) == unseen


@pytest.mark.parametrize("stop_at", ["Pruner", "Parsing text", "Meta parser"])
def test_stopped_training_goes_on_to_the_same_parser(meta, tmp_path, stop_at):
    def stop(stage, done, total):
        if stage == stop_at and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        parser.train(TREES, TEXT, work=tmp_path, progress=stop)
    max(tmp_path.iterdir(), key=lambda path: path.stat().st_mtime).write_bytes(b"")  # as a power cut leaves it
    first_seen = {}
    resumed = parser.train(
        TREES, TEXT, work=tmp_path, progress=lambda stage, done, total: first_seen.setdefault(stage, done == total)
    )
    assert same(resumed, meta)
    assert first_seen["Tagger 1"] and not first_seen["Meta parser"]


def test_steps_of_other_input_are_not_reused(meta, tmp_path):
    parser.train(TREES[:-1], TEXT, work=tmp_path)
    parser.train(TREES, TEXT[:-50], work=tmp_path)
    assert same(parser.train(TREES, TEXT, work=tmp_path), meta)


ODD_TREEBANKS = {
    "one word": [Tree(["Yes"], ["INTJ"], ["UH"], [0], ["root"])],
    "no tags or labels": [replace(tree, pos=["_"] * 8, tags=["_"] * 8, labels=["_"] * 8) for tree in TREES[:3]],
    "crossing arcs and two roots": [replace(TREES[0], heads=[3, 4, 0, 3, 0, 2, 5, 1]), *TREES[:5]],
    "hundreds of tags": [replace(tree, tags=[f"{n}.{k}" for k in range(8)]) for n, tree in enumerate(TREES)],
}


@pytest.mark.parametrize("trees", ODD_TREEBANKS.values(), ids=ODD_TREEBANKS)
def test_any_treebank_gives_a_parser(trees):
    model = parser.train(trees, ["One short sentence is all there is.", TREES[0].words])
    assert all(is_projective_tree(tree.heads) for tree in model.parse([TREES[0].words, ["a"], ["b"] * 150]))


def test_text_that_only_repeats_the_treebank_does_no_harm():
    assert parsed(parser.train(TREES, [tree.words for tree in TREES]), TREES) == TREES


@pytest.mark.parametrize(
    ("trees", "text", "message"),
    [
        ([], None, "no sentence"),
        ("train.conllu", None, "not a list of trees"),
        (TREES, TREES, "of type Tree"),
        ([replace(TREES[0], heads=[2, 1, 0, 3, 3, 3, 3, 3])], None, "Sentence 1 is not a tree"),
        ([TREES[0], replace(TREES[0], heads=[9] * 8)], None, "Sentence 2 is not a tree"),
        (TREES, ["", "Hello"], "unlabelled text has no sentence"),
    ],
)
def test_bad_training_input(trees, text, message):
    with pytest.raises(InputError, match=message):
        parser.train(trees, text)


def test_the_shipped_parser():
    [tree] = parser.load().parse(["The committee approved the budget for next year .".split()])
    assert tree.heads[:7] == [2, 3, 0, 5, 3, 8, 8]
    assert tree.labels[:5] == ["det", "nsubj", "root", "det", "obj"]
    assert (tree.pos[2], tree.tags[2]) == ("VERB", "VBD")
    assert SHIPPED.stat().st_size < 20e6


WORDS = st.sampled_from("the of and , . is dog ran quickly Paris".split()) | st.text(max_size=5) | st.just("\ud800")


@given(st.lists(st.lists(WORDS, max_size=25), max_size=4))
def test_any_words_get_one_tree_whatever_their_batch(sentences):
    trees = parser.load().parse(sentences)
    assert trees == [parser.load().parse([words])[0] for words in sentences]
    for words, tree in zip(sentences, trees, strict=True):
        assert tree.words == words
        assert not words or is_projective_tree(tree.heads)
        assert [label == "root" for label in tree.labels] == [head == 0 for head in tree.heads]


def test_a_huge_sentence_is_parsed_in_bounded_time_and_memory():
    parser.load().parse([["compiled"]])
    program = """
from relations import parser
[tree] = parser.load().parse([["dogs", "and", "cats", "of", "towns", ","] * 10_000])
print(len(tree.heads), tree.heads.count(0), tree.labels.count("root"), max(tree.heads) > 59_000)
"""
    assert run_capped(program, megabytes=1500, seconds=40) == "60000 1 1 True\n"


@pytest.mark.parametrize("sentences", [["Ann won."], "Ann won.", [[1, 2]]])
def test_sentences_must_be_lists_of_words(sentences):
    with pytest.raises(InputError, match="list of words"):
        parser.load().parse(sentences)


def test_files_that_are_not_parsers(tmp_path):
    (tmp_path / "cut").write_bytes(SHIPPED.read_bytes()[:100_000])
    (tmp_path / "empty").touch()
    for path in (tmp_path / "cut", tmp_path / "empty", SHIPPED.parent.parent / "sts" / "similarity.npz"):
        with pytest.raises(ModelError, match="not a parser"):
            parser.load(path)
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(InputError, match="Cannot read the parser"):
            parser.load(path)


def test_scores_leave_punctuation_out():
    gold = sentence("cook", "saw", "box", "tongs", of_verb=True)
    found = replace(
        gold, heads=[2, 3, 0, 5, 3, 7, 5, 7], labels=["amod", *gold.labels[1:]], tags=["x"] * 2 + gold.tags[2:]
    )
    assert parser.score([gold], [found]) == parser.Scores(1, 8, 600 / 7, 500 / 7, 75, 62.5, 100, 75)


def test_the_bootstrap_tells_a_gain_from_chance():
    def spoilt(numbers):
        return [replace(tree, heads=[3, *tree.heads[1:]]) if n in numbers else tree for n, tree in enumerate(TREES)]

    clear, chance = (
        parser.compare(TREES, TREES, spoilt(range(30))),
        parser.compare(TREES, spoilt({0, 1}), spoilt({2, 3, 4})),
    )
    assert clear.uas == pytest.approx(50 / 7) and 0 < clear.low < clear.uas < clear.high and clear.p == 0
    assert chance.low < 0 < chance.uas and 0.2 < chance.p < 0.6


@pytest.fixture
def files(tmp_path):
    (tmp_path / "train.conllu").write_text(as_conllu(TREES))
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "a.md").write_text("\n\n".join(" ".join(words).capitalize() for words in TEXT[:100]))
    (tmp_path / "docs" / "b.conllu").write_text(as_conllu(treebank(20, seed=3)))
    (tmp_path / "docs" / "c.png").write_bytes(b"x")
    return tmp_path


def test_train_parse_and_eval_on_the_command_line(relqa, files):
    run = relqa("parser", "train", "train.conllu", "--unlabelled", "docs", "--output", "mine.npz")
    assert run.exit_code == 0 and "Meta parser" in run.stderr and "c.png" in run.stderr and "b.conllu" not in run.stderr
    assert sorted(path.name for path in files.iterdir()) == ["docs", "mine.npz", "train.conllu"]
    wrong = as_conllu(replace(tree, pos=["X"] * 8, heads=["?"] * 8) for tree in TREES)
    assert relqa("parser", "parse", "-", "--parser", "mine.npz", input=wrong).stdout == as_conllu(TREES)
    scores = json.loads(
        relqa("parser", "eval", "train.conllu", "--parser", "mine.npz", "--baseline", "meta", "--json").stdout
    )
    assert scores["uas"] == 100 and scores["gain"]["uas"] > 0
    assert "ARG0   the cook" in relqa("analyze", "the cook sold a box with tongs.", "--parser", "mine.npz").stdout


def test_an_index_teaches_the_same_as_its_files(relqa, files):
    relqa("index", "docs/a.md")
    for source, output in (("relqa-index", "a.npz"), ("docs/a.md", "b.npz")):
        assert relqa("parser", "train", "train.conllu", "--unlabelled", source, "--output", output).exit_code == 0
    assert len(parser.load("a.npz").trees.bands) > 50 and same(parser.load("a.npz"), parser.load("b.npz"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output", "train.conllu"], "exists, and is not a parser"),
        (["--output=~/train.conllu"], "exists, and is not a parser"),
        (["--unlabelled", "nowhere"], "no file or folder named 'nowhere'"),
        (["--language", "klingon"], "cannot cut the language"),
        (["--output", "train.conllu/model.npz"], "Cannot write"),
    ],
)
def test_training_mistakes_lose_nothing(relqa, files, monkeypatch, options, message):
    monkeypatch.setenv("HOME", str(files))
    run = relqa("parser", "train", "train.conllu", *options)
    assert run.exit_code == 1 and message in run.stderr
    assert (files / "train.conllu").read_text() == as_conllu(TREES)


@pytest.mark.parametrize("language", ["en", "spaces"])
def test_hidden_folders_teach_nothing(relqa, files, language):
    (files / "private" / ".git").mkdir(parents=True)
    (files / "private" / ".git" / "a.txt").write_text("This stays out of the model .")
    (files / "private" / ".git" / "b.conllu").write_text(as_conllu(TREES))
    run = relqa("parser", "train", "train.conllu", "--unlabelled", "private", "--language", language)
    assert "unlabelled text has no sentence" in run.stderr


def test_text_cut_beforehand_in_another_language(relqa, files):
    tree = Tree(["我们", "喜欢", "北京"], ["PRON", "VERB", "PROPN"], ["_"] * 3, [2, 0, 2], ["nsubj", "root", "obj"])
    (files / "zh.conllu").write_text(as_conllu([tree] * 5), encoding="utf-8")
    (files / "zh.txt").write_text("他们 喜欢 上海\n我们 喜欢 上海\n", encoding="utf-8")
    assert relqa("parser", "train", "zh.conllu", "--unlabelled", "zh.txt", "--language", "spaces").exit_code == 0
    run = relqa(
        "parser", "parse", "-", "--text", "--parser", "parser.npz", input=gzip.compress("我们 喜欢 北京".encode())
    )
    assert run.stdout == as_conllu([tree])
    assert "did not learn from English" in relqa("analyze", "Ann won.", "--parser", "parser.npz").stderr


def test_plain_text_is_cut_and_parsed(relqa):
    trees = json.loads(relqa("parser", "parse", "-", "--text", "--json", input="Ann didn't\nwin. Bo did.").stdout)
    assert [tree["words"] for tree in trees] == [["Ann", "did", "n't", "win", "."], ["Bo", "did", "."]]
    assert trees[0]["heads"] == [4, 4, 4, 0, 4]


def test_without_numba_the_error_names_the_extra():
    program = """
import sys
sys.modules["numba"] = None
import relations
try:
    relations.analyze("Ann won.", parser="meta")
except relations.ModelError as error:
    print(error)
"""
    assert "relqa[parser]" in run_capped(program)
