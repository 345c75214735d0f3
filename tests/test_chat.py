"""The pages, through Streamlit's AppTest."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from tests.conftest import HANDBOOK, ROOT


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Opens a new tab on an index that starts empty."""
    monkeypatch.setenv("RELQA_INDEX", str(tmp_path / "index"))
    return lambda: AppTest.from_file(ROOT / "ui" / "chat" / "app.py", default_timeout=180).run()


def shown(page):
    assert not page.exception
    return [element.proto.body for element in page.main.get("html") if 'class="relqa"' in element.proto.body]


def click(page, label):
    return next(button for button in page.button if button.label == label).click().run()


def ask(page, question):
    return shown(page.chat_input[0].set_value(question).run())[-1]


def add_folder(page, path):
    page.text_input(key="welcome-path").set_value(str(path))
    return shown(click(page, "Add folder"))[-1]


def test_the_example_answers_its_suggestions_and_is_there_on_the_next_visit(visit):
    page = click(visit(), "Open the example collection")
    assert "Added 3 documents." in shown(page)[-1]
    assert "<mark>2011</mark>" in shown(click(page, "When was Fenland Wheels bought?"))[-1]
    assert visit().multiselect[0].options == sorted(path.name for path in HANDBOOK.iterdir())


def test_a_question_without_documents_and_a_wrong_folder_get_advice(visit):
    page = visit()
    assert "There are no documents yet" in ask(page, "Who won?")
    assert "There is no file or folder named" in add_folder(page, "no-such-folder")


def test_documents_that_disagree_are_both_shown_until_the_question_is_limited(visit, folder):
    (folder / "old.txt").write_text("The bridge was built in 1932.")
    (folder / "new.txt").write_text("The bridge was built in 1936.")
    (folder / "blank.md").write_text("")
    page = visit()
    assert "<b>blank.md</b>: the file is empty" in add_folder(page, f'"{folder}" ')
    reply = ask(page, "When was the bridge built?")
    assert all(part in reply for part in ("different answers", "1932</mark>", "old.txt", "1936</mark>", "new.txt"))
    page.multiselect[0].select("new.txt").run()
    reply = ask(page, "When was the bridge built?")
    assert "1936</mark>" in reply
    assert "old.txt" not in reply


def test_a_removed_document_no_longer_answers_and_its_file_stays(visit, folder):
    (folder / "race.txt").write_text("Ann won the race.")
    (folder / "weather.txt").write_text("It rained all week.")
    page = visit()
    add_folder(page, folder)
    assert '<p class="headline">Yes</p>' in ask(page, "Did Ann win the race?")
    click(click(page, "Remove"), "Remove it")
    assert page.multiselect[0].options == ["weather.txt"]
    assert "Not in these documents." in ask(page, "Who won the race?")
    assert (folder / "race.txt").exists()


def test_a_long_history_shows_its_end_and_downloads_whole(visit, folder):
    (folder / "race.txt").write_text("Ann won the race.")
    page = visit()
    add_folder(page, folder)
    for _ in range(30):
        page.session_state.visit.ask("Did Ann win the race?")
    assert len(shown(page.run())) == 11
    assert len(shown(click(page, "Show earlier questions"))) == 21
    assert len(json.loads(page.session_state.visit.download())) == 30
    assert shown(click(page, "Clear")) == []


def test_a_shared_page_names_no_folder_of_the_server(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("RELQA_SHARED", "1")
    page = visit()
    assert not page.text_input
    reply = ask(click(page, "Open the example collection"), "When was Fenland Wheels bought?")
    assert "history.txt" in reply
    assert str(tmp_path) not in reply + page.session_state.visit.download()


def test_the_second_page_analyses_and_compares(visit):
    page = visit().switch_page("explore_page.py").run()
    for box, text in zip(page.text_input, ["Bo sang <b> loudly.", "Ann chased Bo.", "Bo chased Ann."], strict=True):
        box.set_value(text)
    analysis, comparison = shown(click(page, "Compare"))
    assert "how · MNR" in analysis
    assert "<b>" not in analysis
    assert "They contradict each other: swapped roles." in comparison
    assert "contradicts the idea that “Ann” is the doer of “chased”" in comparison
