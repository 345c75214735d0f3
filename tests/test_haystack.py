import copy
import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest
from haystack import Document, ExtractedAnswer, Pipeline
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.components.writers import DocumentWriter
from haystack.dataclasses import ByteStream
from haystack.document_stores.in_memory import InMemoryDocumentStore
from hypothesis import given
from hypothesis import strategies as st

import qa
from qa import pipeline as answering
from qa.haystack import RelqaConverter, RelqaExtractiveReader, RelqaReader, RelqaReranker, RelqaRetriever
from qa.haystack.records import as_document, extracted, ranked
from tests.conftest import HANDBOOK

REFUNDS = "How are refunds paid?"
FILLER = "The weather stayed mild. " * 70


def connected(**components):
    pipeline, names = Pipeline(), list(components)
    for name, part in components.items():
        pipeline.add_component(name, part)
    for sender, receiver in pairwise(names):
        pipeline.connect(sender, receiver)
    return pipeline


def reloaded(pipeline):
    again = Pipeline.loads(pipeline.dumps(), allowed_modules=["qa.haystack"])
    assert again.to_dict()["components"] == pipeline.to_dict()["components"]
    return again


def test_files_to_answers_through_haystacks_own_store():
    store = InMemoryDocumentStore()
    indexing = connected(converter=RelqaConverter(), writer=DocumentWriter(store))
    reloaded(indexing)
    indexing.run({"sources": sorted(HANDBOOK.glob("*.md"))})
    asking = connected(retriever=InMemoryBM25Retriever(store, top_k=3), reader=RelqaExtractiveReader(top_k=2))
    best, *rest = asking.run({"query": REFUNDS})["reader"]["answers"]
    assert "bank transfer" in best.data
    assert (best.query, best.document.meta["file_path"], best.meta["accepted"]) == (REFUNDS, "shop.md", True)
    assert best.meta["proof"]["matched"]
    assert [answer.data for answer in rest].count(None) == 1
    assert ExtractedAnswer.from_dict(json.loads(json.dumps(best.to_dict()))) == best


@pytest.mark.parametrize("whole", [True, False])
def test_a_pipeline_over_an_index_survives_yaml(handbook, whole):
    readers = (
        {"last": RelqaExtractiveReader(top_k=1)} if whole else {"r": RelqaReader(), "last": RelqaReranker(top_k=1)}
    )
    pipeline = reloaded(connected(retriever=RelqaRetriever(handbook.folder, top_k=3), **readers))
    best, nothing = pipeline.run({"query": REFUNDS})["last"]["answers"]
    pipeline.close()
    assert "bank transfer" in best.data
    assert nothing.data is None


def test_a_saved_pipeline_needs_only_its_readers_type_changed():
    settings = {"model": "deepset/tinyroberta-squad2", "device": None, "top_k": 3, "stride": 128, "model_kwargs": {}}
    settings["token"] = {"type": "env_var", "env_vars": ["HF_TOKEN"], "strict": False}
    reader = {"type": "qa.haystack.extractive.RelqaExtractiveReader", "init_parameters": settings}
    pipeline = Pipeline.from_dict({"components": {"reader": reader}}, allowed_modules=["qa.haystack"])
    assert pipeline.get_component("reader").top_k == 3
    assert set(pipeline.inputs()["reader"]) >= {"query", "documents", "top_k", "score_threshold", "stride", "no_answer"}
    with pytest.raises(TypeError, match="topk"):
        RelqaExtractiveReader(topk=3)


def test_the_converter_takes_streams_and_skips_what_it_cannot_read(tmp_path):
    stream = ByteStream("# Café\n\nIt opens at 9.".encode("cp1252"), mime_type="text/markdown", meta={"shop": 1})
    meta = {"team": ["a"]}
    [document] = RelqaConverter().run([tmp_path / "gone.txt", stream], meta)["documents"]
    assert document.content.endswith("It opens at 9.")
    assert {"heading": "Café", "shop": 1, "team": ["a"]}.items() <= document.meta.items()
    assert (meta, stream.meta) == ({"team": ["a"]}, {"shop": 1})


def test_the_retriever_keeps_within_its_files_and_makes_no_index(handbook, tmp_path):
    retriever = RelqaRetriever(handbook.folder, within=[str(HANDBOOK / "staff.md")])
    assert {d.meta["file_path"] for d in retriever.run(REFUNDS)["documents"]} == {str(HANDBOOK / "staff.md")}
    retriever.close()
    with pytest.raises(qa.InputError, match="relqa index"):
        RelqaRetriever(tmp_path / "typo").warm_up()
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("score", [None, 3.0, -3.0])
@pytest.mark.parametrize("reader", [RelqaReader, RelqaExtractiveReader])
def test_offsets_and_pages_count_in_the_callers_unchanged_documents(reader, score):
    long = Document(content=f"{FILLER}\fThe vault code is 4417. {FILLER}", meta={"page_number": 3}, score=score)
    documents = [Document(score=score), Document(content="Ann beat Bo.", score=score), long]
    before = copy.deepcopy(documents)
    answers = reader().run("What is the vault code?", documents, no_answer=False)["answers"]
    assert (answers[0].data, answers[0].meta["answer_page_number"]) == ("4417", 4)
    assert answers[0].document is long
    assert all(a.document.content[a.document_offset.start : a.document_offset.end] == a.data for a in answers)
    assert documents == before


def test_an_answer_keeps_the_page_that_it_is_on():
    document = as_document(qa.Passage("one two", pages=((0, 2), (4, 5))), {})
    assert [extracted("?", document, span, 1).meta["answer_page_number"] for span in ((0, 3), (4, 7))] == [2, 5]


def test_the_retrievers_order_and_scores_are_kept(monkeypatch):
    seen, conclude = [], answering.conclude
    monkeypatch.setattr(answering, "conclude", lambda q, hits, *a, **k: seen.extend(hits) or conclude(q, hits, *a, **k))
    given = [*((f"It rained on day {day}.", 9.0 - day / 10) for day in range(6)), ("Refunds are paid in cash.", 8.0)]
    answers = RelqaExtractiveReader().run(REFUNDS, [Document(content=t, score=s) for t, s in given])["answers"]
    assert [(hit.passage.text, hit.score) for hit in seen] == given
    assert "cash" in next(answer.data for answer in answers if answer.data)


def test_no_answer_wins_exactly_when_relqa_declines():
    text, declined = "Ann beat Bo in 2019. She won by running fast.", set()
    for question in ("Who beat Bo?", "Who supplies the tyres?", "Who beat Ann?", "Did Bo beat Ann?", "Did it rain?"):
        own = qa.answer(question, [text]).answer
        first = RelqaExtractiveReader(top_k=1).run(question, [Document(content=text)])["answers"][0]
        assert (first.data, first.meta.get("verdict")) == ((own.text, own.verdict) if own else (None, None))
        declined.add(own is None)
    assert declined == {True, False}


@given(st.lists(st.floats(0.001, 0.999), min_size=1), st.booleans(), st.integers(1, 3))
def test_no_answer_has_the_highest_score_only_in_a_decline(scores, declines, top_k):
    answers = [ExtractedAnswer("?", score, "text") for score in scores]
    first, second, *_ = ranked("?", answers, declines=declines, top_k=top_k, no_answer=True)
    assert (first.data is None) == declines
    assert first.score > second.score or None not in (first.data, second.data)


def test_the_reranker_proves_and_reorders_another_readers_answers():
    question, document = "What was chased?", Document(content="The dog chased the cat.")
    answers = [
        ExtractedAnswer(question, 0.5, "The dog", document, document_offset=ExtractedAnswer.Span(0, 7)),
        ExtractedAnswer(question, 0.5, "the cat.", context=document.content, meta={"by": "other"}),
        ExtractedAnswer(question, 0.9, "a fox", document),
        ExtractedAnswer(question, 0.1),
    ]
    before = copy.deepcopy(answers)
    best, wrong, unplaced = RelqaReranker(no_answer=False).run(answers)["answers"]
    assert (best.data, best.meta["by"], best.meta["reader_score"]) == ("the cat.", "other", 0.5)
    assert best.meta["proof"]["score"] > wrong.meta["proof"]["score"]
    assert (unplaced.data, unplaced.score, unplaced.meta["proof"]) == ("a fox", 0, None)
    assert answers == before


def test_nothing_in_gives_nothing_out():
    assert RelqaReranker().run([]) == RelqaReader().run(REFUNDS, []) == RelqaExtractiveReader().run(REFUNDS, [])
    [nothing] = RelqaExtractiveReader().run(REFUNDS, [Document(content=" ", score=1)])["answers"]
    assert (nothing.data, nothing.score) == (None, 1)


def test_imports_and_constructors_are_cheap_and_telemetry_ends_up_off(tmp_path):
    program = """
import os, sys, qa
assert "haystack" not in sys.modules
del os.environ["HAYSTACK_TELEMETRY_ENABLED"]  # as if Haystack had been imported first
from haystack.telemetry import _telemetry
assert _telemetry.telemetry
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
from qa.haystack import *
RelqaConverter(), RelqaRetriever("none"), RelqaReader(), RelqaReranker(), RelqaExtractiveReader()
assert not _telemetry.telemetry and not {"onnxruntime", "spacy"} & sys.modules.keys()
"""
    environment = {**os.environ, "HOME": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
