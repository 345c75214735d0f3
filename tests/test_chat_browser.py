"""The page in a real browser. The tests share one server, whose index starts empty."""

import json
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.browser import ask
from tests.pdfs import pdf_bytes

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason=browser.NO_BROWSER)

PATIENCE_MS = 180_000  # the first question may download the models
ODD = "$5 and $50, a_b_c *d* <script>alert(1)</script> :red[x] ![p](/fetched.png) [q](/fetched) <img src=/fetched>"
ODD_NAME = "$5 and $50 _a_b_c_ <img src=fetched> :red[x] ![p](fetched).txt"
FILES = {
    "ferry.pdf": pdf_bytes(["Timetable"], ["The ferry leaves from Harwich.", "The crew moor the ferry carefully."]),
    ODD_NAME: f"The mayor unveiled the statue in 1921. Its plaque reads {ODD}".encode(),
    "empty.txt": b"",
}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with browser.serving(tmp_path_factory.mktemp("chat") / "index") as port:
        yield port


@pytest.fixture(scope="module")
def window(port):
    expect.set_options(timeout=30_000)
    with browser.chromium() as chromium:
        context = chromium.new_context(base_url=f"http://127.0.0.1:{port}")
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture(scope="module")
def requests(window):
    urls = []
    window.on("request", lambda request: urls.append(request.url))
    return urls


@pytest.fixture(scope="module")
def page(window, requests):
    """A first visit: files are dropped in, and two questions typed with no wait for them or for the models."""
    page = window.new_page()
    page.goto("/")
    files = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in FILES.items()]
    page.locator("input[type=file]").set_input_files(files)
    page.locator(".waiting, .notice").wait_for()
    for question in ("Where does the ferry leave from?", "Who unveiled the statue?"):
        browser.send(page, question)
        page.get_by_text(question).first.wait_for()
    browser.last_reply(page, question)
    return page


def test_an_upload_says_what_was_added_and_skipped(page):
    expect(page.locator(".notice")).to_contain_text("Added 2 documents.")
    expect(page.locator(".notice li")).to_have_text("empty.txt: the file is empty.")
    expect(page.locator(".relqa-document")).to_have_text([ODD_NAME, "ferry.pdf"])


def test_questions_typed_while_loading_are_answered_in_order(page):
    expect(page.locator(".headline").nth(0)).to_contain_text("Harwich")
    expect(page.locator(".headline").nth(1)).to_contain_text("mayor")


def test_an_answer_has_its_sentence_page_picture_and_reasons(page):
    card = ask(page, "How do the crew moor the ferry?").locator(".card")
    expect(card.locator("mark")).to_have_text("carefully")
    expect(card.locator("blockquote")).to_contain_text("The ferry leaves from Harwich.")
    expect(card.locator(".source")).to_contain_text("ferry.pdf, page 2")
    expect(card.locator("img")).to_have_js_property("naturalHeight", 1300)
    expect(card.locator(".role.manner")).to_be_hidden()
    card.get_by_text("Why this answer").click()
    expect(card.locator(".role.manner")).to_be_visible()
    expect(card.locator(".role.manner")).to_contain_text("carefully")
    expect(card.locator("tr.equi").filter(has_text="the ferry")).to_contain_text("EQUI · 5")
    expect(card.locator(".steps")).to_contain_text("“carefully” is the manner of “moor”")
    card.get_by_text("Logic forms").click()
    expect(card.locator("pre").first).to_be_visible()
    expect(card.locator("pre").first).to_contain_text("MANNER_SR(")


def test_a_new_answer_comes_into_view_from_anywhere_in_the_history(page):
    page.get_by_text("Why this answer").first.click()
    page.locator(".notice").scroll_into_view_if_needed()
    expect(ask(page, "Who unveiled the statue in 1921?").locator(".headline")).to_be_in_viewport()


def test_a_follow_up_is_shown_as_understood(page):
    ask(page, "Who moors the ferry?")
    reply = ask(page, "Where does it leave from?")
    expect(reply.locator(".understood")).to_have_text("Understood as: Where does the ferry leave from?")
    expect(reply.locator(".headline")).to_contain_text("Harwich")


def test_a_decline_says_what_is_missing_and_offers_passages(page):
    reply = ask(page, "What is the capital of Peru?")
    expect(reply).to_contain_text("Not in these documents.")
    expect(reply).to_contain_text("“capital” or “Peru”")
    reply.get_by_text("Closest passages").click()
    expect(reply.locator("blockquote").first).to_be_visible()


def test_text_stays_text_and_fetches_nothing(page, port, requests):
    reply = ask(page, "When was the statue unveiled?")
    expect(reply.locator(".card > blockquote")).to_contain_text(ODD)
    expect(reply.locator(".card .source")).to_have_text(ODD_NAME)
    ask(page, ODD)
    expect(page.locator(".question").last).to_have_text(ODD)
    page.get_by_role("combobox").click()
    page.get_by_role("option", name=ODD_NAME, exact=True).click()
    page.keyboard.press("Escape")
    expect(ask(page, "Which port does the ferry use?")).to_contain_text("Looked only in the 1 document")
    page.get_by_role("button", name="Clear all").click()
    assert page.locator(".relqa :is(a, script, em, img:not([src^='data:'])), .katex").count() == 0
    assert [url for url in requests if "fetched" in url or not url.startswith(f"http://127.0.0.1:{port}/")] == []


def test_tabs_keep_their_histories_apart(page, window):
    other = window.new_page()
    other.goto("/")
    browser.send(page, "Who moors it?")
    expect(ask(other, "Where does it leave from?").locator(".understood")).to_have_count(0)
    browser.last_reply(page, "Who moors it?")
    with other.expect_download() as download:
        other.get_by_role("button", name="Download").click()
    assert [turn["asked"] for turn in json.loads(download.value.path().read_bytes())] == ["Where does it leave from?"]
    other.get_by_role("button", name="Clear", exact=True).click()
    expect(other.locator(".question")).to_have_count(0)
    expect(page.locator(".question").last).to_have_text("Who moors it?")
    other.close()


@pytest.mark.parametrize(("host", "status"), [("localhost", 101), ("127.0.0.1", 101), ("elsewhere.invalid", 403)])
def test_only_local_host_names_reach_the_documents(port, host, status):
    connection = HTTPConnection("127.0.0.1", port)
    handshake = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Key": "A" * 22 + "=="}
    connection.request("GET", "/_stcore/stream", headers={**handshake, "Sec-WebSocket-Version": "13", "Host": host})
    assert connection.getresponse().status == status
    connection.close()
