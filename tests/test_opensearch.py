"""What is particular to OpenSearch. test_store.py and test_index_changes.py run against it too."""

import base64
import json
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

import qa
from indexing import opensearch, opensearch_address, opensearch_lease, opensearch_writing
from indexing.opensearch_address import PASSWORD, USERNAME, is_url, parse_address
from indexing.opensearch_index import from_text, to_text
from indexing.records import Passage
from tests.conftest import HANDBOOK, ROOT
from tests.indexes import found, names, write
from tests.opensearch_server import SERVER, free_port
from tests.stores import needs_server, place, request
from tests.test_chat import ask, click, shown

SECRET = "hünter2€"
TEXTS = st.lists(st.sampled_from(["Pears.", "Figs and pears.", "Plums.", "?"]), max_size=4)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    monkeypatch.delenv(USERNAME, raising=False)
    monkeypatch.delenv(PASSWORD, raising=False)
    monkeypatch.setattr("platformdirs.user_data_dir", lambda _: tmp_path / "data")


@pytest.fixture
def login(monkeypatch):
    monkeypatch.setenv(USERNAME, "ann")
    monkeypatch.setenv(PASSWORD, SECRET)


@pytest.fixture
def url():
    with place("opensearch", None) as blank:
        yield blank


@pytest.fixture
def remote(url):
    with qa.Collection(url) as collection:
        yield collection


@contextmanager
def stand_in(status, body, context=None):
    """A server with one reply. Gives its port, and the Authorization header of each request."""
    logins = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            logins.append(self.headers["authorization"])
            self.send_response(status)
            self.send_header("content-type", "application/json" if body.startswith("{") else "text/html")
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port, logins
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://localhost:9200", "http://localhost:9200/relqa"),
        (" HTTPS://Search.Example/proxy/hr-2024/ ", "https://search.example:443/proxy/hr-2024"),
        ("http://[::1]:9200/a", "http://[::1]:9200/a"),
    ],
)
def test_a_url_names_the_server_and_the_index(typed, meant):
    assert is_url(typed)
    assert str(parse_address(typed)) == meant


@pytest.mark.parametrize("index", ["relqa-index", "http", "C:/index", "C://index", "./notes:2024", Path("a:9200")])
def test_a_folder_is_not_a_url(index):
    assert not is_url(index)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (f"https://ann:{SECRET}@127.0.0.1:1/a", "holds credentials"),
        (f"ann:{SECRET}@127.0.0.1:10", "holds credentials"),
        (f"https://127.0.0.1:1/a?key={SECRET}", "write it like"),
        (f"https://127.0.0.1:{SECRET}", "write it like"),
        ("127.0.0.1:10/a", "write it like"),
        ("ftp://127.0.0.1:1/a", "write it like"),
        ("http://127.0.0.1:1/Handbook", "lower case"),
        ("http://127.0.0.1:1/a*", "lower case"),
        ("http://127.0.0.1:1/_all", "lower case"),
    ],
)
def test_a_bad_url_is_refused_and_not_repeated(relqa, tmp_path, typed, cause):
    result = relqa("index", HANDBOOK, "--index", typed)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert cause in result.stderr
    assert SECRET not in result.output


@given(st.text(st.sampled_from("%2eE9/é\udce9\ud83c\udf50🍐")))
def test_any_path_survives_storing(path):
    assert from_text(to_text(path).encode().decode()) == path


@pytest.mark.usefixtures("login")
def test_a_password_is_whole_and_never_leaves_the_machine_unencrypted(monkeypatch):
    with pytest.raises(qa.InputError, match="unencrypted"):
        parse_address("http://search.example:9200").client_options()
    monkeypatch.delenv(USERNAME)
    with pytest.raises(qa.InputError, match="set both"):
        parse_address("https://search.example:9200").client_options()


@pytest.mark.usefixtures("login")
def test_tls_is_verified_before_the_login_is_sent(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with stand_in(401, f"Wrong password {SECRET}", context) as (port, logins):
        with pytest.raises(qa.StoreError, match="No verified TLS"):
            qa.Collection(f"https://127.0.0.1:{port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with pytest.raises(qa.StoreError, match="No verified TLS"):
            qa.Collection(f"https://localhost:{port}")
        assert logins == []
        with pytest.raises(qa.StoreError, match="refused the login") as refusal:
            qa.Collection(f"https://127.0.0.1:{port}")
    assert logins == ["Basic " + base64.b64encode(f"ann:{SECRET}".encode()).decode()]
    assert SECRET not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize("args", [["index", HANDBOOK], ["ask", "Who?"], ["status"], ["remove", "a"], ["chat"]])
def test_a_server_that_is_down_is_named(relqa, args):
    down = f"http://127.0.0.1:{free_port()}/docs"
    result = relqa(*args, "--index", down)
    assert result.exit_code == 1
    assert f"Cannot reach OpenSearch at {down}" in result.stderr


def test_a_server_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(opensearch_address, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(qa.StoreError, match="did not reply"):
        qa.Collection(f"http://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, "<p>Welcome", "is not OpenSearch"),
        (404, "<p>Not here", "is not OpenSearch"),
        (200, '{"version": {"number": "8.1.0"}}', "is not OpenSearch"),
        (200, '{"version": {"number": "2.19.1", "distribution": "opensearch"}}', "version 3 or later"),
        (403, '{"error": {"type": "security_exception"}}', "does not allow"),
        (503, "<p>Later", "unavailable"),
    ],
)
def test_an_unfit_server_is_named(status, body, cause):
    with stand_in(status, body) as (port, _), pytest.raises(qa.StoreError, match=cause):
        qa.Collection(f"http://127.0.0.1:{port}")


def test_without_the_extra_the_message_says_what_to_install():
    program = "import sys; sys.modules['opensearchpy'] = None; from ui.cli import main; main()"
    command = [sys.executable, "-c", program, "status", "--index", f"http://127.0.0.1:{free_port()}"]
    error = subprocess.run(command, capture_output=True, text=True).stderr
    assert "relqa[opensearch]" in error
    assert "Traceback" not in error


@needs_server
def test_the_commands_work_on_a_url(relqa, tmp_path):
    index = ("--index", f"{SERVER}/commands")
    assert "relqa index PATH" in relqa("ask", "Who?", *index).stderr
    assert request("GET", index[1])[0] == 404
    assert relqa("index", HANDBOOK, *index).exit_code == 0
    assert "bank transfer" in relqa("ask", "How are refunds paid?", *index).stdout
    assert "1 removed" in relqa("remove", HANDBOOK / "shop.md", *index).stdout
    assert len(json.loads(relqa("status", "--json", *index).stdout)["documents"]) == len([*HANDBOOK.iterdir()]) - 1
    assert "0 added" in relqa("index", *index).stdout
    assert list(tmp_path.iterdir()) == []
    request("DELETE", index[1])


def chat_page(monkeypatch, url):
    monkeypatch.setenv("RELQA_INDEX", url)
    return AppTest.from_file(ROOT / "ui" / "chat" / "app.py", default_timeout=180).run()


def test_the_chat_page_says_that_the_server_is_down(monkeypatch):
    assert "Cannot reach OpenSearch" in shown(chat_page(monkeypatch, f"http://127.0.0.1:{free_port()}"))[-1]


@needs_server
def test_the_chat_page_answers_and_keeps_uploads_on_this_machine(remote, url, tmp_path, monkeypatch):
    page = click(chat_page(monkeypatch, url), "Open the example collection")
    assert "<mark>2011</mark>" in ask(page, "When was Fenland Wheels bought?")
    assert {Path(document.path).parent for document in remote.status().documents} == {remote.folder / "uploads"}
    assert remote.folder.is_relative_to(tmp_path)


@needs_server
def test_scores_are_the_local_ones_also_after_many_edits(remote, docs, folder):
    def scores(collection):
        return {hit.passage: hit.score for hit in collection.store.search("bicycle refunds leave zebra", top_k=100)}

    for collection in (remote, docs):
        collection.add(HANDBOOK)
    assert scores(remote) == pytest.approx(scores(docs), rel=1e-4)
    for version in range(5):
        write(folder, {"zoo.txt": "A zebra gets no refunds. " + "It lives on grass and water. " * 10 + str(version)})
        remote.add(folder)
    docs.add(folder)
    assert scores(remote) == pytest.approx(scores(docs), rel=0.05)


@needs_server
@settings(max_examples=8)
@given(st.lists(st.tuples(st.sampled_from(["/a", "/b/a", "/b/c"]), st.none() | TEXTS), min_size=4, max_size=8))
def test_any_puts_and_removes_leave_what_they_leave_locally(steps):
    def state(index):
        with qa.Collection(index) as docs:
            for run in (steps[:2], steps[2:]):
                with docs.store.writing():
                    for source, texts in run:
                        if texts is None:
                            docs.store.remove(source)
                        else:
                            docs.store.put(source, str(texts), [Passage(text, source) for text in texts])
            hits = [docs.store.search("pear fig", top_k=20, within=within) for within in ([], ["/b"])]
            return docs.store.files(), docs.store.count(), [Counter(hit.passage for hit in some) for some in hits]

    with tempfile.TemporaryDirectory() as folder, place("opensearch", None) as url:
        assert state(url) == state(folder)


@needs_server
def test_a_partly_failed_write_is_reported_and_the_next_run_repairs_it(remote, url, folder):
    write(folder, {"a.md": "# A\n\nOld pears.\n\n# B\n\nOld figs.\n\n# C\n\nOld plums."})
    remote.add(folder)
    write(folder, {"a.md": "# A\n\nNew pears.\n\n# B\n\nNew figs.", "b.md": "# A\n\nLimes.\n\n# B\n\nMore figs."})
    request(
        "PUT",
        f"{SERVER}/_ingest/pipeline/no-b",
        {"processors": [{"fail": {"if": "ctx.heading == 'B'", "message": "!"}}]},
    )
    request("PUT", f"{url}/_settings", {"default_pipeline": "no-b"})
    with pytest.raises(
        qa.StoreError, match=r"rejected part of a write \(\w+\), so .*a.md and 1 more may be incomplete"
    ):
        remote.add(folder)
    assert found(remote, "lime fig") == ["A\n\nLimes.", "B\n\nOld figs."]
    request("PUT", f"{url}/_settings", {"default_pipeline": "_none"})
    (folder / "b.md").unlink()
    remote.add(folder)
    assert found(remote, "pear fig plum lime") == ["A\n\nNew pears.", "B\n\nNew figs."]
    assert (remote.store.count(), remote.status().passages) == (2, 2)


@needs_server
@pytest.mark.parametrize("steps", range(5))
def test_a_run_cut_short_at_any_step_is_finished_by_the_next(remote, folder, monkeypatch, steps):
    def stopping(function):
        def call(*arguments):
            if next(done) >= steps:
                raise KeyboardInterrupt
            function(*arguments)

        return call

    write(folder, {"a.md": "# A\n\nOld pears.\n\n# B\n\nOld figs.", "b.txt": "Old plums."})
    remote.add(folder)
    (folder / "b.txt").unlink()
    write(folder, {"a.md": "New pears.", "c.txt": "New limes."})
    done = iter(range(100))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for name in ("_write", "_delete"):
            patch.setattr(opensearch_writing, name, stopping(getattr(opensearch_writing, name)))
        remote.add(folder)
    assert len(found(remote, "pear")) == 1
    remote.add(folder)
    assert (found(remote, "old new"), names(remote)) == (["New limes.", "New pears."], ["a.md", "c.txt"])


@needs_server
def test_a_second_writer_is_refused_but_can_read(remote, url, monkeypatch):
    monkeypatch.setattr(opensearch_lease, "RENEW_SECONDS", 0.1)
    remote.add(HANDBOOK)
    with qa.Collection(url) as other:
        with remote.store.writing():
            with pytest.raises(qa.StoreError, match="Another run is writing"):
                other.add(HANDBOOK)
            assert found(other, "refunds")
        assert other.add(HANDBOOK).unchanged


@needs_server
def test_a_stalled_writer_is_replaced_and_writes_no_more(remote, url, monkeypatch):
    monkeypatch.setattr(opensearch_lease.Lease, "_keep", lambda _: None)
    monkeypatch.setattr(opensearch_lease, "ABANDONED_SECONDS", 0)
    with pytest.raises(qa.StoreError, match="Another run"), remote.store.writing(), qa.Collection(url) as other:
        assert other.add(HANDBOOK).added
        remote.store.put("/late", "", [Passage("Zebras.", "/late")])
    assert found(remote, "zebra") == []


@needs_server
def test_threads_take_turns_to_write_and_files_are_listed_in_pages(remote, folder, monkeypatch):
    monkeypatch.setattr(opensearch, "_PAGE", 2)
    write(folder, {f"{n}.txt": f"Pears {n}." for n in range(5)})
    with ThreadPoolExecutor(5) as threads:
        assert all(report.added for report in threads.map(remote.add, folder.iterdir()))
    assert len(found(remote, "pear")) == len(names(remote)) == 5


@needs_server
def test_a_question_may_have_more_terms_than_a_query_has_clauses(remote):
    remote.add(HANDBOOK)
    assert found(remote, " ".join(f"a{n}" for n in range(3000)) + " refunds") == found(remote, "refunds") != []


@needs_server
@pytest.mark.parametrize(
    ("mapping", "cause"), [({}, "not a relqa index"), ({"_meta": {"relqa_format": 99}}, "format 99")]
)
def test_an_index_that_is_not_ours_is_refused_and_left_alone(url, mapping, cause):
    request("PUT", f"{url}/_mapping", mapping | {"properties": {"price": {"type": "long"}}})
    before = request("GET", url)
    with pytest.raises(qa.StoreError, match=cause):
        qa.Collection(url)
    assert request("GET", url) == before


@needs_server
def test_a_blocked_or_deleted_index_is_named(remote, url):
    request("PUT", f"{url}/_settings", {"index.blocks.write": True})
    with pytest.raises(qa.StoreError, match="has blocked"):
        remote.add(HANDBOOK)
    request("DELETE", url)
    with pytest.raises(qa.StoreError, match="has been deleted"):
        remote.retrieve("refunds")
    remote.add(HANDBOOK)
    assert found(remote, "refunds")
