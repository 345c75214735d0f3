"""A sentence's parse and roles: what the prover, the aligner and `analyze` all start from."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

from relations.manner.tagger import settle_manner
from relations.parsers import ParserName, ParseSentences, chosen_parser
from relations.roles.labeller import Labelled, Labeller, shared_labeller
from relations.syntax import Parse

REMEMBERED = 2000  # sentences


class Annotation:
    def __init__(self, parse: Parse, frames: list[Labelled] | None = None) -> None:
        self.parse, self._frames = parse, frames

    @property
    def frames(self) -> list[Labelled]:
        """Labelled when first read: a sentence that is only context needs no roles."""
        return self.label(shared_labeller)

    def label(self, labeller: Callable[[], Labeller]) -> list[Labelled]:
        if self._frames is None:
            self._frames = settle_manner(self.parse, labeller().label(self.parse))
        return self._frames


_recent: OrderedDict[tuple[ParseSentences, str], Annotation] = OrderedDict()
_lock = threading.Lock()


def annotate(sentences: Sequence[str], parser: ParserName = None) -> list[Annotation]:
    """One annotation for each text, which is taken to be a single sentence. Recent sentences are remembered."""
    parse = chosen_parser(parser)
    with _lock:
        known = {text: _recent[parse, text] for text in sentences if (parse, text) in _recent}
    new = [text for text in dict.fromkeys(sentences) if text not in known]
    known.update(zip(new, map(Annotation, parse(new) if new else ()), strict=True))
    with _lock:
        for text, annotation in known.items():
            _recent[parse, text] = annotation
            _recent.move_to_end((parse, text))
        while len(_recent) > REMEMBERED:
            _recent.popitem(last=False)
    return [known[text] for text in sentences]


def annotate_parse(parse: Parse, predicates: Sequence[int] | None = None) -> Annotation:
    """The roles of the given words, or of every predicate that the labeller finds."""
    return Annotation(parse, settle_manner(parse, shared_labeller().label(parse, predicates)))


def forget() -> None:
    with _lock:
        _recent.clear()
