"""Ask questions of your own documents.

>>> import qa
>>> qa.answer("Who won?", ["Ann beat Bo."]).answer.text
'Ann'
"""

from indexing.errors import StoreError
from indexing.records import Passage
from indexing.sync import Report, Skipped
from qa.collection import Collection
from qa.given import answer
from qa.results import Answer, Result
from relations import InputError, ModelError, RelqaError

__all__ = [
    "Answer",
    "Collection",
    "InputError",
    "ModelError",
    "Passage",
    "RelqaError",
    "Report",
    "Result",
    "Skipped",
    "StoreError",
    "answer",
]
