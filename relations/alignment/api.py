"""`relations.align`: from two texts to their alignment."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from relations.alignment.aligner import as_alignment, match_by_rules
from relations.alignment.brackets import read_chunked
from relations.alignment.comparison import SentencePair, Vectors
from relations.alignment.config import CHOICES
from relations.alignment.crf_chunker import shared_chunker
from relations.alignment.features import Evidence
from relations.alignment.learned import match_by_model, shared_model
from relations.alignment.records import Alignment
from relations.alignment.rule_chunker import chunk_by_rules
from relations.errors import InputError, checked_text
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.lexicon.vectors import word_vector
from relations.sentences import Span
from relations.spacy_parser import parse_sentences
from relations.syntax import Parse

MAX_TEXT_CHARS = 5000
MAX_CHUNKS = 250  # every chunk is compared with every chunk of the other text

_BATCH = 32  # pairs; spaCy is several times faster on many sentences at once

Text = tuple[str, list[Span] | None]  # with its chunks, if they were given


def align(
    left: str,
    right: str,
    *,
    chunked: bool = False,
    chunker: str = "crf",
    aligner: str = "full",
    lists: WordLists = NO_LISTS,
    vectors: Vectors | None = None,
) -> Alignment:
    """Links the chunks of two short texts, and says how each linked pair relates.

    `chunker` is "crf" or "rules", and `aligner` "full" or "rules". With `chunked`, the texts bring their own chunks,
    as in "[ A cat ] [ sleeps ]", and offsets count in the text without its brackets, which the result holds.

    >>> [(k.left.text, k.label, k.right.text) for k in align("The price rose", "The oil price fell").links]
    [('The price', 'SPE2', 'The oil price'), ('rose', 'OPPO', 'fell')]
    """
    [result] = align_pairs(
        [(left, right)], chunked=chunked, chunker=chunker, aligner=aligner, lists=lists, vectors=vectors
    )
    if isinstance(result, InputError):
        raise result
    return result


def align_pairs(
    pairs: Iterable[tuple[str, str]],
    *,
    chunked: bool = False,
    chunker: str = "crf",
    aligner: str = "full",
    lists: WordLists = NO_LISTS,
    vectors: Vectors | None = None,
) -> Iterator[Alignment | InputError]:
    """Like `align` for each pair, and faster. A pair that cannot be aligned gives its error, and the rest go on."""
    for name, value in (("chunker", chunker), ("aligner", aligner)):
        if value not in CHOICES[name]:
            raise InputError(f"There is no {name} {value!r}: use {' or '.join(CHOICES[name])}.")
    chunk: Callable[[Parse], list[Span]] = shared_chunker().chunk if chunker == "crf" else chunk_by_rules
    waiting = iter(pairs)
    while batch := [_texts(pair, chunked) for pair in islice(waiting, _BATCH)]:
        parses = iter(parse_sentences([text for texts in batch if isinstance(texts, list) for text, _ in texts]))
        for texts in batch:
            if isinstance(texts, InputError):
                yield texts
                continue
            sides = next(parses), next(parses)
            left, right = (given or chunk(parse) for (_, given), parse in zip(texts, sides, strict=True))
            if (most := max(len(left), len(right))) > MAX_CHUNKS:
                yield InputError(f"A text has {most:,} chunks: shorten it to {MAX_CHUNKS} or fewer.")
                continue
            pair = SentencePair(sides, (left, right), lists, vectors or word_vector)
            if aligner == "rules":
                yield as_alignment(pair, match_by_rules(pair))
            else:
                yield as_alignment(pair, match_by_model(Evidence(pair), shared_model(), own_vectors=bool(vectors)))


def _texts(pair: tuple[str, str], chunked: bool) -> list[Text] | InputError:
    try:
        texts = [checked_text(text, MAX_TEXT_CHARS) for text in pair]
        return [read_chunked(text) if chunked else (text, None) for text in texts]
    except InputError as error:
        return error
