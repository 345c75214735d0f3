"""What a Word paragraph is, from its own properties and its style: a heading, an item of a list, or neither."""

import re
from collections import Counter
from collections.abc import Iterator

from indexing.readers.office.package import Element, Package, attribute

_HEADING_NAME = re.compile(r"heading ?(\d)|title", re.IGNORECASE)
_BODY_LEVEL = 9
_LONGEST_CHAIN = 20  # of styles based on one another, which may loop


def is_on(element: Element | None) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off")


class Styles:
    def __init__(self, package: Package) -> None:
        roots = [package.xml(part) for part in package.linked(package.main, "styles", "numbering")]

        def by_id(tag: str, key: str) -> dict[str | None, Element]:
            return {attribute(element, key): element for root in roots for element in root.iterchildren(f"{{*}}{tag}")}

        self._styles = by_id("style", "styleId")
        schemes = by_id("abstractNum", "abstractNumId")
        self._first_numbers = {
            (number, attribute(level, "ilvl")): int(attribute(level.find("{*}start")) or 1)
            for number, element in by_id("num", "numId").items()
            for level in schemes.get(attribute(element.find("{*}abstractNumId")), ())
            if attribute(level.find("{*}numFmt")) == "decimal"
        }
        self._counts: dict[str, Counter[int]] = {}

    def level(self, paragraph: Element) -> int:
        """The level of a heading, from 1 for the document's title, or else 0."""
        for holder in self._chain(paragraph):
            if named := _HEADING_NAME.fullmatch(attribute(holder.find("{*}name")) or ""):
                return int(named[1] or 0) + 1
            if (outline := attribute(holder.find("{*}pPr/{*}outlineLvl"))) is not None:
                return int(outline) + 2 if int(outline) < _BODY_LEVEL else 0
        return 0

    def is_contents_entry(self, paragraph: Element) -> bool:
        return any(
            (attribute(style.find("{*}name")) or "").lower().startswith("toc ") for style in self._chain(paragraph)
        )

    def marker(self, paragraph: Element) -> str:
        """What opens the next item of a list, or nothing for another paragraph."""
        found = (holder.find("{*}pPr/{*}numPr") for holder in self._chain(paragraph))
        numbering = next((element for element in found if element is not None), None)
        if numbering is None or (number := attribute(numbering.find("{*}numId")) or "0") == "0":
            return ""
        depth = int(attribute(numbering.find("{*}ilvl")) or 0)
        counts = self._counts[number] = Counter({d: n for d, n in self._counts.get(number, {}).items() if d <= depth})
        counts[depth] += 1
        first = self._first_numbers.get((number, str(depth)))
        return "- " if first is None else f"{first + counts[depth] - 1}. "

    def _chain(self, paragraph: Element) -> Iterator[Element]:
        yield paragraph
        name = attribute(paragraph.find("{*}pPr/{*}pStyle"))
        for _ in range(_LONGEST_CHAIN):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = attribute(style.find("{*}basedOn"))
