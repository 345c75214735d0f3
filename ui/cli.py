"""The `relqa` command."""

import logging
from typing import Any

import click

from relations import RelqaError
from ui import terminal
from ui.commands import align, analyze, ask, chat, documents, evaluate, models, parser, similarity


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RelqaError as error:
            raise click.ClickException(terminal.plain(str(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="relqa")
def main() -> None:
    """Ask questions of your own documents."""
    log = logging.getLogger("relqa")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    logging.getLogger("huggingface_hub").addFilter(lambda record: record.levelno >= logging.ERROR)


for command in (
    documents.index,
    documents.status,
    documents.remove,
    ask.ask,
    chat.chat,
    evaluate.evaluate,
    models.models,
    analyze.analyze,
    align.align,
    similarity.similarity,
    parser.parser,
):
    main.add_command(command)
