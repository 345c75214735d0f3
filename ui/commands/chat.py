"""`relqa chat`"""

import click

from ui.commands.options import index_option


@click.command(epilog="Example: relqa chat --port 8600")
@index_option
@click.option("--port", default=8501, type=click.IntRange(1, 65535), show_default=True, help="The port to listen on.")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Any but a local one shares the documents with all who can reach it.",
)
def chat(index_folder: str, port: int, host: str) -> None:
    """Serve the chat page, by default to this machine only."""
    from ui.chat.server import serve

    serve(index_folder, host.strip().lower() or "127.0.0.1", port)
