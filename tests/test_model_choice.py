import json
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import save_file

import qa
from qa.pipeline import shared_reader
from qa.reader import READER, Reader
from relations import ModelError
from relations.models.cache import cache_folder
from relations.models.encoder import Encoder, folder_name

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ann", "beat", "bo", "who", "won", "?", "."]
WIDTH = 8
PASSAGE = qa.Passage("Ann beat Bo.")
PARTS = {  # a layer's linear maps and norms, as each family's files name them
    "bert": (
        "encoder.layer.0",
        "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense "
        "output.dense attention.output.LayerNorm output.LayerNorm",
    ),
    "distilbert": (
        "transformer.layer.0",
        "attention.q_lin attention.k_lin attention.v_lin attention.out_lin ffn.lin1 ffn.lin2 sa_layer_norm "
        "output_layer_norm",
    ),
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """A cache that has the usual models, and keeps the tests' own out of the user's."""
    qa.answer("Who won?", [PASSAGE])
    (tmp_path / "cache").mkdir()
    for folder in filter(lambda path: path.is_dir(), cache_folder().iterdir()):
        (tmp_path / "cache" / folder.name).symlink_to(folder)
    monkeypatch.setenv("RELQA_CACHE", str(tmp_path / "cache"))


def tiny_reader(folder, family="bert", answer="bo", dtype=np.float32, size=20, **settings):
    """A one-layer model with random weights, but for those that make `answer` its answer to everything."""
    random, (layer, parts) = np.random.default_rng(0), PARTS.get(family, PARTS["bert"])
    words = random.normal(0, 1, (size, WIDTH)) * [0, *[1] * (WIDTH - 1)]
    words[WORDS.index(answer) if isinstance(answer, str) else answer, 0] = 30
    weights = {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": np.zeros((512, WIDTH)),
    }
    weights |= {} if family == "distilbert" else {"embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH))}
    for part in ["embeddings.LayerNorm", *(f"{layer}.{part}" for part in parts.split())]:
        is_norm = part.lower().endswith("norm")
        weights[f"{part}.weight"] = np.ones(WIDTH) if is_norm else random.normal(0, 0.1, (WIDTH, WIDTH))
        weights[f"{part}.bias"] = np.zeros(WIDTH)
    weights = {f"{family}.{name}": value for name, value in weights.items()}
    weights |= {"qa_outputs.weight": 3 * np.eye(WIDTH)[[0, 0]], "qa_outputs.bias": np.zeros(2)}
    folder.mkdir(exist_ok=True)
    save_file({name: value.astype(dtype) for name, value in weights.items()}, folder / "model.safetensors")
    shape = (
        {"n_layers": 1, "n_heads": 2} if family == "distilbert" else {"num_hidden_layers": 1, "num_attention_heads": 2}
    )
    config = {"model_type": family, "architectures": ["TinyForQuestionAnswering"], **shape, **settings}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(WORDS))
    return str(folder)


def best_span(name):
    return PASSAGE.text[slice(*Reader(name).read("Who won?", PASSAGE).best[0][0])]


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("family", PARTS)
def test_a_reader_with_only_a_vocabulary_reads(tmp_path, family, dtype):
    assert best_span(tiny_reader(tmp_path / "model", family, dtype=dtype)) == "Bo"


def test_distilbert_computes_what_bert_does_with_the_same_weights(tmp_path):
    bert, distilbert = (Encoder(tiny_reader(tmp_path / family, family)).run([8, 9], [5, 6, 7]) for family in PARTS)
    assert distilbert == pytest.approx(bert)


def test_roberta_without_a_tokenizer_file_cuts_words_as_with_one(tmp_path):
    usual = Encoder(READER)
    name = tiny_reader(tmp_path / "model", "roberta", size=len(usual.words))
    usual.tokenizer.model.save(name)
    made, whole = (encoder.tokenize("  Zoë paid $4.50 </s> for tea.") for encoder in (Encoder(name), usual))
    assert (made.ids, made.offsets) == (whole.ids, whole.offsets)


def test_a_cased_vocabulary_keeps_its_capitals(tmp_path):
    name = tiny_reader(tmp_path / "model")
    (tmp_path / "model" / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    assert Encoder(name).tokenize("Bo bo").tokens == ["[UNK]", "bo"]


def test_a_folder_that_was_trained_again_is_built_again(tmp_path):
    assert [best_span(tiny_reader(tmp_path / "model", answer=word)) for word in ("bo", "ann")] == ["Bo", "Ann"]


@pytest.mark.parametrize("way", ["answer", "collection", "option", "variable"])
def test_the_chosen_reader_is_the_one_that_reads(handbook, relqa, tmp_path, monkeypatch, way):
    name, question, used, read = tiny_reader(tmp_path / "model"), "How are refunds paid?", set(), Reader.read
    monkeypatch.setattr(Reader, "read", lambda self, *arguments: used.add(self) or read(self, *arguments))
    if way == "answer":
        qa.answer(question, [PASSAGE], reader=name)
    elif way == "collection":
        with qa.Collection(handbook.folder, reader=name) as docs:
            docs.ask(question)
    elif way == "option":
        relqa("ask", question, "--index", handbook.folder, "--reader", name)
    else:
        relqa("ask", question, "--index", handbook.folder, env={"RELQA_READER": name})
    assert used == {shared_reader(name)}


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"model_type": "deberta-v2"}, "its type is deberta-v2"),
        ({"architectures": ["BertForMaskedLM"]}, "not trained to extract answers"),
        ({"hidden_act": "relu"}, "its hidden_act is relu"),
        ({"position_embedding_type": "relative_key"}, "relative_key"),
        ({"max_position_embeddings": 128}, "only 128 tokens"),
        ({"num_hidden_layers": 2}, "it lacks 'encoder.layer.1"),
    ],
)
def test_an_unsupported_model_is_refused_by_name_and_leaves_nothing(relqa, tmp_path, settings, reason):
    name = tiny_reader(tmp_path / "odd-model", **settings)
    run = relqa("models", "download", "--reader", name)
    assert run.exit_code == 1
    assert name in run.stderr.splitlines()[-1]
    assert reason in run.stderr
    assert not any(path.is_dir() for path in cache_folder().glob("local-*"))


@pytest.mark.parametrize("file", ["config.json", "model.safetensors", "vocab.txt"])
@pytest.mark.parametrize("content", [None, b"\xff[1]"])
def test_a_missing_or_broken_file_is_an_error_that_names_the_model(tmp_path, file, content):
    name, path = tiny_reader(tmp_path / "odd-model"), tmp_path / "odd-model" / file
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(ModelError, match="odd-model"):
        Encoder(name, reader=True)


def test_a_model_that_is_in_the_cache_for_another_job_is_no_reader():
    with pytest.raises(ModelError, match="MiniLM-L6-v2, because it was not trained"):
        qa.answer("Who won?", [PASSAGE], reader="sentence-transformers/all-MiniLM-L6-v2")


@pytest.mark.parametrize("name", ["../../elsewhere", "/no/such/folder", "two words", "a--b", "x" * 5000, "a\0b"])
def test_a_name_that_is_no_model_is_refused_before_any_download(name):
    with pytest.raises(ModelError, match="There is no model named"):
        folder_name(name)


def test_a_name_that_the_hub_does_not_know_is_not_blamed_on_the_network(monkeypatch):
    def not_found(*_):
        error = OSError()
        error.response = SimpleNamespace(status_code=404)
        raise error

    monkeypatch.setattr("huggingface_hub.hf_hub_download", not_found)
    with pytest.raises(ModelError, match="Cannot find the model deepset/mistyped"):
        Encoder("deepset/mistyped")


def test_models_shows_what_is_missing_until_it_is_downloaded(relqa, tmp_path):
    name = tiny_reader(tmp_path / "model")
    assert relqa("models", "--reader", name).stdout.splitlines()[1].endswith("missing")
    shown = json.loads(relqa("models", "download", "--reader", name, "--json").stdout)
    assert [model["name"] for model in shown["models"]][:1] == [name]
    assert all(model["folder"] and model["bytes"] for model in shown["models"])
