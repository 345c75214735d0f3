from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT


def test_the_page_answers_declines_and_keeps_its_history(handbook, monkeypatch):
    monkeypatch.setenv("RELQA_INDEX", str(handbook.folder))
    page = AppTest.from_file(ROOT / "ui" / "chat" / "app.py", default_timeout=120).run()
    page.chat_input[0].set_value("When was Fenland Wheels bought?").run()
    page.chat_input[0].set_value("What is the capital of Peru?").run()
    assert "<mark>2011</mark>" in page.get("html")[0].proto.body
    assert page.text[-1].value == "Not in these documents."
