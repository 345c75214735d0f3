"""Reads scanned pages with RapidOCR, which the `ocr` extra installs together with its models."""

import os
from statistics import median
from typing import Any

import numpy as np
import pypdfium2 as pdfium

from indexing.readers.pdf.fragments import Fragment, Page, as_rows
from relations.models.cache import load_once

_STAMP_CHARS = 60  # a scan may carry this much real text: a page number, or the scanner's name
_PICTURE_SHARE = 0.3
_PIXELS = 2000  # along the longer side, beyond which the engine would scale the picture down
_INK = 220  # of 255: anything darker
_BORDER = 120  # pixels
_BOX_EMS = 1.3  # the height of the engine's box around a line


def is_scan(source: pdfium.PdfPage, page: Page) -> bool:
    chars = sum(len(fragment.text) for row in page.rows for fragment in row)
    if chars > _STAMP_CHARS:
        return False
    boxes = [picture.get_bounds() for picture in source.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(boxes) and (not chars or area > _PICTURE_SHARE * source.get_width() * source.get_height())


def recognise(source: pdfium.PdfPage, number: int) -> Page:
    scale = _PIXELS / max(source.get_size())
    picture = source.render(scale=scale).to_numpy()
    # The engine overlooks a lone line on an empty page, so it is shown only the part that has ink.
    ink = picture[:, :, 1] < _INK
    rows, columns = ink.any(axis=1).nonzero()[0], ink.any(axis=0).nonzero()[0]
    if not len(rows):
        return Page(number, 0, source.get_height(), [])
    top, left = max(rows[0] - _BORDER, 0), max(columns[0] - _BORDER, 0)
    found = _engine()(picture[top : rows[-1] + _BORDER, left : columns[-1] + _BORDER].copy())
    if not found.txts:
        return Page(number, 0, source.get_height(), [])
    boxes = (found.boxes + np.array([left, top])) / scale  # (lines, corners clockwise from the top left, x and y)
    # The boxes are too rough to tell type sizes apart, but their slope shows how crooked the page lay.
    size = median(boxes[:, 3, 1] - boxes[:, 0, 1]) / _BOX_EMS
    widest = sorted(boxes, key=lambda box: box[0, 0] - box[1, 0])[:5]
    slope = median((box[1, 1] - box[0, 1]) / max(box[1, 0] - box[0, 0], 1) for box in widest)
    fragments = [
        Fragment(text.strip(), box[0, 0] + size / 4, box[1, 0] - size / 4, y - slope * x, size, order=order)
        for order, (text, box) in enumerate(zip(found.txts, boxes, strict=True))
        for x, y in [box.mean(axis=0)]
        if text.strip()
    ]
    return Page(number, 0, source.get_height(), as_rows(fragments))


@load_once
def _engine() -> Any:
    from rapidocr import RapidOCR

    threads = int(os.environ.get("RELQA_THREADS") or -1)
    return RapidOCR(params={"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": threads})
