"""Ask questions of your own documents.

>>> import qa
>>> qa.answer("Who won?", ["Ann beat Bo."]).answer.text
'Ann'
"""

from indexing.errors import StoreError
from indexing.records import Passage
from indexing.reports import Indexed, Report, Skipped, Status
from qa.collection import Collection
from qa.conversation import Conversation, Turn
from qa.given import answer
from qa.results import Answer, Result
from relations import InputError, ModelError, RelqaError
from relations.lexicon.lists import WordLists, read_word_lists

__all__ = [
    "Answer",
    "Collection",
    "Conversation",
    "Indexed",
    "InputError",
    "ModelError",
    "Passage",
    "RelqaError",
    "Report",
    "Result",
    "Skipped",
    "Status",
    "StoreError",
    "Turn",
    "WordLists",
    "answer",
    "read_word_lists",
]
