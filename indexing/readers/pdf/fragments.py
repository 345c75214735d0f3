"""The pieces of text on a page, each with its place. Distances are in points, with y growing downwards."""

import ctypes
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2 as pdfium
from pypdfium2 import raw

from indexing.readers.lines import BULLETS

WORD_GAP = 0.9  # in ems: words further apart may be in different columns or cells
SAME_LINE = 0.45  # in ems, between baselines
_MARKER_GAP = 4.0
_WIDE_SPACE = 0.45

_LINE_END_HYPHEN = "\x02"  # PDFium's mark for one, after which it gives no line end
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?|{_LINE_END_HYPHEN}")
_MARKER = re.compile(rf"[{BULLETS}o*–-]|\d{{1,2}}[.)]|\(?[a-z]\)|\(\w{{1,3}}\)")
_CLAUSE_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?")
_ENDS_IN_DIGITS = re.compile(r"(.*\D)(\d{1,3})")
_BOLD = re.compile(rb"bold|black|demi|cmbx", re.IGNORECASE)


@dataclass(slots=True)
class Fragment:
    """Words that stand close together on one line."""

    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    bold: bool = False
    order: int = 0  # in which the file draws it
    joints: tuple[tuple[int, float, float], ...] = ()  # the character, left and right of each wide space


Row = list[Fragment]  # that share a baseline, from left to right


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    top: float
    height: float
    rows: list[Row]
    turned: tuple[Fragment, ...] = ()  # text at another angle than most: stamps, watermarks, labels of axes


def read_page(source: pdfium.PdfPage, number: int) -> Page:
    by_angle: dict[int, list[Fragment]] = {}
    with closing(source.get_textpage()) as text:
        for angle, word in _words(text.raw):
            _append(by_angle.setdefault(angle, []), word)
    angle = max(by_angle, key=lambda angle: sum(len(fragment.text) for fragment in by_angle[angle]), default=0)
    left, bottom, right, top = source.get_bbox()
    heights = [_upright(x, y, angle)[1] for x in (left, right) for y in (bottom, top)]
    rows = as_rows(by_angle.pop(angle, []))
    turned = tuple(fragment for fragments in by_angle.values() for fragment in fragments)
    return Page(number, min(heights), max(heights) - min(heights), rows, turned)


def as_rows(fragments: Iterable[Fragment]) -> list[Row]:
    rows: list[Row] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment.y):
        if rows and fragment.y - rows[-1][0].y < SAME_LINE * max(fragment.size, rows[-1][0].size):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [_without_overprint(sorted(row, key=lambda fragment: fragment.left)) for row in rows]


def _without_overprint(row: Row) -> Row:
    """Some programs make text bold, or give it a shadow, by drawing it twice."""
    return [f for n, f in enumerate(row) if not (n and f.text == row[n - 1].text and f.left - row[n - 1].left < 2)]


def _append(fragments: list[Fragment], word: Fragment) -> None:
    last = fragments[-1] if fragments else None
    if last and abs(word.y - last.y) < SAME_LINE * (size := max(word.size, last.size)):
        opens_line = len(fragments) < 2 or abs(fragments[-2].y - last.y) > SAME_LINE * size
        is_clause = opens_line and word.text[0].isupper() and _CLAUSE_NUMBER.fullmatch(last.text)
        is_marker = is_clause or (_MARKER.fullmatch(last.text) and word.text[0].isalpha())
        if -0.5 < (word.left - last.right) / size < (_MARKER_GAP if is_marker else WORD_GAP):
            if word.text.isdigit() and word.size < 0.8 * size and last.y - word.y > 0.2 * size:  # a footnote's mark
                last.right = word.right
                return
            if is_marker or word.size > last.size:
                last.y, last.size = word.y, word.size
            if word.left - last.right > _WIDE_SPACE * size:
                last.joints += ((len(last.text), last.right, word.left),)
            space = (
                "" if word.text[0] in ".,;:)" and word.left - last.right < 0.1 * size else " "
            )  # after a raised mark
            last.text = f"{'•' if last.text == 'o' else last.text}{space}{word.text}"
            last.right, last.bold = word.right, word.bold and (last.bold or bool(is_marker))
            return
    word.order = len(fragments)
    fragments.append(word)


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _words(page: raw.FPDF_TEXTPAGE) -> Iterator[tuple[int, Fragment]]:
    """Each word with the angle at which it runs. Only its first and last characters are measured, for speed."""
    codes = (raw.FPDFText_GetUnicode(page, index) for index in range(raw.FPDFText_CountChars(page)))
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\u200b" for code in codes)
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    font = ctypes.create_string_buffer(256)

    def origin(index: int, angle: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        return _upright(x.value, y.value, angle)

    for match in _WORD.finditer(text):
        first, last, word = match.start(), match.end() - 1, match[0].replace(_LINE_END_HYPHEN, "-")
        raw.FPDFText_GetMatrix(page, first, matrix)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        size = max(abs(raw.FPDFText_GetFontSize(page, first)) * math.hypot(matrix.c, matrix.d), 1.0)
        left, baseline = origin(first, angle)
        raw.FPDFText_GetLooseCharBox(page, last, box)
        right = max(_upright(box.left, box.top, angle)[0], _upright(box.right, box.bottom, angle)[0])
        if (noted := _ENDS_IN_DIGITS.fullmatch(word)) and 0.2 < (baseline - origin(last, angle)[1]) / size < 0.7:
            word = word if noted[1][-1].isalpha() and len(noted[1]) < 3 else noted[1]  # "m2" is no footnote's mark
        bold = 0 < raw.FPDFText_GetFontInfo(page, first, font, len(font), None) <= len(font) and _BOLD.search(
            font.value
        )
        if not word.isascii():
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield angle, Fragment(word, min(left, right), max(left, right), baseline, size, bool(bold))
