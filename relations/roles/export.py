"""The labeller's shipped weights, and the two ONNX graphs built from them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from relations.models.arrays import load_arrays, save_arrays
from relations.models.graph import Graph, Weights, quantize


def save_weights(weights: Weights, path: Path) -> None:
    """The encoder's matrices are stored as the integers that will be run, and the rest in half precision."""
    arrays = {}
    for name, value in weights.items():
        if name.startswith("encoder.") and value.ndim == 2:
            arrays[name], arrays[f"{name}:scale"] = quantize(value)
        else:
            arrays[name] = value.astype(np.float16)
    save_arrays(path, arrays)


def build_graphs(path: Path, config: Mapping[str, Any], folder: Path) -> None:
    arrays = load_arrays(path)
    weights = {
        name: value * arrays[f"{name}:scale"][:, None] if value.dtype == np.int8 else value.astype(np.float32)
        for name, value in arrays.items()
    }
    (folder / "sentence.onnx").write_bytes(_sentence_graph(Graph(weights), config))
    (folder / "frames.onnx").write_bytes(_frames_graph(Graph(weights)))


def _features(graph: Graph, name: str, table: str) -> str:
    rows = graph.op("Gather", graph.weights[f"{table}.weight"], graph.input(name, np.int64))
    return graph.op("ReduceSum", rows, np.array([-2]), keepdims=0)


def _sentence_graph(graph: Graph, config: Mapping[str, Any]) -> bytes:
    """Gives each word's logit of being a predicate, and its three views."""
    pieces = graph.op("Squeeze", graph.transformer(graph.input("embeddings"), config), np.array([0]))
    words = graph.op("Gather", pieces, graph.input("starts", np.int64))
    words = graph.op("Add", words, _features(graph, "words", "word_table"))
    words = graph.op("Add", words, graph.op("Relu", graph.linear(words, "word", exact=True)))
    views = graph.op("Split", graph.linear(words, "views", exact=True), outputs=3, axis=-1)
    return graph.serialize([graph.linear(words, "predicate", exact=True), *views])


def _frames_graph(graph: Graph) -> bytes:
    """Gives log-probabilities, (words, predicates, tags)."""
    own = graph.op("Unsqueeze", graph.input("own"), np.array([1]))
    head = graph.op("Gather", graph.input("head"), graph.input("branches", np.int64))
    predicate = graph.input("predicate")
    x = graph.op("Sum", own, head, predicate, graph.op("Mul", head, predicate), _features(graph, "pairs", "pair_table"))
    for layer in range(2):
        inputs, state, *biases = (
            _both_directions(graph.weights, f"lstm.{part}_l{layer}")
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        x = graph.op("LSTM", x, inputs, state, np.hstack(biases), direction="bidirectional", hidden_size=state.shape[2])
        x = graph.op("Reshape", graph.op("Transpose", x, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))
    return graph.serialize([graph.op("LogSoftmax", graph.linear(x, "tag", exact=True), axis=-1)])


def _both_directions(weights: Weights, name: str) -> np.ndarray:
    """torch orders the gates input, forget, cell, output; ONNX wants input, output, forget, cell."""
    split = (np.split(weights[name + suffix], 4) for suffix in ("", "_reverse"))
    return np.stack([np.concatenate([gates[0], gates[3], gates[1], gates[2]]) for gates in split])
