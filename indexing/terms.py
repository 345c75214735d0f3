"""Text to search terms. Every store and every question goes through the same steps."""

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from indexing.records import Passage
from relations.words import STOP_WORDS

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.custom_stopword(sorted(STOP_WORDS)))
    .filter(Filter.stemmer("english"))
    .build()
)


def terms(text: str) -> list[str]:
    """Stems without case, accents or stop words. Punctuation only separates, so nothing is query syntax."""
    return ANALYZER.analyze(text)


def searchable_text(passage: Passage) -> str:
    return f"{passage.context}\n{passage.text}"
