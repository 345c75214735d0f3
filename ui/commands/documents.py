"""The commands that keep an index."""

from dataclasses import asdict

import click

from relations import InputError
from ui import terminal
from ui.commands.options import index_option, json_option


@click.command(epilog="Example: relqa index handbook/ memo.pdf")
@click.argument("paths", nargs=-1, required=True)
@index_option
@json_option
def index(paths: tuple[str, ...], index_folder: str, as_json: bool) -> None:
    """Index files and folders, or bring them up to date."""
    from tqdm import tqdm

    from indexing.sync import existing_paths
    from qa import Collection

    roots = existing_paths(paths)  # before the index's folder is made
    with Collection(index_folder) as docs, tqdm(desc="Indexing", unit="file", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        report = docs.add(*roots, progress=progress)
    if as_json:
        terminal.show_json(asdict(report))
    else:
        terminal.show_report(report)
    if not (report.added or report.updated or report.unchanged or report.removed):
        raise InputError("No document could be read there: name files of a kind that relqa reads, or their folder.")
