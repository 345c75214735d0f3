"""PDF: text rebuilt from where it stands on the pages."""

import threading
from contextlib import closing

import pypdfium2 as pdfium

from indexing.readers import HAS_OCR
from indexing.readers.pdf import ocr
from indexing.readers.pdf.flow import flow_blocks
from indexing.readers.pdf.fragments import Page, read_page
from indexing.readers.pdf.layout import page_regions
from indexing.readers.pdf.margins import without_running_text
from indexing.records import Document
from relations import InputError

_lock = threading.Lock()  # PDFium is not thread-safe
_GET_OCR = "install it with `pip install 'relqa[ocr]'`"


def read(data: bytes) -> Document:
    try:
        with _lock, closing(pdfium.PdfDocument(data)) as pdf:
            pdf.init_forms()
            title = pdf.get_metadata_value("Title").strip()
            found = [_page(pdf, index) for index in range(len(pdf))]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF needs a password; save a copy without one") from error
        raise InputError("the PDF is damaged or truncated; get a whole copy") from error
    pages = without_running_text([page for page, _ in found])
    blocks = flow_blocks([region for page in pages for region in page_regions(page)])
    unread = [page.number for page, needs_ocr in found if needs_ocr]
    if unread and not blocks:
        raise InputError(f"the PDF holds only images, and needs OCR; {_GET_OCR}")
    return Document(blocks, title, _needing_ocr(unread) if unread else "")


def _page(pdf: pdfium.PdfDocument, index: int) -> tuple[Page, bool]:
    """The page, and whether it is a scan that could not be read."""
    if pdf.formenv:  # what was typed into a form is not among the page's text until it is flattened
        with closing(pdf[index]) as source:
            source.flatten()
    with closing(pdf[index]) as source:
        page = read_page(source, index + 1)
        if not ocr.is_scan(source, page):
            return page, False
        return (ocr.recognise(source, index + 1), False) if HAS_OCR else (page, True)


def _needing_ocr(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:10])) + (f" and {len(numbers) - 10} more" if len(numbers) > 10 else "")
    return f"it is indexed without {'pages' if numbers[1:] else 'page'} {listed}, where a picture needs OCR; {_GET_OCR}"
