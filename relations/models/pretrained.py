"""Turns a model on Hugging Face into the files that `Encoder` runs."""

import json
import logging
import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from relations.errors import ModelError
from relations.models.graph import Graph

log = logging.getLogger("relqa")


def download(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:  # the client lets its HTTP library's errors through, and they share no base
        raise ModelError(
            f"Cannot download the model {name} from huggingface.co, which relqa needs once: "
            "check the network connection and free disk space, then try again."
        ) from error


def build_encoder(name: str, folder: Path) -> None:
    """Write the tokenizer, embedding tables and int8 graph of the model `name`, with its own head, to `folder`."""
    log.info("Fetching and preparing %s (first use only)", name)
    config = json.loads(download(name, "config.json").read_bytes())
    prefix = f"{config['model_type']}."
    weights = {key.removeprefix(prefix): value for key, value in load_file(download(name, "model.safetensors")).items()}
    shutil.copyfile(download(name, "tokenizer.json"), folder / "tokenizer.json")
    (folder / "config.json").write_text(json.dumps(config))

    # The tables stay outside the graph, where they can be memory-mapped: most rows are never touched.
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    np.save(folder / "words.npy", weights["embeddings.word_embeddings.weight"].astype(np.float16))
    np.save(folder / "positions.npy", weights["embeddings.position_embeddings.weight"][first_position:])
    np.save(folder / "segments.npy", weights["embeddings.token_type_embeddings.weight"])

    graph = Graph(weights)
    output = graph.transformer(graph.input("embeddings"), config)
    if "qa_outputs.weight" in weights:
        output = graph.linear(output, "qa_outputs", exact=True)
    elif "classifier.weight" in weights:
        first = graph.op("Gather", output, np.array([0]), axis=1)
        pooled = graph.op("Tanh", graph.linear(first, "pooler.dense", exact=True))
        output = graph.linear(pooled, "classifier", exact=True)
    (folder / "model.onnx").write_bytes(graph.serialize([output]))
