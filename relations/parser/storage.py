"""A parser's file: its weights, and all that it needs to read them, its templates included."""

import json
import os
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from relations.errors import InputError, ModelError
from relations.models.arrays import load_arrays, save_arrays
from relations.parser.classifier import Classifier
from relations.parser.features import TAG_ROOM
from relations.parser.labeller import Labeller
from relations.parser.model import Parser, PartModel
from relations.parser.tagger import Tagger

SHIPPED = Path(__file__).with_name("english.npz")
MAX_MODEL_BYTES = 500_000_000  # unpacked


def load(model: str | os.PathLike[str] = "meta") -> Parser:
    """The shipped English parser, or the one in a file. A file is read again only if it has changed."""
    if str(model).lower() in ("spacy", ""):
        raise InputError("Only relqa's own parsers can be used here: give `meta`, or a file from `relqa parser train`.")
    try:
        path = SHIPPED if str(model).lower() == "meta" else Path(model).expanduser().resolve()
        return _load(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(
            f"Cannot read the parser {model} ({error.strerror}): give `meta`, or a file from `relqa parser train`."
        ) from error
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{model} is damaged, or is not a parser: give a file from `relqa parser train`.") from error


def save(parser: Parser, path: str | os.PathLike[str]) -> None:
    tagger = parser.tagger
    models: list[Classifier | PartModel] = [*tagger.stages, parser.pruner, parser.trees, parser.labeller.classifier]
    about = {
        "language": parser.language,
        "tags": tagger.tags,
        "labels": parser.labeller.labels,
        "meta": parser.trees.meta,
        "templates": [model.templates for model in models],
    }
    arrays = {"universal": tagger.universal, "common": tagger.common, "classes": tagger.classes}
    for number, model in enumerate(models):
        arrays[f"weights{number}"], arrays[f"unit{number}"] = model.weights, np.array(model.unit, np.float32)
    try:
        text = np.frombuffer(json.dumps(about).encode(), np.uint8)
        save_arrays(Path(path).expanduser(), {"parser": text, "bands": parser.trees.bands, **arrays})
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}): choose another place.") from error


@lru_cache(4)
def _load(path: Path, _modified: int) -> Parser:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
            raise ValueError("too large")
    arrays = load_arrays(path)
    about = json.loads(arrays["parser"].tobytes())
    tags, labels = [(pos, tag) for pos, tag in about["tags"]], about["labels"]
    models = [(own, arrays[f"weights{n}"], float(arrays[f"unit{n}"])) for n, own in enumerate(about["templates"])]
    *stages, pruner, trees, labeller = models
    # The compiled code checks no bounds.
    sizes = [
        len(weights) - more
        for (_, weights, _), more in zip(models, [*[len(tags)] * len(stages), 0, 0, len(labels)], strict=True)
    ]
    if any(size < 1 for size in sizes) or arrays["universal"].astype(np.uint32).max() >= TAG_ROOM:
        raise ValueError("out of bounds")
    classifiers = [Classifier(templates, len(tags), weights, unit) for templates, weights, unit in stages]
    return Parser(
        Tagger(tags, arrays["universal"], arrays["common"], arrays["classes"], classifiers),
        PartModel(*pruner),
        PartModel(*trees, about["meta"], arrays["bands"]),
        Labeller(labels, Classifier(labeller[0], len(labels), *labeller[1:])),
        about["language"],
    )
