"""`relqa chat`"""

import click

from ui.commands.options import index_option


@click.command(epilog="Example: relqa chat --port 8600")
@index_option
@click.option("--port", default=8501, type=click.IntRange(1, 65535), show_default=True, help="The port on 127.0.0.1.")
def chat(index_folder: str, port: int) -> None:
    """Serve the chat page on this machine."""
    from ui.chat.server import serve

    serve(index_folder, port)
