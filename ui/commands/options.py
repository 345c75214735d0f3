"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from relations.alignment.config import Config, read_config

index_option = click.option(
    "--index",
    "index_folder",
    default="relqa-index",
    envvar="RELQA_INDEX",
    metavar="DIR|URL",
    show_default=True,
    help="The index's folder, or its URL on OpenSearch.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
reader_option = click.option(
    "--reader", metavar="MODEL", help="Another SQuAD reader: its name on Hugging Face, or its folder."
)
parser_option = click.option(
    "--parser", metavar="NAME|PATH", help="`spacy`, the default; `meta`; or a model from `relqa parser train`."
)
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def word_list_options(command: Callable[..., None]) -> Callable[..., None]:
    """A team's own vocabulary, and the config file that can name it."""
    for option in (
        click.option(
            "--config",
            "config_file",
            type=FILE,
            envvar="RELQA_CONFIG",
            help="Settings as app.* properties. Options override them.",
        ),
        click.option("--stop-words", type=FILE, help="On each line a word to ignore."),
        click.option("--hypernyms", type=FILE, help="On each line a word, a tab and the broader word."),
        click.option("--antonyms", type=FILE, help="On each line a word, a tab and its antonym."),
        click.option("--synonyms", type=FILE, help="On each line a word, then its synonyms, with tabs between."),
    ):
        command = option(command)
    return command


def settings(config_file: Path | None, **options: Any) -> Config:
    """The config file's settings, under those options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    return replace(read_config(config_file) if config_file else Config(), **given)
