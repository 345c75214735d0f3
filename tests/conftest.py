from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import qa
from ui.cli import main

settings.register_profile("relqa", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("relqa")

ROOT = Path(__file__).parent.parent
HANDBOOK = ROOT / "examples" / "handbook"


@pytest.fixture(scope="session")
def handbook(tmp_path_factory):
    with qa.Collection(tmp_path_factory.mktemp("handbook-index")) as docs:
        docs.add(HANDBOOK)
        yield docs


@pytest.fixture
def docs(tmp_path):
    with qa.Collection(tmp_path / "index") as collection:
        yield collection


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "files"
    path.mkdir()
    return path


@pytest.fixture
def relqa(tmp_path, monkeypatch):
    """Runs the CLI in an empty folder. An exception that would reach the user as a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, **options: CliRunner().invoke(main, [*map(str, args)], catch_exceptions=False, **options)
