"""Reads a file's bytes as indexing does."""

from pathlib import Path

from indexing.readers import read_document
from indexing.splitting import split_document


def document(name, data):
    return read_document(Path(name), data.encode() if isinstance(data, str) else data)


def texts(name, data):
    return [block.text for block in document(name, data).blocks if block.text]


def lines(name, data):
    return "\n".join(texts(name, data)).split("\n")


def passages(name, data):
    return split_document(document(name, data))
