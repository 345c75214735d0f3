"""The `relqa` command. Each command imports what it needs, which keeps `--help` instant."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from relations import InputError, RelqaError
from ui import terminal

index_option = click.option(
    "--index",
    "index_folder",
    default="relqa-index",
    envvar="RELQA_INDEX",
    metavar="DIR",
    show_default=True,
    help="The index's folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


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


@main.command(epilog="Example: relqa index handbook/ memo.pdf")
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


@main.command(epilog='Example: relqa ask "How are refunds paid?"')
@click.argument("question", nargs=-1, required=True)
@index_option
@click.option(
    "--top-k", default=5, type=click.IntRange(1), show_default=True, help="The most candidates to list in JSON."
)
@click.option("--proof", is_flag=True, help="Show what was matched and what was dropped.")
@json_option
def ask(question: tuple[str, ...], index_folder: str, top_k: int, proof: bool, as_json: bool) -> None:
    """Answer a question from the indexed documents."""
    from qa import Collection

    empty = InputError(f"Nothing is indexed in {index_folder}: run `relqa index PATH --index {index_folder}` first.")
    if not Collection.exists(index_folder):
        raise empty
    with Collection(index_folder) as docs:
        if not docs.store.count():
            raise empty
        result = docs.ask(" ".join(question), top_k=top_k)
    if as_json:
        terminal.show_json(result.to_dict())
    else:
        terminal.show_result(result, proof=proof)


@main.command(epilog="Example: relqa chat --port 8600")
@index_option
@click.option("--port", default=8501, type=click.IntRange(1, 65535), show_default=True, help="The port on 127.0.0.1.")
def chat(index_folder: str, port: int) -> None:
    """Serve the chat page on this machine."""
    from ui.chat.server import serve

    serve(index_folder, port)


@main.command("eval", epilog="Example: relqa eval my-questions.json")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--given-passage", is_flag=True, help="Ask each question of its own passage, not of the whole file.")
@json_option
def evaluate(file: Path, given_passage: bool, as_json: bool) -> None:
    """Score relqa on a file of questions and answers in SQuAD's format."""
    from tqdm import tqdm

    from qa import evaluation, squad

    questions = squad.load_squad(file)
    outcomes = evaluation.evaluate(questions, given_passage=given_passage)
    scores = evaluation.summarize(list(tqdm(outcomes, total=len(questions.examples), disable=None, leave=False)))
    if as_json:
        terminal.show_json(scores)
    else:
        click.echo(
            "Questions    {questions}\nExact match  {exact_match:.1f}\nF1           {f1:.1f}\n"
            "Answered     {answered:.1f}%\n"
            "Latency      median {median_ms:.0f} ms, mean {mean_ms:.0f} ms, 95th percentile {p95_ms:.0f} ms".format(
                **scores
            )
        )
