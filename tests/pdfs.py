"""Writes small PDFs for the tests."""

PICTURE = "q 600 0 0 780 6 6 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def _drawn(x, y, text, size=11, bold=False):
    return f"BT /F{1 + bold} {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"


def column(lines, x=72, top=700, pitch=14, size=11):
    return [(x, top - pitch * n, line, size) for n, line in enumerate(lines)]


def grid(rows, xs, top=700, pitch=18):
    """A table's cells, drawn row by row, with the first row in bold."""
    return [
        (x, top - pitch * n, cell, 10, n == 0)
        for n, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=True)
        if cell
    ]


def pdf_bytes(*pages, turned=False, typed=None):
    """Each page is PICTURE, or a list of lines, set one under another, or of (x, y, text, size = 11, bold = False).

    `turned` draws the pages on their sides. `typed` is the (x, y, text) of a filled form field on the first page.
    """
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
    fonts = "<< /Font << /F1 3 0 R /F2 4 0 R >> >>"
    form = f"/AcroForm << /Fields [5 0 R] /DR {fonts} >>" if typed else ""
    objects = [f"<< /Type /Catalog /Pages 2 0 R {form} >>", "", font.format("Helvetica"), font.format("Helvetica-Bold")]
    if typed:
        x, y, text = typed
        objects.append(
            f"<< /Type /Annot /Subtype /Widget /FT /Tx /T (a) /V ({text}) /F 4 /DA (/F1 11 Tf 0 g) "
            f"/Rect [{x} {y - 4} {x + 150} {y + 12}] >>"
        )
    kids = []
    for lines in pages:
        stream = lines
        if lines != PICTURE:
            placed = [(72, 700 - 14 * n, line) if isinstance(line, str) else line for n, line in enumerate(lines)]
            stream = "0 1 -1 0 792 0 cm\n" * turned + "\n".join(_drawn(*line) for line in placed)
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {'792 612' if turned else '612 792'}] "
            f"/Contents {len(objects)} 0 R /Resources {fonts} {'/Annots [5 0 R]' if typed and not kids else ''} >>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Kids [{' '.join(kids)}] /Count {len(kids)} >>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
