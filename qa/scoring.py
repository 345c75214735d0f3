"""SQuAD's measures of an answer. An empty prediction is a decline, and no gold answers means that none exists."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(a|an|the)\b")


def normalize(text: str) -> list[str]:
    return _ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION)).split()


def exact_match(prediction: str, golds: Sequence[str]) -> float:
    return float(any(normalize(prediction) == normalize(gold) for gold in golds) if prediction else not golds)


def token_f1(prediction: str, golds: Sequence[str]) -> float:
    if not prediction or not golds:
        return float(not prediction and not golds)
    predicted = Counter(normalize(prediction))

    def against(gold: Counter[str]) -> float:
        size = predicted.total() + gold.total()
        return 2 * (predicted & gold).total() / size if size else 1.0

    return max(against(Counter(normalize(gold))) for gold in golds)
