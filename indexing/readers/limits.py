"""How much one file may unpack to, and how deeply it may nest."""

from lxml import etree

from relations import InputError

MAX_UNPACKED_BYTES = 250_000_000  # of XML in a Word, Excel or PowerPoint file; pictures are never unpacked
MAX_CELLS = 5_000_000  # in one table or workbook, with merged cells counted in full
MAX_DEPTH = 200


def too_large() -> InputError:
    return InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB; split it into smaller files")


def too_deep() -> InputError:
    return InputError(f"its content is nested more than {MAX_DEPTH} levels deep; save a simpler copy")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(f"its tables have more than {MAX_CELLS:,} cells; split it into smaller files")


def check_depth(root: etree._Element) -> None:
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise too_deep()
