"""Turns HTML elements into blocks."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from indexing.readers.grids import Cell, grid_blocks, span
from indexing.readers.limits import check_depth, too_deep
from indexing.readers.lines import paragraph_blocks
from indexing.readers.rows import field
from indexing.readers.structure import Field, Item, Row
from indexing.readers.tables import MAX_LABEL_CHARS
from indexing.records import Block

Element: TypeAlias = etree._Element

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_NO_TEXT = frozenset(
    "head title script style noscript template svg canvas iframe object audio video rt datalist".split()
)
_CONTAINERS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dt fieldset figcaption figure footer "
    "form header hgroup hr legend li main nav p section summary td th tr".split()
)
_UNFILLED_INPUTS = frozenset("hidden password submit button reset image file search".split())
_CITATION = re.compile(r"\[[\w ]{1,20}\]")
_LINE_END = "\x00"  # of a <br>: decoding leaves none in the text


def parse(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode() + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep()
    check_depth(root)
    return root


def blocks_of(element: Element) -> list[Block]:
    flow = _Flow()
    flow.add_children(element)
    return flow.finish()


def text_of(element: Element) -> str:
    return " ".join(" ".join(block.text for block in blocks_of(element)).split())


class _Flow:
    """Collects text until an element ends the paragraph."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._pieces: list[str] = []

    def finish(self) -> list[Block]:
        lines = [" ".join(line.split()) for line in "".join(self._pieces).split(_LINE_END)]
        if any(lines):
            self._blocks += paragraph_blocks([line for line in lines if line])
        self._pieces = []
        return self._blocks

    def add_children(self, element: Element) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            if child.tag in _CONTAINERS:
                self.finish()
                self.add_children(child)
                self.finish()
            elif child.tag in _STRUCTURES:
                self.finish().extend(_STRUCTURES[child.tag](child))
            elif child.tag in _REPLACED:
                self._pieces.append(_REPLACED[child.tag](child))
            elif child.tag not in _NO_TEXT:
                self.add_children(child)
            self._pieces.append(child.tail or "")


def _heading(element: Element) -> list[Block]:
    text = " ".join("".join(element.itertext()).split()) if len(element) == 0 else text_of(element)
    return [Block(text, _HEADINGS[element.tag])] if (text := text.strip("¶#🔗\u200b ")) else []


def _preformatted(element: Element) -> list[Block]:
    for line_end in element.iter("br"):
        line_end.tail = "\n" + (line_end.tail or "")
    return [Block("".join(element.itertext()).strip())]


def _list(element: Element) -> Iterator[Block]:
    number = span(element.get("start")) - 1
    for child in element:
        if child.tag in ("ul", "ol"):
            yield from _list(child)
        elif child.tag not in _NO_TEXT and (blocks := blocks_of(child)):
            number += 1
            if any(block.level or isinstance(block, Row) for block in blocks):  # a card or a section, not an item
                yield from blocks
                continue
            own = next((n for n, block in enumerate(blocks) if n and isinstance(block, Item)), len(blocks))
            text = " ".join(block.text for block in blocks[:own]).replace("\n", " ").removeprefix("- ")
            yield Item(f"{number}. {text}" if element.tag == "ol" else f"- {text}")
            yield from blocks[own:]


def _definitions(element: Element) -> Iterator[Block]:
    label, answered = "", True
    for child in element.xpath("* | div/dt | div/dd"):
        if child.tag == "dt":
            if not answered:
                yield Block(label)
            label, answered = text_of(child), False
        elif child.tag != "div" or child.find("dt") is None:
            blocks = blocks_of(child)
            if len(blocks) == 1 and 0 < len(label) <= MAX_LABEL_CHARS and not label.endswith("?"):
                yield field(label, blocks[0].text)
            else:
                yield from [Block(label)] * (not answered) + blocks
            answered = True
    if not answered:
        yield Block(label)


def _table(element: Element) -> list[Block]:
    rows = []
    for row in element.xpath("tr | *[not(self::tr or self::table)]/tr | thead[th or td]"):
        in_head = "thead" in (row.tag, row.getparent().tag)
        rows.append(
            [
                Cell(
                    _cell_blocks(cell),
                    span(cell.get("colspan")),
                    span(cell.get("rowspan")),
                    in_head or _is_header(cell),
                )
                for cell in row.iterchildren("td", "th")
            ]
        )
    if not any(rows):
        return blocks_of(element)
    return [*(Block(text_of(caption)) for caption in element.iterchildren("caption")), *grid_blocks(rows)]


def _cell_blocks(cell: Element) -> list[Block]:
    blocks = blocks_of(cell)
    typed = len(blocks) == 1 and isinstance(blocks[0], Field | Item) and not len(cell)
    return [Block(" ".join(cell.text.split()))] if typed else blocks


def _is_header(cell: Element) -> bool:
    bold = len(cell) == 1 and cell[0].tag in ("b", "strong") and not f"{cell.text or ''}{cell[0].tail or ''}".strip()
    return cell.tag == "th" or bold


def _input(element: Element) -> str:
    kind = element.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return " ☐ " if element.get("checked") is None else " ☒ "
    return "" if kind in _UNFILLED_INPUTS else f" {element.get('value', '')} "


def _superscript(element: Element) -> str:
    """Nothing for the mark of a note. A power is marked, so that 10<sup>6</sup> does not become 106."""
    text = "".join(element.itertext()).strip()
    if _CITATION.fullmatch(text) or (len(text) < 4 and element.xpath("a | parent::a")):
        return ""
    return text.translate(str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")) if text.lstrip("-−").isdigit() else text


_STRUCTURES = {
    **dict.fromkeys(_HEADINGS, _heading),
    **{"pre": _preformatted, "ul": _list, "ol": _list, "dl": _definitions, "table": _table},
}
_REPLACED = {
    "br": lambda _: _LINE_END,
    "input": _input,
    "select": lambda element: f" {', '.join(element.xpath('.//option[@selected]/text()'))} ",
    "sup": _superscript,
    "img": lambda element: f" {element.get('alt', '')} " if element.getparent().tag == "td" else "",  # a tick
    **dict.fromkeys(("del", "s", "strike"), lambda _: ""),
}
