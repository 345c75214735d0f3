"""Makes a follow-up into a question that stands alone, using only words from the conversation."""

import re
from collections.abc import Sequence

from qa.followups.fragments import complete
from qa.followups.pronouns import replace_pronouns
from qa.results import Result
from qa.wording import MAX_QUESTION_CHARS, tidy_question

LOOK_BACK = 3  # turns

_LEAD = re.compile(
    r"(?:(?:ok|okay|thanks|so|and|but|also|then|now)(?:,? +))*(?P<about>(?:what|how) about +)?", re.IGNORECASE
)


def resolve(question: str, earlier: Sequence[Result]) -> str:
    """The question with what it takes from the `earlier` results, oldest first, put in. Any other stays as it is."""
    tidy = tidy_question(question)
    lead = _LEAD.match(tidy)
    if not earlier or not lead or not (rest := tidy[lead.end() : -1]):
        return question
    continues = bool(lead["about"]) or "and" in lead[0].lower()
    whole = complete(rest, earlier[-1], continues=continues) or (tidy if lead["about"] else rest)
    if len(whole) >= MAX_QUESTION_CHARS or not whole.strip("?. "):
        return question
    whole = replace_pronouns(tidy_question(whole), earlier[-LOOK_BACK:])
    return question if whole == tidy or len(whole) > MAX_QUESTION_CHARS else whole
