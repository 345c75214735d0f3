"""The commands that keep an index."""

from collections import defaultdict
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from relations import InputError
from ui import terminal
from ui.commands.options import index_option, json_option
from ui.display import short_path

if TYPE_CHECKING:
    from qa import Collection, Skipped

_MOST_LISTED = 10  # for each reason, after a run


@click.command(epilog="Example: relqa index handbook/ memo.pdf --exclude drafts")
@click.argument("paths", nargs=-1)
@index_option
@click.option("--include", multiple=True, metavar="PATTERN", help="Index only what matches, such as '*.pdf'.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out files and folders that match.")
@json_option
def index(
    paths: tuple[str, ...], index_folder: str, include: tuple[str, ...], exclude: tuple[str, ...], as_json: bool
) -> None:
    """Index files and folders, or bring them up to date; with no PATHS, all that were indexed before.

    Patterns can be repeated. They stay in force for these paths until others are given; '' clears them.
    """
    from tqdm import tqdm

    from indexing.paths import check_exists
    from qa import Collection

    if not Collection.exists(index_folder):  # a mistake must not leave an empty index behind
        if not paths:
            raise _no_index(index_folder)
        for path in paths:
            check_exists(path)
    with Collection(index_folder) as docs, tqdm(desc="Indexing", unit="file", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        report = docs.add(*paths, include=include, exclude=exclude, progress=progress)
    if as_json:
        terminal.show_json(asdict(report))
    else:
        show_skipped(report.skipped)
        click.echo("Files: " + ", ".join(f"{len(files)} {name}" for name, files in asdict(report).items()) + ".")
    if not (report.added or report.updated or report.unchanged or report.removed):
        remedy = "see the reasons given" if report.skipped else "name files, or a folder that holds some"
        raise InputError(f"No document could be read there: {remedy}.")


@click.command(epilog="Example: relqa status --json")
@index_option
@json_option
def status(index_folder: str, as_json: bool) -> None:
    """List the indexed documents, and what was left out and why."""
    with _existing(index_folder) as docs:
        held = docs.status()
    if as_json:
        terminal.show_json(asdict(held) | {"passages": held.passages})
        return
    if held.documents:
        click.secho("Passages  Document", bold=True)
    for document in held.documents:
        click.echo(f"{document.passages:8,}  {terminal.plain(short_path(document.path))}")
    show_skipped(held.skipped, most=len(held.skipped), err=False)
    click.echo(f"Documents: {len(held.documents):,}. Passages: {held.passages:,}. Skipped: {len(held.skipped):,}.")


@click.command(epilog="Example: relqa remove handbook/drafts")
@click.argument("paths", nargs=-1, required=True)
@index_option
@json_option
def remove(paths: tuple[str, ...], index_folder: str, as_json: bool) -> None:
    """Take files and folders out of the index, until they are indexed by name. The files themselves stay."""
    with _existing(index_folder) as docs:
        report = docs.remove(*paths)
    if as_json:
        terminal.show_json(asdict(report))
    else:
        click.echo(f"Files: {len(report.removed)} removed from the index.")


def _no_index(index_folder: str) -> InputError:
    return InputError(f"There is no index in {index_folder}: run `relqa index PATH --index {index_folder}` first.")


def _existing(index_folder: str) -> "Collection":
    from qa import Collection

    if not Collection.exists(index_folder):
        raise _no_index(index_folder)
    return Collection(index_folder)


def show_skipped(skipped: list["Skipped"], *, most: int = _MOST_LISTED, err: bool = True) -> None:
    """By reason, so that a thousand photographs do not bury the one report that could not be read."""
    by_reason = defaultdict(list)
    for file in skipped:
        by_reason[terminal.plain(file.reason)].append(terminal.plain(short_path(file.path)))
    for reason, paths in by_reason.items():
        if len(paths) == 1:
            click.echo(f"Skipped {paths[0]}: {reason}.", err=err)
            continue
        more = [f"and {len(paths) - most:,} more, which `relqa status` lists"] if len(paths) > most else []
        click.echo("\n  ".join([f"Skipped each of these: {reason}.", *paths[:most], *more]), err=err)
