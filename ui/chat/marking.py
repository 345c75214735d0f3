"""Draws a PDF's page with some of its words marked. It runs in a process of its own, so it imports little."""

import io
import unicodedata
from contextlib import closing
from pathlib import Path
from typing import Any

_LONG_SIDE = 1300  # pixels
_CONTEXTS = ((40, 40), (40, 0), (0, 40), (12, 12), (12, 0), (0, 12), (0, 0))  # characters before and after the words
_FILL, _EDGE = (255, 210, 0, 90), (214, 130, 0, 255)


def draw(source: str, number: int, before: str, words: str, after: str) -> tuple[bytes, float] | None:
    """A JPEG, and how far down it the mark is, from 0 to 1. None if the words are not on that page."""
    import pypdfium2 as pdfium
    from PIL import ImageDraw

    with closing(pdfium.PdfDocument(Path(source))) as pdf:
        page = pdf[number - 1]
        text = page.get_textpage()
        codes = (pdfium.raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
        if not (span := locate("".join(chr(min(code, 0x10FFFF)) for code in codes), before, words, after)):
            return None
        with closing(page.render(scale=_LONG_SIDE / max(page.get_size()))) as bitmap:
            image, convert = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page)
            boxes = [_box(convert, text.get_rect(n)) for n in range(text.count_rects(span[0], span[1] - span[0]))]
    for box in boxes:
        ImageDraw.Draw(image, "RGBA").rectangle(box, fill=_FILL, outline=_EDGE, width=2)
    image.save(data := io.BytesIO(), "JPEG", quality=80)
    depth = (boxes[0][1] + boxes[0][3]) / 2 / image.height if boxes else 0
    return data.getvalue(), min(max(depth, 0), 1)


def locate(page: str, before: str, words: str, after: str) -> tuple[int, int] | None:
    """The span of the words in the page's text. Their surroundings tell them from the same words elsewhere."""
    signs = [_folded(sign) for sign in page]
    text, owners = "".join(signs), [index for index, letters in enumerate(signs) for _ in letters]
    before, words, after = map(_folded, (before, words, after))
    for left, right in _CONTEXTS:
        lead = before[-left:] if left else ""
        sought = lead + words + after[:right]
        if words and sought in text and (sought != words or text.count(words) == 1):
            first = text.index(sought) + len(lead)
            return owners[first], owners[first + len(words) - 1] + 1
    return None


def _folded(text: str) -> str:
    """Without what reading a PDF changes: spaces, hyphens, quotes, ligatures and accents."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(sign for sign in plain if sign.isalnum() or sign == "%" or unicodedata.category(sign) == "Sc")


def _box(convert: Any, rectangle: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
    """In pixels, whichever way the page is turned."""
    xs, ys = zip(convert.to_bitmap(*rectangle[:2]), convert.to_bitmap(*rectangle[2:]), strict=True)
    return min(xs) - 4, min(ys) - 4, max(xs) + 4, max(ys) + 4
