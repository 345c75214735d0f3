"""The records that pass between readers, the splitter and stores."""

from dataclasses import dataclass

Pages = tuple[tuple[int, int], ...]  # (first character, page number from 1) for each page that a text touches


def page_at(pages: Pages, char: int) -> int | None:
    return next((page for start, page in reversed(pages) if start <= char), None)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, list or table row of a document, or one of its headings."""

    text: str
    level: int = 0  # from 1 for a heading
    pages: Pages = ()


@dataclass(frozen=True, slots=True)
class Document:
    blocks: list[Block]
    title: str = ""
    unread: str = ""  # names any part of the file that was left out, with the remedy


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    source: str | None = None  # the file's path
    title: str = ""
    heading: str = ""  # the headings above the text, outermost first, joined by " > "
    pages: Pages = ()

    def __reduce__(self) -> tuple[type["Passage"], tuple[object, ...]]:
        """Workers send passages by the thousand, and this is several times faster than a dataclass's own way."""
        return type(self), (self.text, self.source, self.title, self.heading, self.pages)

    @property
    def page(self) -> int | None:
        """The page on which the passage begins."""
        return page_at(self.pages, 0)

    @property
    def context(self) -> str:
        """What the text is about: its title and headings."""
        return " > ".join(dict.fromkeys(filter(None, (self.title, *self.heading.split(" > ")))))


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float
