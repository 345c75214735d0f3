import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linear_sum_assignment

import relations
from relations import InputError
from relations.alignment import train
from relations.alignment.aligner import align_by_rules
from relations.alignment.brackets import read_chunked
from relations.alignment.ists import Example
from relations.alignment.learned import Model, group_links
from relations.alignment.matching import best_matching
from relations.alignment.records import TYPES
from relations.alignment.scoring import score_blocks
from relations.alignment.wa import Block, Line, as_block, format_block, read_wa
from relations.lexicon.lists import WordLists
from relations.spacy_parser import parse_sentences
from tests.limits import run_capped

both = pytest.mark.parametrize("aligner", ["rules", "full"])


def links(left, right, **options):
    """The links by the text of their left side, or else of their right."""
    return {(k.left or k.right).text: k for k in relations.align(left, right, **options).links}


def middle(left, right, **options):
    """The link of a chunk, in sentences that are otherwise the same."""
    return links(*(f"[ They ] [ saw ] [ {text} ] [ . ]" for text in (left, right)), chunked=True, **options)[left]


@pytest.mark.parametrize(
    ("left", "right", "verdict"),
    [
        ("The Dog", "the dog", ("EQUI", 5, "same words")),
        ("a dog", "the dogs", ("EQUI", 5, "same content words")),
        ("two thousand dollars", "$2,000", ("EQUI", 5, "same content words")),
        ("a car", "an automobile", ("EQUI", 5, "synonyms")),
        ("the US", "the United States", ("EQUI", 5, "synonyms")),
        ("Barack Obama", "Obama", ("EQUI", 5, "fuller name")),
        ("hot water", "cold water", ("OPPO", 4, "antonyms")),
        ("a dog", "no dog", ("OPPO", 4, "negation")),
        ("before lunch", "after lunch", ("OPPO", 4, "opposite prepositions")),
        ("a cat and a dog", "a dog", ("SPE1", 4, "extra conjunct")),
        ("a dog", "a big dog", ("SPE2", 4, "extra words")),
        ("a poodle", "a dog", ("SPE1", 4, "hypernym")),
        ("a dog", "a poodle", ("SPE2", 4, "hypernym")),
        ("5 dogs", "6 dogs", ("SIMI", 3, "other number")),
        ("on Friday", "on Wednesday", ("SIMI", 3, "both times")),
        ("in France", "in Japan", ("SIMI", 3, "both places")),
        ("a red car", "a blue car", ("SIMI", 3, "shared noun")),
        ("vitamin A", "vitamin C", ("SIMI", 3, "shared noun")),
        ("a red car", "a red apple", ("REL", 3, "shared word")),
        ("a banana", "the committee", ("NOALI", 0, "left over")),
    ],
)
def test_each_rule(left, right, verdict):
    link = middle(left, right, aligner="rules")
    assert (link.label, link.score, link.rule) == verdict


def test_an_earlier_rule_takes_the_partner():
    found = links("[ a big dog ] [ bit ] [ a dog ]", "[ a dog ]", chunked=True, aligner="rules")
    assert (found["a dog"].label, found["a big dog"].label) == ("EQUI", "ALIC")


@both
@pytest.mark.parametrize(
    ("left", "right", "chunk", "label"),
    [
        ("Refunds are allowed.", "Refunds are not allowed.", "are allowed", "OPPO"),
        ("The price rose on Monday.", "The price fell on Monday.", "rose", "OPPO"),
        ("Staff must wear a helmet.", "Staff may wear a helmet.", "must wear", "SIMI"),
        ("The fee is 40 euros.", "The fee is 45 euros.", "40 euros", "SIMI"),
    ],
)
def test_plain_differences_are_not_equivalent(aligner, left, right, chunk, label):
    assert links(left, right, aligner=aligner)[chunk].label == label


@both
def test_a_minus_sign_counts(aligner):
    assert middle("-5 degrees", "5 degrees", aligner=aligner).label == "SIMI"


def test_the_default_links_several_chunks_to_one():
    found = links("[ Bulb A ] [ and ] [ bulb C ] [ are ] [ lit ]", "[ Bulbs A and C ] [ are ] [ lit ]", chunked=True)
    [link] = [link for link in found.values() if link.right and link.right.text == "Bulbs A and C"]
    assert link.left.text.startswith("Bulb A") and link.left.text.endswith("bulb C")


def test_links_are_assigned_globally_then_joined():
    assert group_links(np.array([[0.9, 0.8], [0.85, 0.1]])) == [((0,), (1,)), ((1,), (0,))]
    assert group_links(np.array([[0.9, 0.7, 0.1], [0.1, 0.1, 0.2]])) == [((0,), (0, 1))]


@both
@pytest.mark.parametrize(
    ("left", "right", "lists", "label"),
    [
        ("PTO", "annual leave", WordLists(synonyms={"pto": {"annual leave"}, "annual leave": {"pto"}}), "EQUI"),
        ("the zorp", "the blim", WordLists(antonyms={"zorp": {"blim"}, "blim": {"zorp"}}), "OPPO"),
        ("a tracker", "Jira", WordLists(hypernyms={"jira": {"tracker"}}), "SPE2"),
        ("a big dog", "a dog", WordLists(stop_words=frozenset({"big"})), "EQUI"),
    ],
)
def test_word_lists_change_the_link(aligner, left, right, lists, label):
    assert middle(left, right, aligner=aligner, lists=lists).label == label
    assert middle(left, right, aligner=aligner).label != label


def test_a_listed_phrase_may_cross_chunks():
    lists = WordLists(synonyms={"loa": {"leave of absence"}, "leave of absence": {"loa"}})
    alignment = align_by_rules(
        *parse_sentences(["Who approves an LOA?", "HR approves a leave of absence."]), lists=lists
    )
    assert ("an LOA", "a leave of absence") in [(k.left.text, k.right.text) for k in alignment.links if k.score == 5]


@both
def test_own_vectors_change_the_link(aligner):
    def vectors(word):
        return np.array([1.0, 0.0]) * (word in ("stampede", "audit"))

    assert middle("the stampede", "the audit", aligner=aligner, vectors=vectors).label == "EQUI"
    assert middle("the stampede", "the audit", aligner=aligner).label != "EQUI"


pieces = [*"the dog cats 's ran , - of and not 5 0 3rd May 2020 é 你 ( a . // \u200b".split(), " ", " ", " ", "\n"]
texts = st.lists(st.sampled_from(pieces), max_size=15).map("".join)


@both
@settings(max_examples=40)
@given(left=texts, right=texts)
def test_every_character_and_token_is_in_one_link(tmp_path_factory, aligner, left, right):
    alignment = relations.align(left, right, aligner=aligner)
    path = tmp_path_factory.mktemp("wa") / "out.wa"
    path.write_text(format_block(1, as_block(alignment)), encoding="utf-8")
    [block] = read_wa(path)
    for side, text in (("left", left), ("right", right)):
        spans = sorted(span for link in alignment.links if (chunk := getattr(link, side)) for span in chunk.spans)
        assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
        assert sorted(n for line in block.lines for n in getattr(line, side)) == [*range(1, len(text.split()) + 1)]
    assert all((link.label in TYPES) == bool(link.left and link.right) == (link.score > 0) for link in alignment.links)


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 9), fill=st.nothing()))
def test_matching_is_as_good_as_scipys(gains):
    rows, columns = zip(*best_matching(gains.tolist()), strict=True)
    assert len(set(rows)) == len(set(columns)) == min(gains.shape)
    assert gains[rows, columns].sum() == gains[linear_sum_assignment(gains, maximize=True)].sum()


def test_scores_worked_by_hand():
    gold = Block("a b c .", "x y .", [Line((1, 2), (1,), "EQUI_POL", 5), Line((3, 4), (2, 3), "SPE1", 4)])
    system = Block("", "", [Line((1,), (1,), "equi", 5), Line((3,), (2,), "SIMI", 3), Line((2,), (), "NOALI", 0)])

    def f1(first, second):  # the credits of links 1-1 and 3-2, which weigh 1 and 1 for the system, 1/2 and 1 for gold
        precision, recall = (first + second) / 2, (first / 2 + second) / 2
        return 2 * precision * recall / (precision + recall)

    assert score_blocks([gold], [system]) == pytest.approx((f1(1, 1), f1(0.5, 0), f1(1, 0.8), f1(0.5, 0)))
    assert score_blocks([gold], [gold]) == pytest.approx((1, 1, 1, 1))


def test_the_2015_rule_forgives_near_types():
    gold, system = ([Block("a", "b", [Line((1,), (1,), *verdict)])] for verdict in (("EQUI", 5), ("SPE1", 4)))
    assert [score_blocks(gold, system, forgiving=f).type_and_score for f in (False, True)] == pytest.approx([0, 0.8])


def test_a_model_overfits_and_survives_saving(tmp_path):
    examples = []
    for noun, label in zip("cat car tree house river book".split(), TYPES, strict=True):
        (left, first), (right, second) = read_chunked(f"[ {noun} ] [ sings ]"), read_chunked("[ thing ] [ now ]")
        examples.append(Example(Block(left, right, [Line((1,), (1,), label, 3)]), (first, second)))
    taught = list(train.lessons(examples))
    train.fit(taught * 12).save(tmp_path / "model.npz")
    model = Model.load(tmp_path / "model.npz")
    rows, linked = zip(*(cell for lesson in taught for cell in lesson.cells), strict=True)
    assert tuple(model.probabilities(rows) > 0.5) == linked
    gold = [lesson.links[0] for lesson in taught]
    assert model.type_logits([k.row for k in gold], [k.wording for k in gold]).argmax(axis=1).tolist() == [*range(6)]


def test_bad_arguments():
    with pytest.raises(InputError, match="full or rules"):
        relations.align("a", "b", aligner="best")
    with pytest.raises(InputError, match="of type NoneType"):
        relations.align(None, "b")


def test_long_texts_are_refused_quickly():
    program = (
        "import relations\nfor text in 'dog ' * 10**7, '[dog]' * 900:\n"
        " try: relations.align(text, text, chunked=True, chunker='rules')\n except ValueError as error: print(error)"
    )
    assert [line.split(": ")[0] for line in run_capped(program, seconds=20).splitlines()] == [
        "The text has 40,000,000 characters",
        "A text has 900 chunks",
    ]


def test_the_rule_aligner_imports_nothing_trained():
    program = "import sys, relations.alignment.aligner; print(*sys.modules)"
    assert not {"scipy", "pycrfsuite", "relations.alignment.learned"} & set(run_capped(program).split())


def test_malformed_lines_keep_an_empty_block(relqa, tmp_path):
    lines = ["[ A dog ] barks.\t[ A big dog ] [ barks. ]", "", "alone", "[ open\t[ x ]", "[ Hi ]\t[ Hi ]"]
    (tmp_path / "in.tsv").write_text("\n".join(lines))
    result = relqa("align", "--input", "in.tsv", "--format", "chunked", "--output", "out.wa")
    assert "Line 3: It has one text" in result.stderr and 'Line 4: The [ at "[ open" has no closing' in result.stderr
    assert [block.lines for block in read_wa(tmp_path / "out.wa")] == [
        [Line((1, 2), (1, 2, 3), "SPE2", 4), Line((3,), (4,), "EQUI", 5)],
        [],
        [],
        [Line((1,), (1,), "EQUI", 5)],
    ]


def test_plain_input_is_numbered_by_its_own_tokens(relqa, tmp_path):
    (tmp_path / "in.tsv").write_text("The well-known cook didn't leave.\tThe well-known cook didn't leave today.")
    assert "1 2 3 <==> 1 2 3 // EQUI // 5 //" in (output := relqa("align", "--input", "in.tsv").stdout)
    assert "4 5 <==> 4 5 // EQUI // 5 // didn't leave. <==> didn't leave" in output


def test_config_and_json(relqa, tmp_path):
    (tmp_path / "in.tsv").write_text("PTO\tannual leave")
    (tmp_path / "words.tsv").write_text("pto\tannual leave")
    (tmp_path / "c").write_text("app.input.file=in.tsv\napp.extend.lookup.synonym=words.tsv\napp.out.format=table")
    [record] = json.loads(relqa("align", "--config", "c", "--json").stdout)
    assert [(link["label"], link["rule"]) for link in record["links"]] == [("EQUI", "synonyms")]
    assert relqa("align", "--config", "c").stdout.splitlines()[2] == "  PTO  annual leave  EQUI  5  synonyms"


@pytest.mark.parametrize("style", ["wa", "table", "json"])
def test_control_characters_do_not_reach_the_terminal(relqa, style):
    output = relqa("align", "A dog \x1b]0;x\x07 barks", "A dog", "--output-format", style, color=True).stdout
    assert "barks" in output and "\x1b]" not in output and "\x07" not in output


def test_the_input_is_never_overwritten(relqa, tmp_path):
    (tmp_path / "in.tsv").write_text("cat\tdog")
    result = relqa("align", "--input", "in.tsv", "--output", tmp_path / "in.tsv")
    assert result.exit_code == 1 and (tmp_path / "in.tsv").read_text() == "cat\tdog"
