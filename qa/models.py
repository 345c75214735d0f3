"""The pretrained models that relqa needs: which are on this machine, and fetching the rest ahead of time."""

from dataclasses import dataclass
from pathlib import Path

from qa.reader import CROSS_ENCODER, reader_name
from relations.lexicon.vectors import MINILM
from relations.models import spacy_model
from relations.models.cache import cache_folder
from relations.models.encoder import Encoder, folder_name
from relations.roles.labeller import Labeller


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    use: str
    folder: str | None  # None until it is downloaded
    bytes: int


def status(reader: str | None = None) -> list[Model]:
    """Looks on disk only."""
    uses = [(reader_name(reader), "reader"), (CROSS_ENCODER, "passage ranking"), (MINILM, "roles and word vectors")]
    parser = spacy_model.installed() or cache_folder() / spacy_model.FOLDER
    encoders = [_model(name, use, cache_folder() / folder_name(name)) for name, use in uses]
    return [*encoders, _model(spacy_model.NAME, "tags, trees and names", parser)]


def download(reader: str | None = None) -> Path:
    """Fetch and build whatever is missing. The folder returned is then all that a machine with no network needs."""
    Encoder(reader_name(reader), reader=True)
    Encoder(CROSS_ENCODER)
    Encoder(MINILM)
    spacy_model.fetch()
    Labeller()  # builds its graphs, so that the folder can be read-only
    return cache_folder()


def _model(name: str, use: str, folder: Path) -> Model:
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return Model(name, use, str(folder) if folder.is_dir() else None, size)
