"""Question sets in SQuAD's JSON format."""

import gzip
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from relations import InputError
from relations.decoding import decode


@dataclass(frozen=True, slots=True)
class Example:
    question: str
    answers: tuple[str, ...]  # empty if the question has no answer
    context: str
    title: str
    record: dict[str, Any] = field(default_factory=dict, compare=False)  # as in the file, for a set's own fields

    @property
    def held_out(self) -> bool:
        """Whether the article is among the third that relqa's own models and settings never learn from."""
        return zlib.crc32(self.title.encode()) // 2 % 3 == 0


@dataclass(frozen=True, slots=True)
class QuestionSet:
    articles: list[tuple[str, list[str]]]  # title, paragraphs
    examples: list[Example]


def load_squad(path: Path) -> QuestionSet:
    """Read a `.json` or `.json.gz` file. Titles, ids and answer offsets may be left out."""
    try:
        data = path.read_bytes()
        content = json.loads(decode(gzip.decompress(data) if path.suffix.lower() == ".gz" else data))
    except (OSError, EOFError, ValueError, zlib.error, RecursionError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path} ({cause}): give a JSON file in SQuAD's format.") from error
    articles = []
    examples: list[Example] = []
    for number, article in enumerate(_field(content, "data", list, str(path)), 1):
        where = f"Article {number} of {path}"
        paragraphs = _field(article, "paragraphs", list, where)
        title = str(article.get("title") or "")
        articles.append((title, [_field(paragraph, "context", str, where) for paragraph in paragraphs]))
        for paragraph in paragraphs:
            examples += _examples(
                _field({"qas": [], **paragraph}, "qas", list, where), paragraph["context"], title, where
            )
    if not examples:
        raise InputError(f'{path} holds no questions: list some under a paragraph\'s "qas".')
    return QuestionSet(articles, examples)


def _examples(records: list[Any], context: str, title: str, where: str) -> Iterable[Example]:
    for record in records:
        question = _field(record, "question", str, where)
        answers = [] if record.get("is_impossible") else _field(record, "answers", list, where)
        texts = tuple(answer if isinstance(answer, str) else _field(answer, "text", str, where) for answer in answers)
        yield Example(question, texts, context, title, record)


def _field(record: Any, name: str, kind: type, where: str) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        wanted = "list" if kind is list else "text"
        raise InputError(f'{where} lacks the {wanted} "{name}": see docs/evaluation.md for SQuAD\'s format.')
    return record[name]
