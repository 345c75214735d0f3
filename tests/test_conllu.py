import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations import InputError
from relations.parser import Tree, read_trees
from relations.parser.conllu import blocks_in, read_blocks, written
from tests.limits import run_capped
from tests.treebanks import any_heads, as_conllu

CLEAN = """# text = Zoë's café, Bo too
1-2	Zoë's	_	_	_	_	_	_	_	_
1	Zoë	Zoë	PROPN	NNP	Number=Sing	3	nmod:poss	3:nmod	_
2	's	's	PART	POS	_	1	case	1:case	_
3	café	café	NOUN	NN	_	0	root	0:root	SpaceAfter=No
3.1	is	be	AUX	VBZ	_	_	_	3:cop	CopyOf=-1
4	#	#	SYM	NN	_	3	dep	3:dep	_

1	Yes	yes	INTJ	UH	_	0	root	_	_

"""
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "spaces": CLEAN.replace("\t", "   ").encode(),
    "no last line": CLEAN.strip().encode(),
    "more empty lines": ("\n" + CLEAN.replace("\n\n", "\n \n\t\t\n\n")).encode(),
    "trailing tabs": CLEAN.replace("\n", "\t\n").encode(),
    "empty cells": CLEAN.replace("\t_", "\t").encode(),
    "a comment alone": f"# my treebank\n\n{CLEAN}# the end\n".encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "in.conllu"


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(path, data):
    path.write_bytes(data)
    first, second = read_trees(path)
    assert (first.words, first.heads, second.words) == (("Zoë", "'s", "café", "#"), (3, 1, 0, 3), ("Yes",))
    assert (first.pos[0], first.tags[0], first.labels[0]) == ("PROPN", "NNP", "nmod:poss")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t1:case\t_", "", "Line 4 .* 8 of the 10 columns"),
        ("1:case\t_", "1:case\t_\t_", "Line 4 .* more than 10 columns"),
        ("2\t's", "5\t's", "Line 4 .* '5' where 2 is due"),
        ("2\t's", "two\t's", "Line 4 .* 'two'"),
        ("\n\n1\tYes", "\n1\tYes", "Line 8 .* empty line between sentences"),
        ("\t1\tcase", "\t9\tcase", "Line 4 .* from 0 to 4"),
        ("\t1\tcase", "\t-1\tcase", "Line 4 .* from 0 to 4"),
        ("\t1\tcase", "\t_\tcase", "Line 4 .* the head is '_'"),
        ("\t3\tnmod", "\t2\tnmod", "Line 3 .* its own ancestor"),
        ("\n1\tZoë\t", "\n\n1\tZoë\t", "Line 2 .* no words"),
        (CLEAN, "# nothing\n", "no sentences"),
    ],
)
def test_a_malformed_file_is_reported_with_its_line(path, old, new, message):
    path.write_text(CLEAN.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_trees(path)


def test_a_cut_archive_is_reported(path):
    path.write_bytes(SAVED["gzip"][:-20])
    with pytest.raises(InputError, match="damaged"):
        read_trees(path)


def test_writing_keeps_all_but_the_tags_and_trees():
    block = next(blocks_in(CLEAN, "file"))
    lines = written(block, Tree(block.words, ["X"] * 4, ["x"] * 4, [0, 1, 1, 1], ["a"] * 4)).splitlines()
    assert lines[:2] == CLEAN.splitlines()[:2]
    assert lines[4:6] == ["3\tcafé\tcafé\tX\tx\t_\t1\ta\t_\tSpaceAfter=No", "3.1\tis\tbe\t_\t_\t_\t_\t_\t_\tCopyOf=-1"]


@given(st.data(), any_heads())
def test_what_is_written_reads_back(tmp_path_factory, data, heads):
    word = st.from_regex(r"[\w#.'-]+([ \xa0][\w#]+)?", fullmatch=True)
    words, tags = (tuple(data.draw(word) for _ in heads) for _ in range(2))
    tree, path = Tree(words, tags, tags, tuple(heads), tags), tmp_path_factory.mktemp("conllu") / "in.conllu"
    path.write_text(as_conllu([tree, tree]), encoding="utf-8")
    assert read_trees(path) == [tree, tree]


def test_unparsed_sentences_can_be_read(path):
    path.write_text("1\tYes\t_\t_\t_\t_\t_\t_\t_\t_\n")
    assert [block.words for block in read_blocks(path)] == [["Yes"]]


@pytest.mark.parametrize(
    ("line", "times", "message"),
    [(b"# x\n" * 250_000, 1, "over 100,000 lines"), (b"\n" * 10**6, 600, "over 500 MB")],
    ids=["sentence", "file"],
)
def test_too_much_is_refused_quickly(path, line, times, message):
    path.write_bytes(gzip.compress(line) * times)
    program = """
import sys
from relations import InputError, parser
try:
    parser.read_trees(sys.argv[1])
except InputError as error:
    print(error)
"""
    assert message in run_capped(program, path, seconds=20)
