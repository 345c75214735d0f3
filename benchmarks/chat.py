"""The time from Enter to an answer on screen, early and late in a chat: python -m benchmarks.chat --data FOLDER"""

import random
import tempfile
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from qa import Collection
from qa.squad import load_squad
from tests import browser

ARTICLES = 20

# Timed in the page, from the key press to the frame after the reply is in the document.
_STOPWATCH = """question => {
    let pressed;
    addEventListener("keydown", event => pressed = event.timeStamp, {capture: true, once: true});
    window.elapsed = new Promise(resolve => new MutationObserver((_, observer) => {
        const last = [...document.querySelectorAll(".question")].at(-1);
        if (last?.textContent === question && last.nextElementSibling.matches(".reply")) {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        }
    }).observe(document.body, {childList: true, subtree: true}));
}"""


def timed(page: Any, question: str) -> float:
    browser.question_box(page).fill(question)
    page.wait_for_timeout(300)  # the last reply's scrolling ends, as it would while a person types
    page.evaluate(_STOPWATCH, question)
    page.keyboard.press("Enter")
    return page.evaluate("window.elapsed")


@click.command()
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="It holds qa/squad1-dev.")
@click.option("--turns", default=55, type=click.IntRange(10), show_default=True)
def main(data: Path, turns: int) -> None:
    """Asks SQuAD questions, each once, in one tab."""
    if not browser.CHROMIUM:
        raise click.ClickException("Chromium was not found: install it, or set RELQA_CHROMIUM to its path.")
    squad = load_squad(data / "qa" / "squad1-dev.json.gz")
    articles = dict(squad.articles[:ARTICLES])
    questions = sorted({" ".join(example.question.split()) for example in squad.examples if example.title in articles})
    first, *asked = random.Random(0).sample(questions, turns + 1)
    with tempfile.TemporaryDirectory() as temporary:
        files, index = Path(temporary, "files"), Path(temporary, "index")
        files.mkdir()
        for number, (title, paragraphs) in enumerate(articles.items()):
            (files / f"{number}.md").write_text("\n\n".join([f"# {title}", *paragraphs]), encoding="utf-8")
        with Collection(index) as docs:
            docs.add(files)
        with browser.serving(index) as port, browser.chromium() as chromium:
            page = chromium.new_page()
            page.set_default_timeout(600_000)
            page.goto(f"http://127.0.0.1:{port}")
            browser.ask(page, first)  # waits for the models
            page.get_by_role("button", name="Clear", exact=True).click()
            times = [timed(page, question) for question in asked]
    click.echo(describe_cpu())
    header("Turns", "Median ms", "95th percentile ms")
    for start, end in ((0, turns), (0, 10), (turns - 10, turns)):
        row(f"{start + 1} to {end}", *np.percentile(times[start:end], [50, 95]).tolist(), digits=0)


if __name__ == "__main__":
    main()
