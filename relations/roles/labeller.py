"""Finds the predicates of a parsed sentence and labels their arguments."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from relations.lexicon.vectors import minilm
from relations.models.cache import cached_folder, load_once
from relations.models.encoder import GRAPH_VERSION, open_session
from relations.roles import features, tags
from relations.syntax import Parse

WEIGHTS = Path(__file__).with_name("roles.npz")
_VERB_ODDS = 5.0


@dataclass(frozen=True, slots=True)
class Labelled:
    """One predicate's arguments, with the tag scores they were decoded from."""

    predicate: int
    arguments: list[tags.Argument]
    log_probabilities: np.ndarray  # (words, tags)

    def probability(self, label: str, word: int) -> float:
        """That the word lies in an argument with this label."""
        begin = tags.begin_tag(label)
        return float(np.exp(self.log_probabilities[word, begin : begin + 2]).sum())


class Labeller:
    def __init__(self, weights: Path = WEIGHTS, *, threads: int = 0) -> None:
        self._encoder = minilm()

        def build(folder: Path) -> None:
            from relations.roles.export import build_graphs

            build_graphs(weights, self._encoder.config, folder)

        folder = cached_folder(f"roles-{zlib.crc32(weights.read_bytes()):08x}-v{GRAPH_VERSION}", build)
        self._sentence, self._frames = (
            open_session(folder / f"{name}.onnx", threads) for name in ("sentence", "frames")
        )

    def label(self, parse: Parse, predicates: Sequence[int] | None = None) -> list[Labelled]:
        """The arguments of the given words, or of those that the model takes for predicates."""
        length, found = len(parse.tokens), []
        if length <= features.MAX_WORDS:
            return self._label(parse, predicates) if length else []
        for start in range(0, length, features.MAX_WORDS):
            end = min(start + features.MAX_WORDS, length)
            own = None if predicates is None else [word - start for word in predicates if start <= word < end]
            for frame in self._label(_part(parse, start, end), own):
                scores = np.pad(frame.log_probabilities, ((start, length - end), (0, 0)), constant_values=-np.inf)
                arguments = [(label, first + start, last + start) for label, first, last in frame.arguments]
                found.append(Labelled(frame.predicate + start, arguments, scores))
        return found

    def _label(self, parse: Parse, predicates: Sequence[int] | None) -> list[Labelled]:
        pieces, starts = features.word_pieces(self._encoder.tokenizer, parse)
        inputs = {"embeddings": self._encoder.embed(pieces), "starts": starts, "words": features.word_features(parse)}
        logits, own, head, predicate = self._sentence.run(None, inputs)
        verbs = np.array([token.pos == "VERB" for token in parse.tokens])  # the tagger's word for it counts too
        chosen = (
            np.flatnonzero(logits[:, 0] + _VERB_ODDS * verbs > 0).tolist() if predicates is None else list(predicates)
        )
        if not chosen:
            return []
        pairs, branches = features.pair_features(parse, chosen)
        inputs = {"own": own, "head": head, "predicate": predicate[chosen], "pairs": pairs, "branches": branches}
        columns = self._frames.run(None, inputs)[0].transpose(1, 0, 2)
        return [
            Labelled(word, tags.best_arguments(column), column) for word, column in zip(chosen, columns, strict=True)
        ]


def _part(parse: Parse, start: int, end: int) -> Parse:
    """The words from `start` to `end`; those whose head lies outside become roots."""
    tokens = parse.tokens[start:end]
    return Parse(
        parse.text,
        tuple(replace(t, index=t.index - start, head=t.head - start if start <= t.head < end else -1) for t in tokens),
    )


shared_labeller = load_once(Labeller)
bulk_labeller = load_once(lambda: Labeller(threads=1))  # for many sentences at once, a core to each is faster
