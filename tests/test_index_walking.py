import json
import os

import pytest

import qa
from tests.indexes import found, names, reasons, write

TREE = dict.fromkeys(["a.txt", "B.MD", "drafts/c.txt", "drafts/deep/d.md", "2024/drafts.md", "e[1].txt"], "Pears.")


def test_clutter_is_passed_over_and_all_else_is_reported(docs, folder):
    write(folder, dict.fromkeys(["a.txt", ".git/b.txt", "~$a.docx", ".~lock.a.odt#", ".notes.txt", "c.jpg"], "Pears."))
    for name, target in {"self": "self", "here": ".", "up": "..", "root": "/", "broken.txt": "nowhere"}.items():
        (folder / name).symlink_to(target)
    write(folder.parent, {"outside.txt": "Secret."})
    os.mkfifo(folder / "pipe.txt")
    skipped = reasons(docs.add(folder))
    causes = {".notes.txt": "hidden", "broken.txt": "link", "c.jpg": "kind", "pipe.txt": "regular"}
    assert names(docs) == ["a.txt"]
    assert skipped.keys() == causes.keys()
    assert all(cause in skipped[name] for name, cause in causes.items())


def test_links_are_followed_once_and_can_be_named(docs, folder, tmp_path):
    write(tmp_path, {"files/real/a.txt": "Pears.", "outside/b.txt": "Figs."})
    (folder / "alias").symlink_to("real")
    (folder / "out").symlink_to(tmp_path / "outside")
    (tmp_path / "outside/back").symlink_to(folder)
    (tmp_path / "shortcut").symlink_to(folder)
    assert docs.add(tmp_path / "shortcut").added == [str(folder / "out/b.txt"), str(folder / "real/a.txt")]
    assert [hit.passage.text for hit in docs.retrieve("fruit", within=[folder / "alias"])] == ["Pears."]
    assert docs.remove(tmp_path / "shortcut/out/b.txt").removed == [str(folder / "out/b.txt")]


def test_a_link_does_not_bring_in_what_is_excluded(docs, folder):
    write(folder, {"private/pay/a.txt": "Pears."})
    (folder / "link").symlink_to("private/pay")
    assert [*reasons(docs.add(folder, exclude="private"))] == ["link", "private"]
    assert names(docs) == []


def test_a_name_that_is_not_utf8_is_indexed(docs, folder):
    name = os.fsdecode(b"caf\xe9.txt")
    write(folder, {name: "Pears."})
    docs.add(folder)
    [hit] = docs.store.search("café", top_k=5)
    assert hit.passage.source == str(folder / name)
    assert docs.add(folder).unchanged == docs.remove(folder / name).removed == [str(folder / name)]


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ({"include": ["*.md"]}, "B.MD d.md drafts.md"),
        ({"include": ["drafts"]}, "c.txt d.md"),
        ({"include": ["drafts/**/*.txt", "e[1].txt"]}, "c.txt e[1].txt"),
        ({"include": ["**/*.md"], "exclude": ["deep"]}, "B.MD drafts.md"),
        ({"exclude": ["drafts/"]}, "B.MD a.txt drafts.md e[1].txt"),
        ({"exclude": ["./files/drafts/*", "*.md"]}, "a.txt e[1].txt"),
        ({"exclude": ["f*", "tmp/**", "*.txt"]}, "B.MD d.md drafts.md"),
    ],
)
def test_patterns_choose_files_and_stay_in_force(docs, folder, patterns, expected):
    write(folder, TREE)
    docs.add(folder)
    assert docs.add(folder, **patterns).removed
    assert docs.add(folder).added == docs.add(folder / "2024").added == docs.add(folder.parent).added == []
    assert names(docs) == expected.split()
    docs.add(folder, include=[""], exclude=[""])
    assert len(names(docs)) == len(TREE)


def test_the_latest_wish_wins_between_a_name_and_a_pattern(docs, folder):
    write(folder, TREE | {".hidden/h.txt": "Pears."})
    docs.add(folder, exclude=["drafts", "*.md"])
    docs.add(folder / "drafts/c.txt", folder / ".hidden")
    assert docs.add(folder).removed == []
    assert names(docs) == ["a.txt", "c.txt", "e[1].txt", "h.txt"]
    assert docs.add(folder, exclude=["drafts", "*.md"]).removed == [str(folder / "drafts/c.txt")]


def test_patterns_apply_to_paths_that_a_shell_expanded(docs, folder):
    write(folder, TREE)
    docs.add(*folder.iterdir(), exclude=["drafts", "*.txt"])
    assert names(docs) == ["B.MD", "drafts.md"]


def test_the_index_folder_is_read_only_by_name(folder):
    with qa.Collection(folder / "index") as docs:
        write(folder, {"a.txt": "Pears.", "index/uploads/b.txt": "Figs."})
        assert docs.add(folder) == qa.Report(added=[str(folder / "a.txt")])
        docs.add(docs.folder / "uploads")
        assert docs.add(folder) == qa.Report(unchanged=[str(folder / "a.txt")])
        assert found(docs, "fig") == ["Figs."]
        (docs.folder / "uploads/b.txt").unlink()
        assert len(docs.add(folder, docs.folder / "uploads").removed) == 1


def test_an_index_among_other_files_destroys_none(folder):
    files = dict.fromkeys(
        ["a.txt", "meta.json", "relqa-search/b.txt", "relqa-search-notes/c.txt", "index.db"], "Pears."
    )
    write(folder, files)
    with qa.Collection(folder) as docs:
        assert [*reasons(docs.add(folder))] == ["index.db", "meta.json"]
        docs.remove(folder / "a.txt")
        assert names(docs) == ["b.txt", "c.txt"]
    assert {name: (folder / name).read_text() for name in files} == files


def test_the_commands_index_list_and_remove(relqa, folder):
    write(folder, TREE | {f"{n}.jpg": "?" for n in range(12)} | {"evil\x1b[2J.txt": "Figs."})
    result = relqa("index", "files", "--exclude", "drafts")
    assert "5 added" in result.stdout
    assert "and 2 more" in result.stderr
    assert "1 removed" in relqa("remove", "files/a.txt").stdout
    assert "4 unchanged" in relqa("index").stdout
    listing = relqa("status", color=True).stdout
    assert all(part in listing for part in ("1  files/B.MD", "files/9.jpg", "exclude pattern drafts", "evil [2J"))
    assert json.loads(relqa("status", "--json").stdout)["passages"] == 4
    assert "Nothing is indexed at" in relqa("ask", "Who?", "--within", "files/a.txt").stderr


@pytest.mark.parametrize("args", [["status"], ["remove", "a.txt"], ["index"]])
def test_without_an_index_the_commands_say_how_to_make_one(relqa, tmp_path, args):
    result = relqa(*args)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "relqa index PATH" in result.stderr
