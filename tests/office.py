"""Writes small Word, Excel and PowerPoint files, with just the parts that a reader needs."""

import io
import zipfile
from html import escape

import openpyxl

_SCHEMAS = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:p="{_SCHEMAS}/presentationml/2006/main" '
    f'xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:mc="{_SCHEMAS}/markup-compatibility/2006" xmlns:c="{_SCHEMAS}/drawingml/2006/chart"'
)
_STYLES = (
    '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Heading"><w:name w:val="Our heading"/><w:basedOn w:val="berschrift1"/></w:style>'
    '<w:style w:styleId="Bullet"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="Number"><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr></w:style>'
)
_NUMBERING = (
    '<w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="2"><w:abstractNumId w:val="7"/></w:num>'
)


def _xml(tag, content, attributes=""):
    return f"<{tag} {_NAMESPACES} {attributes}>{content}</{tag}>"


def _links(*links):
    entries = (
        f'<Relationship Id="r{n}" Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(links)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(entries)}</Relationships>'


def zip_bytes(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def run(text):
    return f"<w:r><w:t>{escape(text)}</w:t></w:r>"


def paragraph(text, style=None):
    """`text` is plain, or the XML of runs. The styles are Heading, Bullet and Number."""
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{text if text.startswith('<') else run(text)}</w:p>"


def table(*rows):
    """Each cell is plain text, or the XML of its content."""
    cells = ("".join(f"<w:tc>{c if c.startswith('<') else paragraph(c)}</w:tc>" for c in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx_bytes(*body, footnotes=(), footer=""):
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in enumerate(footnotes, 1))
    contents = {"styles": _STYLES, "numbering": _NUMBERING, "footnotes": notes, "footer": footer}
    return zip_bytes(
        {
            "_rels/.rels": _links(("officeDocument", "word/document.xml")),
            "word/document.xml": _xml("w:document", f"<w:body>{''.join(body)}</w:body>"),
            "word/_rels/document.xml.rels": _links(*((name, f"{name}.xml") for name in contents)),
            **{f"word/{name}.xml": _xml(f"w:{name}", content) for name, content in contents.items()},
        }
    )


def _lines(texts):
    return "".join(f"<a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p>" for text in texts)


def shape(role, *lines):
    return (
        f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr><p:txBody>{_lines(lines)}</p:txBody></p:sp>'
    )


def slide_table(*rows):
    cells = ("".join(f"<a:tc><a:txBody>{_lines([cell])}</a:txBody></a:tc>" for cell in row) for row in rows)
    return f'<a:tbl><a:tblPr firstRow="1"/>{"".join(f"<a:tr>{row}</a:tr>" for row in cells)}</a:tbl>'


def pptx_bytes(*slides, hidden=(), attached=None):
    """Each slide is the XML of its shapes. `attached` gives some slide numbers the (kind, XML) of another part."""
    names = [f"slide{len(slides) - n}.xml" for n in range(len(slides))]  # as after reordering
    entries = "".join(f'<p:sldId id="{256 + n}" r:id="r{n}"/>' for n in range(len(slides)))
    parts = {
        "_rels/.rels": _links(("officeDocument", "/ppt/presentation.xml")),
        "ppt/presentation.xml": _xml("p:presentation", f"<p:sldIdLst>{entries}</p:sldIdLst>"),
        "ppt/_rels/presentation.xml.rels": _links(*(("slide", f"slides/{name}") for name in names)),
    }
    for number, (name, content) in enumerate(zip(names, slides, strict=True), 1):
        parts[f"ppt/slides/{name}"] = _xml("p:sld", content, 'show="0"' * (number in hidden))
    for number, (kind, content) in (attached or {}).items():
        parts[f"ppt/slides/_rels/{names[number - 1]}.rels"] = _links((kind, f"../other/{number}.xml"))
        parts[f"ppt/other/{number}.xml"] = _xml("p:other", content)
    return zip_bytes(parts)


def xlsx_bytes(sheets, merged=(), hidden=()):
    """`sheets` maps names to rows. A cell is a value, or (value, number format). `merged` is for the first sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for y, row in enumerate(rows, 1):
            for x, content in enumerate(row, 1):
                value, code = content if isinstance(content, tuple) else (content, "General")
                sheet.cell(y, x, value).number_format = code
    for area in merged:
        book.worksheets[0].merge_cells(area)
    book.save(stream := io.BytesIO())
    return stream.getvalue()
