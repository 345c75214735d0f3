"""The parts of the page that need no Streamlit."""

import base64
import io
import socket

import lxml.html
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import qa
from tests.pdfs import pdf_bytes
from ui.chat.answers import reply
from ui.chat.library import Library, short_names
from ui.chat.marking import locate
from ui.chat.markup import tag
from ui.chat.pictures import page_picture
from ui.chat.server import flags
from ui.chat.uploads import keep
from ui.chat.visit import Visit

AWKWARD = st.lists(st.sampled_from(["..", "/", "\\", ".", "a", "é" * 150, "\0", " ", ".txt", "\udc80"])).map("".join)


@given(st.text("ab <>&\"'/=;#$_*[]()!:", min_size=1))
def test_any_text_comes_back_from_the_markup_as_written(text):
    element = lxml.html.fromstring(tag("p", "x", text, title=text))
    assert (element.text, element.get("title"), len(element)) == (f"x{text}", text, 0)


@given(name=AWKWARD | st.text())
def test_an_upload_stays_in_its_folder_and_replaces_nothing(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("uploads")
    first, second, again = (keep(folder, name, data) for data in (b"1", b"2", b"1"))
    assert (first.read_bytes(), second.read_bytes(), again) == (b"1", b"2", first)
    assert sorted(folder.iterdir()) == sorted([first, second])
    assert not first.name.startswith(".")


@given(st.sets(st.lists(st.sampled_from("ab"), min_size=1, max_size=4).map(lambda parts: "/" + "/".join(parts))))
def test_short_names_tell_documents_apart(paths):
    assert len(set(short_names(paths).values())) == len(paths)


def test_uploads_outlast_a_restart_and_go_when_removed(tmp_path):
    files = [("a.txt", b"Ann won."), ("../a.txt", b"Bo lost."), ("b.xyz", b"\0\1")]
    report, renamed = Library(str(tmp_path)).upload(files)
    assert (len(report.added), len(report.skipped), renamed) == (2, 1, {"a (2).txt": "../a.txt"})
    library = Library(str(tmp_path))
    assert list(library.names().values()) == ["a (2).txt", "a.txt"]
    library.remove(report.added[0])
    assert [str(path) for path in library.uploads.iterdir()] == list(library.names()) == report.added[1:]
    assert library.upload(files)[0].added == report.added[:1]


def test_a_shared_library_leaves_the_servers_files_alone(tmp_path, folder):
    (folder / "a.txt").write_text("Ann won.")
    [path] = Library(str(tmp_path / "index")).add_path(folder.as_uri()).added
    shared = Library(str(tmp_path / "index"), shared=True)
    with pytest.raises(qa.InputError, match="does not read the server's folders"):
        shared.add_path(str(folder))
    with pytest.raises(qa.InputError, match="only uploads"):
        shared.remove(path)


@pytest.mark.parametrize("shared", [False, True])
def test_a_failure_names_the_servers_path_only_to_its_owner(tmp_path, shared):
    (tmp_path / "uploads").write_text("a file in the folder's way")
    visit = Visit(Library(str(tmp_path), shared=shared))
    visit.upload([("a.txt", b"Ann won.")])
    assert (str(tmp_path) in visit.entries[0].outcome.result()) != shared


def test_host_names_are_limited_unless_the_page_is_shared():
    assert "--server.allowedHosts=localhost" in flags("::1", 8501)
    assert not any("allowedHosts" in flag for flag in flags("0.0.0.0", 8501))


def test_a_port_in_use_is_reported_at_once(relqa):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = relqa("chat", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "in use): choose another --port" in result.output


def test_words_are_located_through_hyphens_and_ligatures_by_their_surroundings():
    page = "The ofﬁce shuts. The main of\ufffeﬁce opens."
    assert page[slice(*locate(page, "The main ", "office", " opens."))] == "of\ufffeﬁce"
    assert locate(page, "", "office", "") is None


def test_the_picture_marks_the_answer_and_not_its_double(docs, folder):
    path = folder / "log.pdf"
    path.write_bytes(pdf_bytes([(72, 700, "Ann left in 1990."), (72, 200, "Bo arrived in 1990.")]))
    docs.add(path)
    answer = docs.ask("When did Bo arrive?").answer
    image = Image.open(io.BytesIO(base64.b64decode(page_picture(answer).url.split(",")[1])))
    pixels = np.asarray(image, dtype=int)
    rows = np.nonzero(pixels[..., 0] - pixels[..., 2] > 60)[0] * 792 / image.height
    assert 792 - 215 < rows.min() < rows.max() < 792 - 190
    path.write_bytes(pdf_bytes(["Another text altogether."]))
    assert page_picture(answer) is None
    path.unlink()
    assert page_picture(answer) is None


def test_the_items_of_a_list_share_one_card():
    result = qa.answer("Which tools do mechanics need?", ["Mechanics need these tools:\n- a pump\n- a spanner"])
    page = lxml.html.fromstring(reply(result.question, result, {}))
    assert [item.text for item in page.xpath("//div[@class='card']/ul/li")] == ["a pump", "a spanner"]
