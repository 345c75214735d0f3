"""Runs a BERT or RoBERTa model on the CPU."""

import json
import os
import re
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from relations.cores import thread_limit
from relations.errors import ModelError
from relations.models.cache import cached_folder, damaged
from relations.models.families import bert_config

GRAPH_VERSION = 1  # part of the cache folder's name: raise it when the built files change

_HUB_NAME = re.compile(r"(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)


def open_session(path: Path, threads: int = 0) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that imported onnxruntime before relqa
    options = onnxruntime.SessionOptions()
    # Idle threads that keep spinning would take the cores from the next model in the pipeline.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.intra_op_num_threads = threads or thread_limit()  # 0: one for each core
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors derive from Exception alone
        raise damaged(path.parent) from error


def folder_name(name: str) -> str:
    """The model's folder in the cache. A model in a folder of the user's gets a new one whenever its files change."""
    if name and os.path.isdir(name):  # noqa: PTH112 (it never raises)
        files = sorted(file for file in Path(name).resolve().iterdir() if file.is_file())
        state = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return f"local-{zlib.crc32(ascii(state).encode()):08x}-v{GRAPH_VERSION}"
    if not _HUB_NAME.fullmatch(name) or "--" in name:
        raise ModelError(f"There is no model named {name!r}: give a name on Hugging Face, or a folder that exists.")
    return f"{name.replace('/', '--')}-v{GRAPH_VERSION}"


class Encoder:
    """A pretrained model by its Hugging Face name or folder, built on first use. Safe to share between threads.

    With `reader`, a model that does not extract answers is refused.
    """

    def __init__(self, name: str, *, reader: bool = False) -> None:
        from tokenizers import Tokenizer

        def build(folder: Path) -> None:
            from relations.models.pretrained import build_encoder

            build_encoder(name, folder, reader=reader)

        self.folder = cached_folder(folder_name(name), build)
        try:
            config = json.loads((self.folder / "config.json").read_bytes())
            self.tokenizer: Any = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
            self.words, self._positions, self._segments = (
                np.asarray(np.load(self.folder / f"{table}.npy", mmap_mode="r"))
                for table in ("words", "positions", "segments")
            )
        except Exception as error:  # tokenizers raises plain Exception
            raise damaged(self.folder) from error
        self.config = bert_config(name, config, reader=reader)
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
