"""PowerPoint: each slide under its title, then its notes. A slide's number is its page."""

from collections.abc import Iterator
from dataclasses import replace

from indexing.readers.grids import Cell, grid_blocks, span
from indexing.readers.lines import line_block
from indexing.readers.office.package import Element, Package, attribute, name_of
from indexing.readers.structure import SECTION_BREAK, Item
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block, Document

_TITLES = ("title", "ctrTitle")
_RUNNING = ("sldNum", "ftr", "hdr", "dt", "sldImg")
_TRUE = ("1", "true")


def read(data: bytes) -> Document:
    package = Package(data)
    links = package.links(package.main)
    blocks: list[Block] = []
    for number, entry in enumerate(package.xml(package.main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        _, part = links[attribute(entry, "id") or ""]
        slide = package.xml(part)
        if slide.get("show") not in ("0", "false"):
            blocks += [SECTION_BREAK, *(replace(block, pages=((0, number),)) for block in _slide(package, part, slide))]
    return Document(blocks, package.title())


def _slide(package: Package, part: str, slide: Element) -> Iterator[Block]:
    shapes = [shape for shape in slide.iter("{*}sp", "{*}tbl") if _role(shape) not in _RUNNING]
    if title := " ".join(_text(p) for shape in shapes if _role(shape) in _TITLES for p in shape.iter("{*}p")).strip():
        yield Block(title, level=1)
    for shape in shapes:
        if name_of(shape) == "tbl":
            yield from _table(shape)
        elif _role(shape) not in _TITLES:
            yield from _paragraphs(shape, bulleted=_role(shape) in ("body", "obj"))
    for chart in package.linked(part, "chart"):
        yield from _chart(package.xml(chart))
    for diagram in package.linked(part, "diagramData"):
        yield from _paragraphs(package.xml(diagram), bulleted=True)
    for notes in package.linked(part, "notesSlide"):
        for shape in package.xml(notes).iter("{*}sp"):
            if _role(shape) not in _RUNNING:
                yield from _paragraphs(shape, bulleted=False)


def _role(shape: Element) -> str | None:
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get("type", "obj")


def _text(paragraph: Element) -> str:
    parts = (" " if name_of(element) == "br" else element.text or "" for element in paragraph.iter("{*}t", "{*}br"))
    return " ".join("".join(parts).split())


def _paragraphs(shape: Element, *, bulleted: bool) -> Iterator[Block]:
    paragraphs = [(paragraph, text) for paragraph in shape.iter("{*}p") if (text := _text(paragraph))]
    count = 0
    for paragraph, text in paragraphs:
        settings = {name_of(setting) for setting in paragraph.iterfind("{*}pPr/*")}
        if "buAutoNum" in settings:
            count += 1
            yield Item(f"{count}. {text}")
        elif "buChar" in settings or (bulleted and len(paragraphs) > 1 and "buNone" not in settings):
            yield Block(text) if text.endswith(":") else Item(f"- {text}")
        else:
            yield line_block(text)


def _table(table: Element) -> list[Block]:
    headed = table.find("{*}tblPr") is not None and table.find("{*}tblPr").get("firstRow") in _TRUE
    rows = [
        [
            Cell(
                [Block(text) for paragraph in cell.iter("{*}p") if (text := _text(paragraph))],
                span(cell.get("gridSpan")),
                span(cell.get("rowSpan")),
                header=headed and not number,
            )
            for cell in row.iterchildren("{*}tc")
            if cell.get("hMerge") not in _TRUE and cell.get("vMerge") not in _TRUE
        ]
        for number, row in enumerate(table.iterchildren("{*}tr"))
    ]
    return grid_blocks(rows)


def _chart(chart: Element) -> Iterator[Block]:
    """The chart's title, and the figures that it draws as a table."""

    def points(series: Element, name: str) -> dict[str, str]:
        return {point.get("idx"): point.findtext("{*}v", "") for point in series.iterfind(f"{{*}}{name}//{{*}}pt")}

    yield from (Block(_text(title)) for title in chart.iterfind("{*}chart/{*}title"))
    if every := [series for series in chart.iter("{*}ser") if points(series, "cat")]:
        names = [series.findtext("{*}tx//{*}v", "") or "Figure" for series in every]
        values = [points(series, "val") for series in every]
        rows = [Cells([name, *(column.get(n, "") for column in values)]) for n, name in points(every[0], "cat").items()]
        yield from table_blocks([Cells(["", *names], header=True), *rows])
