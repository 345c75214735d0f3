"""The kinds of pretrained model that relqa can run, each put in BERT's terms."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from relations.errors import ModelError

FAMILIES = ("bert", "distilbert", "roberta")
LEAST_POSITIONS = 388  # a reader's window, its special tokens, and the two positions that RoBERTa skips

_BERT_DEFAULTS: dict[str, Any] = {"layer_norm_eps": 1e-12, "pad_token_id": 1}  # only RoBERTa's padding matters here
_DISTILBERT_SETTINGS = {"n_layers": "num_hidden_layers", "n_heads": "num_attention_heads", "activation": "hidden_act"}
_WEIGHT_NAMES = {
    "LayerNorm.gamma": "LayerNorm.weight",  # from TensorFlow
    "LayerNorm.beta": "LayerNorm.bias",
    "transformer.layer": "encoder.layer",  # the rest are DistilBERT's
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
}


def unsupported(name: str, reason: str) -> ModelError:
    return ModelError(
        f"relqa cannot use the model {name}, because {reason}: "
        "choose a BERT, DistilBERT or RoBERTa model trained on SQuAD, such as deepset/roberta-base-squad2."
    )


def bert_config(name: str, config: Mapping[str, Any], *, reader: bool) -> dict[str, Any]:
    """The settings under BERT's names. Raises for a model that the graph would compute wrongly."""
    config = _BERT_DEFAULTS | {_DISTILBERT_SETTINGS.get(key, key): value for key, value in config.items()}
    if (kind := config.get("model_type", "unknown")) not in FAMILIES:
        raise unsupported(name, f"its type is {kind}")
    if reader and not any(head.endswith("ForQuestionAnswering") for head in config.get("architectures") or ()):
        raise unsupported(name, "it was not trained to extract answers")
    for setting, value in (("hidden_act", "gelu"), ("position_embedding_type", "absolute")):
        if config.get(setting, value) != value:
            raise unsupported(name, f"its {setting} is {config[setting]}")
    if (positions := config.get("max_position_embeddings", LEAST_POSITIONS)) < LEAST_POSITIONS:
        raise unsupported(name, f"it reads only {positions} tokens at a time")
    return config


def bert_weights(weights: Mapping[str, np.ndarray], family: str) -> dict[str, np.ndarray]:
    """The weights under BERT's names, in float32."""

    def renamed(key: str) -> str:
        for theirs, ours in _WEIGHT_NAMES.items():
            key = key.replace(theirs, ours)
        return key.removeprefix(f"{family}.")

    found = {renamed(key): value.astype(np.float32, copy=False) for key, value in weights.items()}
    if family == "distilbert":  # it does not tell the two texts apart
        found["embeddings.token_type_embeddings.weight"] = np.zeros_like(found["embeddings.LayerNorm.bias"])[None]
    return found
