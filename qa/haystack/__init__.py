"""relqa's components for Haystack pipelines. `import qa` leaves this out, since Haystack is slow to import."""

import os

from haystack.telemetry import _telemetry

from qa.haystack.converter import RelqaConverter
from qa.haystack.extractive import RelqaExtractiveReader
from qa.haystack.reader import RelqaReader
from qa.haystack.reranker import RelqaReranker
from qa.haystack.retriever import RelqaRetriever

__all__ = ["RelqaConverter", "RelqaExtractiveReader", "RelqaReader", "RelqaReranker", "RelqaRetriever"]


# Haystack reads this switch when it is imported, which is usually before relqa has turned it off.
if os.environ["HAYSTACK_TELEMETRY_ENABLED"].lower() not in ("true", "1"):
    _telemetry.telemetry = None
