"""`relqa models`"""

from dataclasses import asdict

import click

from ui import terminal
from ui.commands.options import json_option, reader_option


@click.command(epilog="Example: relqa models download --reader deepset/roberta-base-squad2")
@click.argument("action", type=click.Choice(["show", "download"]), default="show")
@reader_option
@json_option
def models(action: str, reader: str | None, as_json: bool) -> None:
    """Show the pretrained models, or download them ahead of time.

    For a machine with no network, copy their folder there and name it in RELQA_CACHE.
    """
    from qa.models import download, status
    from relations.models.cache import cache_folder

    if action == "download":
        download(reader)
    found = status(reader)
    if as_json:
        terminal.show_json({"folder": str(cache_folder()), "models": [*map(asdict, found)]})
        return
    width = max(len(model.name) for model in found)
    click.secho(f"{'Model':{width}}  {'Use':22}  On disk", bold=True)
    for model in found:
        size = f"{model.bytes / 1e6:,.0f} MB" if model.folder else "missing"
        click.echo(terminal.plain(f"{model.name:{width}}  {model.use:22}  {size:>7}"))
    click.echo(terminal.plain(f"Folder: {cache_folder()}"))
    if not all(model.folder for model in found):
        click.echo("What is missing is fetched on first use, or now by `relqa models download`.")
