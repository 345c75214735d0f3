"""Haystack's extractive pipelines, run in the peer's own environment: python benchmarks/peer.py fast|best

Reads one JSON request a line. {"documents": [...]} replaces the collection. {"question": ...} asks it, or with
"passage" asks that text alone, and is answered with {"answer": ..., "seconds": ...}.
"""

import json
import os
import sys
import time

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from haystack import Document
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack.document_stores.types import DuplicatePolicy
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader


def serve(kind: str) -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    reader = TransformersExtractiveReader(
        model="deepset/tinyroberta-squad2" if kind == "fast" else "deepset/roberta-base-squad2", top_k=1
    )
    reader.warm_up()
    ranker = retriever = None
    if kind == "best":
        from haystack_integrations.components.rankers.sentence_transformers import SentenceTransformersSimilarityRanker

        ranker = SentenceTransformersSimilarityRanker(model="cross-encoder/ms-marco-MiniLM-L6-v2", top_k=3)
        ranker.warm_up()
    for request in map(json.loads, sys.stdin):
        started, answer = time.perf_counter(), ""
        if "documents" in request:
            store = InMemoryDocumentStore()
            store.write_documents([Document(content=text) for text in request["documents"]], DuplicatePolicy.SKIP)
            retriever = InMemoryBM25Retriever(store, top_k=20 if ranker else 3)
        else:
            question = request["question"]
            if "passage" in request:
                documents = [Document(content=request["passage"])]
            else:
                documents = retriever.run(query=question)["documents"]
                documents = ranker.run(query=question, documents=documents)["documents"] if ranker else documents
            answers = reader.run(query=question, documents=documents)["answers"]  # the best span, and "no answer"
            answer = max(answers, key=lambda found: found.score).data if answers else ""
        print(json.dumps({"answer": answer or "", "seconds": time.perf_counter() - started}), file=replies, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
