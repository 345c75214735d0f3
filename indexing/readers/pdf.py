"""PDF: the text of each page, in the order that the file stores it."""

import threading
from contextlib import closing

import pypdfium2 as pdfium

from indexing.readers.lines import unwrap
from indexing.records import Block, Document
from relations import InputError

_lock = threading.Lock()  # PDFium is not thread-safe
_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen that it took away with the line end


def read(data: bytes) -> Document:
    try:
        with _lock, closing(pdfium.PdfDocument(data)) as pdf:
            title = pdf.get_metadata_value("Title")
            pages = [page.get_textpage().get_text_range() for page in pdf]
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF needs a password; save a copy without one") from error
        raise InputError("the PDF is damaged or truncated; get a whole copy") from error
    blocks = [
        Block(unwrap([line.strip() for line in text.replace(_LINE_END_HYPHEN, "").splitlines()]), pages=((0, number),))
        for number, text in enumerate(pages, 1)
        if text.strip()
    ]
    if not blocks:
        raise InputError("the PDF holds only images; run OCR on it first")
    return Document(blocks, title)
