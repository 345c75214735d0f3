import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin

import relations

FACTORIES = ("relqa_roles", "relqa_manner", "relqa_chunks")
TEXT = "It rained.\n\n  Ann opened the door slowly."


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    for name in FACTORIES:
        pipeline.add_pipe(name)
    return pipeline


def described(doc):
    return {key: [(span.text, span.label_, span.id_) for span in spans] for key, spans in doc.spans.items()}


def test_roles_point_to_their_predicate(nlp):
    doc = nlp(TEXT)
    roles = [(span.label_, span.text) for span in doc.spans["roles"] if doc[int(span.id_)].text == "opened"]
    assert roles == [("V", "opened"), ("ARG0", "Ann"), ("ARG1", "the door"), ("MNR", "slowly")]


def test_manner_points_to_its_head(nlp):
    doc = nlp(TEXT)
    [manner] = relations.analyze(TEXT)[1].manners
    assert [(s.text, s.label_, doc[int(s.id_)].text) for s in doc.spans["manner"]] == [
        ("slowly", manner.form, "opened")
    ]


def test_chunks_are_those_of_the_aligner(nlp):
    text = "A big dog sleeps in the garden"
    doc = nlp(text)
    assert [span.text for span in doc.spans["chunks"]] == [k.left.text for k in relations.align(text, text).links]


def test_a_doc_survives_bytes_and_a_docbin_in_a_new_vocabulary(nlp):
    doc = nlp(TEXT)
    [stored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert described(stored) == described(Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes())) == described(doc)


@pytest.mark.parametrize(("key", "label"), [("roles", "ARG0"), ("manner", "slowly"), ("chunks", "CHUNK")])
def test_displacy_draws_the_spans_and_keeps_markup_as_text(nlp, key, label):
    page = displacy.render(nlp(f"{TEXT} Bo typed <script>."), style="span", options={"spans_key": key})
    assert label in page
    assert "<script>" not in page


def test_the_words_of_another_tokenizer_are_kept_whole(nlp):
    doc = nlp(Doc(nlp.vocab, words=["Ann", "opened", "the door", "slowly."]))
    assert [span.text for span in doc.spans["manner"]] == ["slowly."]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["Ann", "ran", "fast", "can't", ".", "é", "😀", "-", " ", "\n", ""])).map(" ".join))
def test_chunks_cover_every_word_of_any_text(nlp, text):
    doc = nlp(text)
    assert {token.i for span in doc.spans["chunks"] for token in span} >= {t.i for t in doc if not t.is_space}


def test_a_saved_pipeline_loads_by_entry_point_and_loads_no_model(nlp, tmp_path):
    nlp.to_disk(tmp_path / "pipeline")
    program = "import spacy, sys; print(*spacy.load('pipeline').pipe_names, 'onnxruntime' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout.split() == [*FACTORIES, "False"]
