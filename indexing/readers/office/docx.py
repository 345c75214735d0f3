"""Word: the text as it stands with every tracked change accepted."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from indexing.readers.grids import Cell, grid_blocks, span
from indexing.readers.lines import paragraph_blocks
from indexing.readers.office.docx_styles import Styles, is_on
from indexing.readers.office.package import Element, Package, attribute, name_of
from indexing.readers.structure import Item
from indexing.readers.text import typed_table
from indexing.records import Block, Document

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = frozenset("del moveFrom pPr rPr sdtPr rt".split())
_BOLD_HEADING_LEVEL = 11  # below every styled heading
_MAX_BOLD_HEADING_CHARS = 80


def read(data: bytes) -> Document:
    package = Package(data)
    body = _Body(package)
    margins = (package.xml(part) for part in package.linked(package.main, "header", "footer"))
    letterhead = (block for root in margins for p in root if not _has_page_number(p) for block in body.blocks([p]))
    blocks = [*dict.fromkeys(letterhead), *body.blocks(package.xml(package.main).find("{*}body"), top=True)]
    return Document(blocks, next((block.text for block in blocks if block.level == 1), "") or package.title())


def _has_page_number(element: Element) -> bool:
    return bool(element.xpath(".//*[local-name()='instrText'][contains(., 'PAGE')] | .//@*[contains(., 'PAGE')]"))


def _shown(elements: Iterable[Element], *names: str) -> Iterator[Element]:
    """The outermost elements with these names, looking inside content controls, links and insertions."""
    for element in elements:
        name = name_of(element)
        if name in names:
            yield element
        elif name not in _NOT_SHOWN and not _is_hidden(element, name):
            yield from _shown(element, *names)


def _is_hidden(element: Element, name: str) -> bool:
    """Hidden text, or the prompt of a content control that nobody filled in."""
    path = {"r": "{*}rPr/{*}vanish", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(name)
    return path is not None and is_on(element.find(path))


def _is_bold(element: Element) -> bool:
    runs = [run for run in _shown(element, "r") if (run.findtext("{*}t") or "").strip()]
    return bool(runs) and all(is_on(run.find("{*}rPr/{*}b")) for run in runs)


class _Body:
    def __init__(self, package: Package) -> None:
        self._styles = Styles(package)
        self._notes = {
            (f"{name_of(note)}Reference", attribute(note, "id")): note
            for part in package.linked(package.main, "footnotes", "endnotes")
            for note in package.xml(part)
        }
        self._asides: list[Element] = []  # notes and text boxes, which wait for the end of a list or table

    def blocks(self, elements: Iterable[Element], *, top: bool = False) -> list[Block]:
        blocks: list[Block] = []
        carried = ""
        for element in _shown(elements, "p", "tbl"):
            if name_of(element) == "tbl":
                blocks += self._table(element)
            elif element.find("{*}pPr/{*}rPr/{*}del") is not None:  # its end was deleted, so it runs into the next
                carried += self._text(element)
            else:
                new = self._paragraph(element, carried + self._text(element), top)
                if top and new and new[0].level:
                    blocks += self._waiting()
                blocks += new
                carried = ""
            if top and blocks and not isinstance(blocks[-1], Item) and not blocks[-1].text.endswith(":"):
                blocks += self._waiting()
        return blocks + [Block(carried)] * bool(carried) + (self._waiting() if top else [])

    def _waiting(self) -> list[Block]:
        blocks = []
        while self._asides:
            blocks += self.blocks(self._asides.pop(0))
        return blocks

    def _text(self, paragraph: Element) -> str:
        parts = []
        for element in _shown(paragraph, "t", "txbxContent", "footnoteReference", "endnoteReference", *_CHARACTERS):
            name = name_of(element)
            if name == "txbxContent":
                self._asides.append(element)
            elif (note := self._notes.pop((name, attribute(element, "id")), None)) is not None:
                self._asides.append(note)
            else:
                parts.append(_CHARACTERS.get(name, element.text or ""))
        return "".join(parts)

    def _paragraph(self, element: Element, text: str, top: bool) -> list[Block]:
        line = " ".join(text.split())
        if not line or self._styles.is_contents_entry(element):
            return []
        if level := self._styles.level(element):
            return [Block(line, level)]
        if marker := self._styles.marker(element):
            return [Item(marker + line)]
        if (
            top
            and len(line) <= _MAX_BOLD_HEADING_CHARS
            and line[-1] not in ".,"
            and ":" not in line
            and _is_bold(element)
        ):
            return [Block(line, _BOLD_HEADING_LEVEL)]
        lines = [part.strip() for part in text.split("\n") if part.strip()]
        return typed_table(lines) or list(paragraph_blocks([" ".join(part.split()) for part in lines]))

    def _table(self, table: Element) -> list[Block]:
        rows: list[list[Cell]] = []
        above: dict[int, tuple[int, int]] = {}  # by column: the row and place of the last cell that began in it
        for row in _shown(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            column = int(attribute(row.find("{*}trPr/{*}gridBefore")) or 0)
            rows.append([Cell([], column)] if column else [])
            for cell in _shown(row, "tc"):
                columns, merge = span(attribute(cell.find("{*}tcPr/{*}gridSpan"))), cell.find("{*}tcPr/{*}vMerge")
                if merge is not None and attribute(merge) != "restart" and column in above:
                    first, place = above[column]
                    rows[first][place] = replace(rows[first][place], rows=len(rows) - first)
                else:
                    above[column] = len(rows) - 1, len(rows[-1])
                    header = is_on(row.find("{*}trPr/{*}tblHeader")) or _is_bold(cell)
                    rows[-1].append(Cell(self.blocks(cell), columns, header=header))
                column += columns
        return grid_blocks(rows)
