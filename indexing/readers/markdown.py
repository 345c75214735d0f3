"""Markdown: the text without its markup, under its headings."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from indexing.readers.lines import unwrap
from indexing.records import Block, Document
from relations.decoding import decode

_FRONT_MATTER = re.compile(r"\s*---\n(\w+:.*?)\n---\n", re.DOTALL)
_TITLE = re.compile(r"^title:\s*(.+)$", re.MULTILINE | re.IGNORECASE)


def read(data: bytes) -> Document:
    text, title, blocks = decode(data), "", []
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = next(iter(_TITLE.findall(front[1])), "").strip("\"' ")
        blocks.append(Block(_TITLE.sub("", front[1]).strip()))
    for node in SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(text)).children:
        blocks.append(Block(_text(node), level=int(node.tag[1]) if node.type == "heading" else 0))
    return Document(blocks, title or next((block.text for block in blocks if block.level == 1), ""))


def _text(node: SyntaxTreeNode) -> str:
    if node.type == "inline":
        parts = ("\n" if n.type.endswith("break") else n.content for n in node.walk() if _is_text(n))
        return unwrap("".join(parts).split("\n"))
    if node.type == "table":
        header, *rows = ([_text(cell) for cell in row.children] for part in node.children for row in part.children)
        return "\n".join("; ".join(f"{n}: {cell}" for n, cell in zip(header, row, strict=True)) for row in rows)
    return "\n".join(map(_text, node.children)) if node.children else node.content.strip()


def _is_text(node: SyntaxTreeNode) -> bool:
    return node.type in ("text", "code_inline", "softbreak", "hardbreak")
