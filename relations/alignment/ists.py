"""Reads SemEval's interpretable similarity data, for training and measuring."""

from pathlib import Path
from typing import NamedTuple

from relations.alignment.brackets import read_chunked
from relations.alignment.wa import Block, read_wa, token_spans
from relations.errors import InputError
from relations.sentences import Span

SETS_2015 = ("headlines", "images")
SETS_2016 = ("headlines", "images", "answers-students")


class Example(NamedTuple):
    gold: Block
    chunks: tuple[list[Span], list[Span]]

    @property
    def texts(self) -> tuple[str, str]:
        return self.gold.left, self.gold.right


def read_2015(data: Path, split: str, name: str) -> list[Example]:
    """That year's links were one to one, so their sides are the chunks."""
    return [
        Example(b, (_spans(b.left, [k.left for k in b.lines]), _spans(b.right, [k.right for k in b.lines])))
        for b in read_wa(data / "ists2015" / split / f"STSint.gs.{name}.wa")
    ]


def read_2016(data: Path, split: str, name: str) -> list[Example]:
    """Leaves out the one training pair whose brackets do not match."""
    path = data / "ists2016" / split / f"STSint.{'testinput' if split == 'test' else 'input'}.{name}.wa"
    sides = (path.with_suffix(f".sent{n}.chunk.txt").read_text("utf-8", errors="replace").split("\n") for n in (1, 2))
    examples = []
    for block, left, right in zip(read_wa(path), *sides, strict=False):
        try:
            examples.append(Example(block, (_placed(left, block.left), _placed(right, block.right))))
        except InputError:
            if split == "test":
                raise
    return examples


def _spans(text: str, chunks: list[tuple[int, ...]]) -> list[Span]:
    tokens = token_spans(text)
    return sorted((tokens[min(chunk) - 1][0], tokens[max(chunk) - 1][1]) for chunk in chunks if chunk)


def _placed(chunked: str, text: str) -> list[Span]:
    """The chunks by their tokens' numbers, since the two files do not always spell a sentence alike."""
    bare, spans = read_chunked(chunked)
    return _spans(text, [(len(bare[:start].split()) + 1, len(bare[:end].split())) for start, end in spans])
