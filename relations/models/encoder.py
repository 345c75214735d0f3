"""Runs a BERT or RoBERTa model on the CPU."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from relations.models.cache import cached_folder, damaged

GRAPH_VERSION = 1  # part of the cache folder's name: raise it when the built files change


def open_session(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that imported onnxruntime before relqa
    options = onnxruntime.SessionOptions()
    # Idle threads that keep spinning would take the cores from the next model in the pipeline.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.intra_op_num_threads = int(os.environ.get("RELQA_THREADS") or 0)  # 0: one for each core
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors derive from Exception alone
        raise damaged(path.parent) from error


class Encoder:
    """A pretrained model by its Hugging Face name, fetched and built on first use. Safe to share between threads."""

    def __init__(self, name: str) -> None:
        from tokenizers import Tokenizer

        def build(folder: Path) -> None:
            from relations.models.pretrained import build_encoder

            build_encoder(name, folder)

        self.folder = cached_folder(f"{name.replace('/', '--')}-v{GRAPH_VERSION}", build)
        try:
            self.config = json.loads((self.folder / "config.json").read_bytes())
            self.tokenizer: Any = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
            self.words, self._positions, self._segments = (
                np.asarray(np.load(self.folder / f"{table}.npy", mmap_mode="r"))
                for table in ("words", "positions", "segments")
            )
        except Exception as error:  # tokenizers raises plain Exception
            raise damaged(self.folder) from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "</s>" in a document is text
        self._roberta = self.config["model_type"] == "roberta"
        self._open, self._close = map(
            self.tokenizer.token_to_id, ("<s>", "</s>") if self._roberta else ("[CLS]", "[SEP]")
        )

    @cached_property
    def session(self) -> Any:
        return open_session(self.folder / "model.onnx")

    def tokenize(self, text: str) -> Any:
        """A `tokenizers.Encoding`, with `ids` and character `offsets`, and no special tokens."""
        return self.tokenizer.encode(text, add_special_tokens=False)

    def embed(self, first: Sequence[int], second: Sequence[int] = ()) -> np.ndarray:
        """The graph's input, (1, tokens, width), for one text or a pair. The last text ends one before the end."""
        ids: list[Any] = [self._open, *first, self._close]
        boundary = len(ids)
        if second:
            ids += [*([self._close] if self._roberta else []), *second, self._close]
        summed = self.words[ids] + self._positions[: len(ids)]
        summed[:boundary] += self._segments[0]
        summed[boundary:] += self._segments[-1]
        return summed[None]

    def run(self, first: Sequence[int], second: Sequence[int] = ()) -> np.ndarray:
        """The model's output, (tokens, outputs). Inputs run one at a time, so none is padded or affects another."""
        return self.session.run(None, {"embeddings": self.embed(first, second)})[0][0]
