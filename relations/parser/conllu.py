"""Reads and writes CoNLL-U, the format of Universal Dependencies."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from relations.errors import InputError
from relations.pairs import read_text
from relations.parser.trees import Tree, word_in_cycle

MAX_FILE_BYTES = 500_000_000
MAX_SENTENCE_LINES = 100_000
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NUMBER = re.compile(r"[0-9]{1,9}")
_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")  # a multiword token or an empty node


@dataclass(frozen=True, slots=True)
class Block:
    """The lines of one sentence."""

    comments: list[str]
    rows: list[list[str]]  # all of them, split into columns
    word_rows: list[list[str]]  # those of its words alone
    word_lines: list[int]

    @property
    def words(self) -> list[str]:
        return [row[FORM] for row in self.word_rows]


def is_conllu(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().removesuffix(".gz").endswith((".conllu", ".conll"))


def read_blocks(path: str | os.PathLike[str]) -> Iterator[Block]:
    """The sentences of a file, which may be gzipped. Their tags and heads are not looked at."""
    return blocks_in(read_text(path, MAX_FILE_BYTES, keep_spaces=True), os.fspath(path))


def read_trees(path: str | os.PathLike[str]) -> list[Tree]:
    return [_tree(block, os.fspath(path)) for block in read_blocks(path)]


def blocks_in(text: str, name: str) -> Iterator[Block]:
    block, found = Block([], [], [], []), False
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0].strip(" \t\n")
        if len(block.rows) + len(block.comments) > MAX_SENTENCE_LINES:
            raise _malformed(name, number, f"a sentence has over {MAX_SENTENCE_LINES:,} lines; split it")
        if line.startswith("#"):
            block.comments.append(line)
        elif line:
            _add_row(block, match[0].lstrip().rstrip(" \n"), name, number)
        elif block.rows and not block.word_rows:
            raise _malformed(name, number - 1, "its sentence has no words; number them from 1")
        elif block.word_rows:
            yield block
            block, found = Block([], [], [], []), True
    if block.word_rows:
        yield block
    elif not found:
        raise InputError(f"{name} has no sentences: give a CoNLL-U file.")


def block_of(words: Sequence[str]) -> Block:
    rows = [[str(number), word, *"_" * 8] for number, word in enumerate(words, 1)]
    return Block([], rows, rows, [])


def written(block: Block, tree: Tree) -> str:
    """The block with the tree's tags, heads and labels in place of its own, and the empty line that ends it."""
    lines, parsed = list(block.comments), zip(tree.pos, tree.tags, tree.heads, tree.labels, strict=True)
    for row in block.rows:
        pos, tag, head, label = next(parsed) if row[ID].isdigit() else ("_", "_", "_", "_")
        lines.append(f"{row[ID]}\t{row[FORM]}\t{row[LEMMA]}\t{pos}\t{tag}\t_\t{head}\t{label}\t_\t{row[MISC]}")
    return "\n".join(lines) + "\n\n"


def _add_row(block: Block, line: str, name: str, number: int) -> None:
    row = line.split("\t" if "\t" in line.rstrip() else None, 10)  # an editor may have turned the tabs into spaces
    if len(row) > 10 and not row[10].strip():
        del row[10]
    if len(row) != 10:
        count = "more than 10 columns" if len(row) > 10 else f"{len(row)} of the 10 columns"
        raise _malformed(name, number, f"it has {count}; put a tab between columns, and _ in any that is empty")
    row = [cell.strip(" ") or "_" for cell in row]
    block.rows.append(row)
    if _NOT_A_WORD.fullmatch(row[ID]):
        return
    if row[ID] != str(len(block.word_rows) + 1):
        remedy = "put an empty line between sentences" if row[ID] == "1" else "number a sentence's words from 1"
        raise _malformed(name, number, f"the ID is {row[ID]!r:.30} where {len(block.word_rows) + 1} is due; {remedy}")
    block.word_rows.append(row)
    block.word_lines.append(number)


def _tree(block: Block, name: str) -> Tree:
    words, _, pos, tags, _, cells, labels = list(zip(*block.word_rows, strict=True))[FORM:DEPS]
    for cell, number in zip(cells, block.word_lines, strict=True):
        if not _NUMBER.fullmatch(cell) or int(cell) > len(words):
            raise _malformed(name, number, f"the head is {cell!r:.30}; give a number from 0 to {len(words)}")
    heads = tuple(map(int, cells))
    if word := word_in_cycle(heads):
        raise _malformed(name, block.word_lines[word - 1], "the word is its own ancestor; mend the heads")
    return Tree(words, pos, tags, heads, labels)


def _malformed(name: str, number: int, problem: str) -> InputError:
    return InputError(f"Line {number} of {name} is not CoNLL-U: {problem}.")
