"""Labelled span scores, counted as in CoNLL-2005."""

from collections.abc import Mapping, Sequence

from relations.roles.tags import Argument

Frames = Mapping[int, Sequence[Argument]]  # by the predicate's word


def span_scores(gold: Sequence[Frames], predicted: Sequence[Frames], *, only: str = "") -> dict[str, float]:
    """Precision, recall and F1 in percent, over all labels or `only` one. The predicate's own span does not count."""
    wanted, found = _whole_arguments(gold, only), _whole_arguments(predicted, only)
    return precision_recall(len(wanted & found), len(found), len(wanted))


def precision_recall(right: int, found: int, wanted: int) -> dict[str, float]:
    return {
        "precision": 100 * right / max(found, 1),
        "recall": 100 * right / max(wanted, 1),
        "f1": 200 * right / max(found + wanted, 1),
    }


def _whole_arguments(sentences: Sequence[Frames], only: str) -> set[tuple[object, ...]]:
    """An argument and its continuations are one item, right only if every part is."""
    items = set()
    for number, frames in enumerate(sentences):
        for predicate, arguments in frames.items():
            joined: list[list[object]] = []
            for label, start, end in arguments:
                base = label.removeprefix("C-")
                earlier = [item for item in joined if item[0] == base] if base != label else []
                if earlier:
                    earlier[-1] += [start, end]
                else:
                    joined.append([base, start, end])
            items |= {(number, predicate, *item) for item in joined if item[0] != "V" and only in ("", item[0])}
    return items
