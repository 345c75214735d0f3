"""Markdown: the text without its markup, under its headings."""

import re

from markdown_it import MarkdownIt

from indexing.readers.limits import MAX_DEPTH
from indexing.readers.lines import line_block
from indexing.readers.markup import blocks_of, parse
from indexing.records import Document
from relations.decoding import decode

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n\s*([\w-]+ *[:=].*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
_SETTING = re.compile(r"""^([\w-]+) *[:=] *["']?(.*?)["']? *$""")


def read(data: bytes) -> Document:
    text, title, blocks = decode(data), "", []
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for line in front[2].splitlines():
            setting = _SETTING.match(line)
            if setting and setting[1].lower() == "title":
                title = setting[2]
            else:
                blocks.append(
                    line_block(f"{setting[1].capitalize()}: {setting[2]}".strip() if setting else line.strip())
                )
    # The parser drops what lies deeper than its limit, so that is set just past the one at which we refuse the file.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_DEPTH + 1}).enable(["table", "strikethrough"])
    blocks += blocks_of(parse(parser.render(text)))
    return Document(blocks, title or next((block.text for block in blocks if block.level == 1), ""))
