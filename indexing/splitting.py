"""Cuts a document into passages that end on sentence boundaries and stay under one heading."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from indexing.records import Block, Document, Passage, page_at
from relations.sentences import Span, split_sentences

MAX_CHARS = 1200  # about 200 words: reading time grows with length, and most paragraphs fit
MIN_CHARS = 400  # a shorter passage takes in the next block, since one line seldom stands alone


def split_document(document: Document, source: str | None = None) -> list[Passage]:
    passages = []
    for heading, blocks in _sections(document.blocks):
        for group in _groups(piece for block in blocks for piece in _pieces(block)):
            joined = join_blocks(group, "\n\n")
            passages.append(Passage(joined.text, source, document.title, heading, joined.pages))
    return passages


def split_text(text: str, limit: int = MAX_CHARS) -> list[Span]:
    """Spans of whole sentences, of about equal length. Only a single sentence may be longer than `limit`."""
    if len(text) <= limit:
        return [(0, len(text))]
    target = len(text) / math.ceil(len(text) / limit)
    spans: list[Span] = []
    for start, end in split_sentences(text):
        if spans and end - spans[-1][0] <= limit and (start + end) / 2 - spans[-1][0] <= target:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def join_blocks(blocks: Sequence[Block], separator: str) -> Block:
    text = separator.join([block.text for block in blocks])
    if not any(block.pages for block in blocks):
        return Block(text)
    pages, offset = [], 0
    for block in blocks:
        pages += [(offset + start, page) for start, page in block.pages]
        offset += len(block.text) + len(separator)
    changes = pages[:1] + [after for before, after in pairwise(pages) if after[1] != before[1]]
    return Block(text, pages=tuple(changes))


def slice_block(block: Block, start: int, end: int) -> Block:
    first = page_at(block.pages, start)
    later = tuple((char - start, page) for char, page in block.pages if start < char < end)
    return Block(block.text[start:end], block.level, () if first is None else ((0, first), *later))


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Runs of blocks, each with its path of headings. A heading also opens its run, so it can be an answer."""
    path: list[Block] = []
    run: list[Block] = []
    for block in blocks:
        if not block.text.strip():
            if block.level == 1:  # a section without a name
                if run:
                    yield " > ".join(heading.text for heading in path), run
                path, run = [], []
            continue
        if block.level:
            if run and not 0 < run[-1].level < block.level:
                yield " > ".join(heading.text for heading in path), run
                run = []
            path = [*(heading for heading in path if heading.level < block.level), block]
        run.append(block)
    if run:
        yield " > ".join(heading.text for heading in path), run


def _pieces(block: Block) -> list[Block]:
    return [block] if len(block.text) <= MAX_CHARS else [slice_block(block, *span) for span in split_text(block.text)]


def _groups(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    length = 0
    for block in blocks:
        if group and not group[-1].level and (length >= MIN_CHARS or length + len(block.text) > MAX_CHARS):
            yield group
            group, length = [], 0
        group.append(block)
        length += len(block.text) + 2
    if group:
        yield group
