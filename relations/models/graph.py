"""Builds ONNX graphs straight from weight arrays, so that no deep-learning framework is needed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, np.ndarray]

_CONTRIB = "com.microsoft"
# Without VNNI, x86 adds two products of an unsigned and a signed byte in 16 bits. With 7-bit weights the sum is at
# most 2 * 255 * 63, which fits; with 8-bit ones it saturates and the answers go wrong.
WEIGHT_LIMIT = 63


def quantize(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """7-bit integers and a scale for each row of an (outputs, inputs) matrix."""
    scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / WEIGHT_LIMIT
    return np.rint(weight / scale[:, None]).astype(np.int8), scale.astype(np.float32)


class Graph:
    """A graph under construction. Methods take and return the names of values."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, dtype: type = np.float32) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None))
        return name

    def op(self, kind: str, *inputs: str | np.ndarray, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node; arrays among its inputs become constants. Gives a name, or a list for several outputs."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [f"{kind}{len(self._nodes)}_{n}" for n in range(outputs)]
        self._nodes.append(helper.make_node(kind, names, results, **attributes))
        return results[0] if outputs == 1 else results

    def linear(self, x: str, *layers: str, exact: bool = False) -> str:
        """The named linear layers side by side, in int8 unless `exact`."""
        weight = np.concatenate([self.weights[f"{layer}.weight"] for layer in layers])
        bias = np.concatenate([self.weights[f"{layer}.bias"] for layer in layers])
        if exact:
            return self.op("Add", self.op("MatMul", x, weight.T), bias)
        integers, scale = quantize(weight)
        return self.op("DynamicQuantizeMatMul", x, integers.T, scale, "", bias, domain=_CONTRIB)

    def transformer(self, x: str, config: Mapping[str, Any]) -> str:
        """A BERT or RoBERTa encoder over summed embeddings: (1, tokens, width) in and out."""

        def norm(layer: str, *values: str) -> str:
            scale, bias = (self.weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
            kind, domain = ("SkipLayerNormalization", _CONTRIB) if len(values) == 2 else ("LayerNormalization", "")
            return self.op(kind, *values, scale, bias, epsilon=config["layer_norm_eps"], domain=domain)

        x = norm("embeddings", x)
        for number in range(config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            packed = self.linear(x, *(f"{layer}.attention.self.{part}" for part in ("query", "key", "value")))
            parts = self.op("Split", packed, outputs=3, axis=-1)
            mixed = self.op("MultiHeadAttention", *parts, num_heads=config["num_attention_heads"], domain=_CONTRIB)
            x = norm(f"{layer}.attention.output", self.linear(mixed, f"{layer}.attention.output.dense"), x)
            wide = self.op("Gelu", self.linear(x, f"{layer}.intermediate.dense"), domain=_CONTRIB)
            x = norm(f"{layer}.output", self.linear(wide, f"{layer}.output.dense"), x)
        return x

    def serialize(self, outputs: Sequence[str]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "relqa", self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.array(array, order="C"), name))
        return name
