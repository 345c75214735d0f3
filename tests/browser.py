"""Serves the chat page and drives it in a headless Chromium. Run as a script, it says if there is no browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

CHROMIUM = shutil.which(os.environ.get("RELQA_CHROMIUM") or "chromium")
NO_BROWSER = "Chromium was not found, so the browser tests are skipped: install it, or set RELQA_CHROMIUM to its path."


@contextmanager
def serving(index):
    """Runs `relqa chat`, and gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from ui.cli import main; main()", "chat", f"--index={index}", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while not _listens(port):
                assert server.poll() is None, "relqa chat stopped"
                time.sleep(0.1)
            yield port
        finally:
            server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


def question_box(page):
    return page.get_by_placeholder("Ask a question")


def send(page, question):
    question_box(page).fill(question)
    question_box(page).press("Enter")


def last_reply(page, question):
    """The finished reply, once the question is the last in the history."""
    entry = page.locator(".relqa:has(> .question)").last.filter(has=page.get_by_text(question, exact=True))
    reply = entry.locator("> .reply, > .problem")
    reply.wait_for()
    return reply


def ask(page, question):
    send(page, question)
    return last_reply(page, question)


if __name__ == "__main__" and not CHROMIUM:
    print(NO_BROWSER)
