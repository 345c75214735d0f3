"""Reads SemAligner's configuration file: Java properties whose names start with `app.`."""

import difflib
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from relations.errors import InputError
from relations.lexicon.lists import WordLists, read_word_lists
from relations.pairs import read_text

CHOICES = {
    "input_format": ("plain", "chunked"),
    "chunker": ("crf", "rules"),
    "aligner": ("full", "rules"),
    "output_format": ("wa", "json", "table"),
}
_OVERRIDE = "app.mikolov.models.override"
_FIELDS = {
    "app.input.file": "input",
    "app.input.format": "input_format",
    "app.chunking.tool": "chunker",
    "app.aligner": "aligner",
    "app.out.file": "output",
    "app.out.format": "output_format",
    _OVERRIDE: "override",
    "app.mikolov.models.path": "vectors",
    "app.extend.lookup.synonym": "synonyms",
    "app.extend.lookup.antonym": "antonyms",
    "app.extend.lookup.hypernym": "hypernyms",
    "app.extend.lookup.stopword": "stop_words",
}
_PROPERTY = re.compile(r"([^\s=:]*)\s*[=:]?\s*(.*)")


@dataclass(frozen=True)
class Config:
    input: Path | None = None
    input_format: str = "plain"
    chunker: str = "crf"
    aligner: str = "full"
    output: Path | None = None
    output_format: str | None = None
    vectors: Path | None = None
    synonyms: Path | None = None
    antonyms: Path | None = None
    hypernyms: Path | None = None
    stop_words: Path | None = None

    @cached_property
    def lists(self) -> WordLists:
        return read_word_lists(
            synonyms=self.synonyms, antonyms=self.antonyms, hypernyms=self.hypernyms, stop_words=self.stop_words
        )


def read_config(path: str | os.PathLike[str]) -> Config:
    """The file's settings. Relative paths in it start from its own folder."""
    settings: dict[str, Any] = {}
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if not line or line[0] in "#!":
            continue
        name, value = _PROPERTY.fullmatch(line).groups()  # type: ignore[union-attr]
        field, value = _FIELDS.get(name.lower()), value.strip("\"'")
        if field is None:
            nearest = difflib.get_close_matches(name.lower()[:60], _FIELDS, 1, 0)[0]
            raise InputError(f'Line {number} of {path} sets "{name[:60]}", which is no setting: try {nearest}.')
        if not value:
            continue
        if choices := {**CHOICES, "override": ("true", "false")}.get(field):
            settings[field] = "rules" if value.lower() == "eo_nlp" else value.lower()  # the paper's name
            if settings[field] not in choices:
                raise InputError(f'Line {number} of {path} sets {name} to "{value[:60]}": use {" or ".join(choices)}.')
        else:  # a Windows path may be written with or without Java's escapes
            written = re.sub(r"\\+", "/", re.sub(r"\\([: ])", r"\1", value))
            settings[field] = Path(path).expanduser().parent / os.path.expanduser(written)  # noqa: PTH111
    if settings.pop("override", "false") == "false":
        settings.pop("vectors", None)
    elif "vectors" not in settings:
        raise InputError(f"{path} sets {_OVERRIDE} but names no vectors: set app.mikolov.models.path too.")
    return Config(**settings)
