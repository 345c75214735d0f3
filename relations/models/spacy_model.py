"""spaCy's small English pipeline: the installed package if there is one, else conda-forge's build of it."""

import asyncio
import importlib.util
import logging
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from relations.errors import ModelError
from relations.models.cache import cached_folder, damaged, load_once

NAME = "en_core_web_sm"
SERIES = "3.8"  # a pipeline fits one minor version of spaCy
FOLDER = f"{NAME}-{SERIES}"

log = logging.getLogger("relqa")


@load_once
def english() -> Any:
    import spacy

    if installed():
        return spacy.load(NAME, exclude=["senter"])
    folder = fetch()
    try:
        return spacy.load(folder, exclude=["senter"])
    except (OSError, ValueError) as error:
        raise damaged(folder) from error


def installed() -> Path | None:
    """The pipeline's files, if its package is installed."""
    package = importlib.util.find_spec(NAME)
    return _pipeline_in(Path(package.origin).parent) if package and package.origin else None


def fetch() -> Path:
    """The pipeline's folder in the cache."""
    return cached_folder(FOLDER, _fetch)


def _pipeline_in(package: Path) -> Path:
    return next(package.glob(f"**/{NAME}-*/config.cfg")).parent


def _fetch(folder: Path) -> None:
    if source := installed():
        shutil.copytree(source, folder, dirs_exist_ok=True)
        return
    log.info("Fetching %s (first use only)", NAME)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as thread:
        try:
            # A thread of its own, because a notebook's thread already runs an event loop.
            thread.submit(asyncio.run, _download(Path(scratch))).result()
        except Exception as error:  # rattler's errors derive from Exception alone
            raise ModelError(
                f"Cannot download the model {NAME} from conda-forge, which relqa needs once: "
                f"check the network connection and try again, or run `python -m spacy download {NAME}`."
            ) from error
        shutil.copytree(_pipeline_in(Path(scratch, "package")), folder, dirs_exist_ok=True)


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=scratch / "channel")
    [records] = await gateway.query(["conda-forge"], ["noarch"], [f"spacy-model-{NAME} {SERIES}.*"], recursive=False)
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), newest.url, scratch / "package", newest.sha256)
