"""Haystack's converter, splitter and in-memory store on a folder of text files, run in the peer's own environment.

Prints an empty line once its imports are done, then the number of passages.
"""

import os
import sys
from pathlib import Path

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

from haystack.components.converters import TextFileToDocument
from haystack.components.preprocessors import DocumentSplitter
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack.document_stores.types import DuplicatePolicy

if __name__ == "__main__":
    print(flush=True)
    documents = TextFileToDocument().run(sources=sorted(Path(sys.argv[1]).iterdir()))["documents"]
    passages = DocumentSplitter().run(documents=documents)["documents"]
    print(InMemoryDocumentStore().write_documents(passages, DuplicatePolicy.SKIP), flush=True)
    os._exit(0)  # freeing the store is no part of indexing
