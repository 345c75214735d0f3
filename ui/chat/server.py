"""Starts Streamlit with settings that keep the page and its documents on this machine."""

import os
from pathlib import Path

from qa import Collection

SETTINGS = {
    "server.address": "127.0.0.1",
    "server.headless": "true",
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": "false",
    "client.toolbarMode": "minimal",
}


def serve(index: str, port: int) -> None:
    from streamlit.web import cli

    with Collection(index) as docs:  # so that a bad folder is reported here, not in the browser
        os.environ["RELQA_INDEX"] = str(docs.folder)
    flags = [f"--{name}={value}" for name, value in {**SETTINGS, "server.port": port}.items()]
    cli.main(["run", str(Path(__file__).with_name("app.py")), *flags], prog_name="streamlit")
