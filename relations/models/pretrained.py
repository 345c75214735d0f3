"""Turns a model on Hugging Face, or in a folder of the same files, into the files that `Encoder` runs."""

import json
import logging
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from relations.errors import ModelError
from relations.models.families import bert_config, bert_weights, unsupported
from relations.models.graph import Graph

log = logging.getLogger("relqa")


def find(name: str, file: str) -> Path | None:
    """One of the model's files, downloaded if need be; None if the model has no such file."""
    from huggingface_hub import hf_hub_download

    if (local := Path(name)).is_dir():
        return local / file if (local / file).is_file() else None
    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:  # the client lets its HTTP library's errors through, and they share no base
        responses = (getattr(cause, "response", None) for cause in (error, error.__cause__))
        if any(getattr(response, "status_code", None) in (401, 403, 404) for response in responses):
            return None
        raise ModelError(
            f"Cannot download the model {name} from huggingface.co, which relqa needs once: check the network "
            "connection and free disk space, or copy the folder that `relqa models download` fills on another machine."
        ) from error


def download(name: str, file: str) -> Path:
    if path := find(name, file):
        return path
    if file == "config.json":
        raise ModelError(f"Cannot find the model {name}: check its name, and that you have access to it.")
    raise unsupported(name, f"it has no {file}")


def build_encoder(name: str, folder: Path, *, reader: bool = False) -> None:
    """Write the tokenizer, embedding tables and int8 graph of the model `name`, with its own head, to `folder`."""
    log.info("Fetching and preparing %s (first use only)", name)
    try:
        config = bert_config(name, json.loads(download(name, "config.json").read_bytes()), reader=reader)
        (folder / "config.json").write_text(json.dumps(config))
        _write_tokenizer(name, config, folder / "tokenizer.json")
        weights = bert_weights(load_file(download(name, "model.safetensors")), config["model_type"])
        _write_network(weights, config, folder, reader)
    except KeyError as error:
        raise unsupported(name, f"it lacks {error}") from error
    except (ModelError, OSError):
        raise
    except Exception as error:  # tokenizers raises plain Exception
        raise unsupported(name, f"its files cannot be read ({error})") from error


def _write_tokenizer(name: str, config: dict[str, Any], path: Path) -> None:
    """Older models have only a vocabulary."""
    from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, processors

    if whole := find(name, "tokenizer.json"):
        shutil.copyfile(whole, path)
    elif config["model_type"] == "roberta":
        vocabulary, merges = (str(download(name, file)) for file in ("vocab.json", "merges.txt"))
        tokenizer = ByteLevelBPETokenizer(vocabulary, merges)
        tokenizer.post_processor = processors.ByteLevel(add_prefix_space=False, trim_offsets=True)
        tokenizer.save(str(path))
    else:
        given = find(name, "tokenizer_config.json")
        settings = json.loads(given.read_bytes()) if given else {}
        casing = {"lowercase": settings.get("do_lower_case", True), "strip_accents": settings.get("strip_accents")}
        BertWordPieceTokenizer(str(download(name, "vocab.txt")), **casing).save(str(path))


def _write_network(weights: dict[str, np.ndarray], config: dict[str, Any], folder: Path, reader: bool) -> None:
    # The tables stay outside the graph, where they can be memory-mapped: most rows are never touched.
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    np.save(folder / "words.npy", weights["embeddings.word_embeddings.weight"].astype(np.float16))
    np.save(folder / "positions.npy", weights["embeddings.position_embeddings.weight"][first_position:])
    np.save(folder / "segments.npy", weights["embeddings.token_type_embeddings.weight"])

    graph = Graph(weights)
    output = graph.transformer(graph.input("embeddings"), config)
    if reader or "qa_outputs.weight" in weights:
        output = graph.linear(output, "qa_outputs", exact=True)
    elif "classifier.weight" in weights:
        first = graph.op("Gather", output, np.array([0]), axis=1)
        pooled = graph.op("Tanh", graph.linear(first, "pooler.dense", exact=True))
        output = graph.linear(pooled, "classifier", exact=True)
    (folder / "model.onnx").write_bytes(graph.serialize([output]))
