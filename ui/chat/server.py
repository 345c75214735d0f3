"""Starts Streamlit with settings that keep the page and its documents on this machine."""

import os
import socket
from pathlib import Path

import click

from qa import Collection, InputError
from ui.chat import background

LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
SETTINGS = {
    "server.headless": "true",
    "server.fileWatcherType": "none",
    "server.enableCORS": "true",
    "server.enableXsrfProtection": "true",
    "server.disconnectedSessionTTL": "86400",  # a laptop that slept keeps its history
    "browser.gatherUsageStats": "false",
    "logger.hideWelcomeMessage": "true",
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "runner.magicEnabled": "false",
    "runner.postScriptGC": "false",  # a full collection after each run is slow with the models in memory
    "theme.light.primaryColor": "#1f66c7",
    "theme.dark.primaryColor": "#3b7ddb",
}


def flags(host: str, port: int) -> list[str]:
    """A local page refuses other host names, which a web site could point at this machine to read the documents."""
    settings = [*SETTINGS.items(), ("server.address", host), ("server.port", port)]
    settings += [("server.allowedHosts", name) for name in LOCAL_HOSTS if host in LOCAL_HOSTS]
    return [f"--{name}={value}" for name, value in settings]


def check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = (error.strerror or "").partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}:{port} ({reason}): choose another --port or --host.") from error


def serve(index: str, host: str, port: int) -> None:
    from streamlit import net_util
    from streamlit.web import cli

    check_address(host, port)
    Collection(index).close()  # so that a bad folder is reported here, not in the browser
    shared = host not in LOCAL_HOSTS
    os.environ.update(RELQA_INDEX=index, RELQA_SHARED="1" * shared)
    # Before it refuses another site's connection, Streamlit would ask a server on the internet for our address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    background.models()
    click.echo(f"Open http://{f'[{host}]' if ':' in host else host}:{port} in a browser. Ctrl-C stops the page.")
    if shared:
        click.echo("Anyone who can reach that address can read the documents, and add and remove uploads.", err=True)
    cli.main(["run", str(Path(__file__).with_name("app.py")), *flags(host, port)], prog_name="streamlit")
