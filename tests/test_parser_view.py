"""relqa's own parser behind the dependency view."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import qa
import relations
from relations.annotation import annotate, forget
from relations.parser import Tree
from relations.parser.conventions import in_view
from relations.parser.trees import word_in_cycle
from relations.parsers import chosen_parser
from relations.spacy_parser import parse_sentences
from relations.syntax import DEPENDENCIES
from tests.conftest import HANDBOOK
from tests.treebanks import any_heads

# Each word as form/universal tag/Penn tag/head/label, in Universal Dependencies.
CONSTRUCTIONS = [
    "Ann/PROPN/NNP/4/nsubj is/AUX/VBZ/4/cop not/PART/RB/4/advmod happy/ADJ/JJ/0/root",
    "Bo/PROPN/NNP/4/nsubj was/AUX/VBD/4/cop in/ADP/IN/4/case Paris/PROPN/NNP/0/root",
    "The/DET/DT/2/det plan/NOUN/NN/5/nsubj:outer is/AUX/VBZ/5/cop to/PART/TO/5/mark leave/VERB/VB/0/root",
    "Maria/PROPN/NNP/3/nsubj Lopez/PROPN/NNP/1/flat paid/VERB/VBD/0/root $/SYM/$/3/obj 40/NUM/CD/4/nummod",
    "It/PRON/PRP/3/nsubj:pass was/AUX/VBD/3/aux:pass sold/VERB/VBN/0/root by/ADP/IN/5/case us/PRON/PRP/3/obl:agent",
    "We/PRON/PRP/2/nsubj sell/VERB/VBP/0/root tea/NOUN/NN/2/obj ,/PUNCT/,/5/punct milk/NOUN/NN/3/conj "
    "and/CCONJ/CC/7/cc bread/NOUN/NN/3/conj",
    "There/PRON/EX/2/expl is/VERB/VBZ/0/root a/DET/DT/4/det fee/NOUN/NN/2/nsubj",
    "We/PRON/PRP/2/nsubj left/VERB/VBD/0/root because/ADP/IN/5/case of/ADP/IN/3/fixed rain/NOUN/NN/2/obl",
    "She/PRON/PRP/2/nsubj became/VERB/VBD/0/root queen/NOUN/NN/2/xcomp",
]


@pytest.mark.parametrize("construction", CONSTRUCTIONS)
def test_trees_are_redrawn_as_spacy_draws_them(construction):
    words, pos, tags, heads, labels = zip(*(word.split("/") for word in construction.split()), strict=True)
    [parse] = parse_sentences([" ".join(words)])
    expected = [token.head for token in parse.tokens], [token.dep for token in parse.tokens]
    assert in_view(Tree(words, pos, tags, [*map(int, heads)], labels)) == expected


LABELS = (
    "cop flat fixed conj cc punct case obl nmod nummod nsubj nsubj:outer expl xcomp advmod root iobj odd:one".split()
)
TAGS = [("NOUN", "NN"), ("VERB", "VBD"), ("ADP", "IN"), ("NUM", "CD"), ("SYM", "$"), ("ADV", "RB")]


@given(st.data(), any_heads())
def test_any_tree_stays_a_tree_with_known_labels(data, heads):
    pos, tags = zip(*(data.draw(st.sampled_from(TAGS)) for _ in heads), strict=True)
    own = [data.draw(st.sampled_from(LABELS)) for _ in heads]
    new_heads, labels = in_view(Tree([","] * len(heads), pos, tags, heads, own))
    assert word_in_cycle([head + 1 for head in new_heads]) is None
    assert new_heads.count(-1) == heads.count(0) == labels.count("root")
    assert set(labels) <= set(DEPENDENCIES)


def test_tokens_have_offsets_lemmas_and_names():
    text = "Maria Lopez  bought the boxes in Paris."
    empty, parse = chosen_parser("meta")([" ", text])
    assert not empty.tokens
    assert [text[token.start_char : token.end_char] for token in parse.tokens] == [t.text for t in parse.tokens]
    assert [(t.lemma, t.entity, t.dep) for t in parse.tokens[1:5]] == [
        ("lopez", "PERSON", "nsubj"),
        ("buy", "", "root"),
        ("the", "", "det"),
        ("box", "", "obj"),
    ]


def test_a_question_with_do_gets_its_verb():
    [parse] = chosen_parser("meta")(["What does the warranty cover?"])
    assert [token.dep for token in parse.tokens] == ["obj", "aux", "det", "nsubj", "root", "punct"]


def test_each_parser_has_its_own_remembered_parses(monkeypatch):
    [default], [meta] = annotate(["Ann won."]), annotate(["Ann won."], "meta")
    assert meta is not default and annotate(["Ann won."], "META")[0] is meta
    monkeypatch.setenv("RELQA_PARSER", "meta")
    assert annotate(["Ann won."])[0] is meta and annotate(["Ann won."], "spacy")[0] is default


@pytest.fixture
def no_spacy_parser(monkeypatch):
    forget()
    monkeypatch.setattr("relations.spacy_parser._parse", lambda *_: pytest.fail("spaCy's parser ran"))


@pytest.mark.usefixtures("no_spacy_parser")
def test_the_api_uses_only_the_chosen_parser(handbook):
    [sentence] = relations.analyze("Ann opened the door slowly.", parser="meta")
    assert [(role.label, role.text) for role in sentence.roles] == [
        ("ARG0", "Ann"),
        ("ARG1", "the door"),
        ("MNR", "slowly"),
    ]
    assert (
        relations.similarity("The dog chased the cat.", "The cat chased the dog.", parser="meta").contradiction
        == "swapped roles"
    )
    assert (
        qa.answer("Whom did Omar thank?", ["Omar thanked Lena. Lena thanked Bo."], parser="meta").answer.text == "Lena"
    )
    assert qa.answer("Is the shop open?", ["The shop is not open."], parser="meta").answer.verdict is False
    with qa.Collection(handbook.folder, parser="meta") as docs:
        assert "bank transfer" in docs.ask_many(["How are refunds paid?"])[0].answer.text


@pytest.mark.usefixtures("no_spacy_parser")
def test_the_commands_use_only_the_chosen_parser(relqa, tmp_path):
    (tmp_path / "pairs.tsv").write_text("A man dances.\tA man is dancing.\n")
    relqa("index", HANDBOOK)
    assert "MNR    slowly" in relqa("analyze", "Ann opened the door slowly.", "--parser", "meta").stdout
    assert json.loads(relqa("similarity", "--input", "pairs.tsv", "--parser", "meta", "--json").stdout)[0]["score"] > 4
    assert "bank transfer" in relqa("ask", "How are refunds paid?", "--parser", "meta").stdout


@pytest.mark.parametrize("command", [("analyze", "Ann won."), ("similarity", "a", "b"), ("ask", "Who won?")])
def test_an_unknown_parser_is_an_error(relqa, command):
    relqa("index", HANDBOOK)
    run = relqa(*command, "--parser", "metta")
    assert run.exit_code == 1 and "Cannot read the parser metta" in run.stderr
