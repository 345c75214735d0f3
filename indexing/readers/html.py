"""HTML: a page's content, without its menus, banners and scripts."""

import re

from charset_normalizer.utils import any_specified_encoding
from lxml import etree

from indexing.readers.markup import Element, blocks_of, parse
from indexing.records import Document
from relations.decoding import decode

_FURNITURE_ROLES = frozenset("navigation banner contentinfo search menu menubar dialog alertdialog".split())
_LINK_BOX = re.compile(r"(?<![a-z])(?:nav\w*|\w*menu|sidebar|breadcrumbs?|toc|share|social|related|skip|pagination)")
_NOTICE = re.compile(r"(?:cookie|consent)[-_]?(?:banner|bar|notice|popup|consent)|editsection|headerlink")
_PAGE_FOOTER = re.compile(r"(?:^|\s)(?:(?:site|page)[-_]?)?footer(?:\s|$)")
_PANEL = re.compile(r"tab|panel|accordion|collaps|answer|faq|region|until-found")  # hidden until it is clicked
_UNSEEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_LINK_SHARE = 0.6


def read(data: bytes) -> Document:
    declared = any_specified_encoding(data)
    western = not declared or declared.startswith("utf") or declared in ("ascii", "latin_1")  # as browsers take them
    root = parse(decode(data) if western else decode(data, legacy=str(declared)))
    title = " ".join(root.findtext("head/title", "").split())
    etree.strip_elements(root, "script", "style", with_tail=False)
    marked = root.xpath("(//main | //*[@role='main'])[not(ancestor::main or ancestor::*[@role='main'])]")
    parts = [part for part in marked if _length(part)] or [root]
    for part in parts:
        _remove_furniture(part, in_content=part is not root)
    blocks = [block for part in parts for block in blocks_of(part)]
    return Document(blocks, title or next((block.text for block in blocks if block.level == 1), ""))


def _remove_furniture(parent: Element, *, in_content: bool) -> None:
    for element in parent:
        if element.tag != "body" and _is_furniture(element, in_content) and not _holds_content(element):
            element.clear(keep_tail=True)
        else:
            _remove_furniture(element, in_content=in_content or element.tag in ("article", "section", "blockquote"))


def _is_furniture(element: Element, in_content: bool) -> bool:
    names = f"{element.get('id', '')} {element.get('class', '')}".lower()
    if element.tag in ("nav", "dialog") or element.get("role") in _FURNITURE_ROLES or _NOTICE.search(names):
        return True
    if element.get("hidden") is not None or _UNSEEN.search(element.get("style", "")):
        return not _PANEL.search(f"{names} {element.get('role')} {element.get('hidden')}")
    if element.tag == "button":  # unless it is the question above a folded answer
        return element.get("aria-expanded") is None and _length(element) < 20
    if not in_content and (element.tag == "footer" or _PAGE_FOOTER.search(names)):
        return True
    is_box = element.tag in ("div", "section", "ul", "ol", "p", "table") and _LINK_BOX.search(names)
    may_be_menu = element.tag in ("header", "aside", "footer") or is_box
    return bool(may_be_menu) and sum(map(_length, element.iter("a"))) > _LINK_SHARE * _length(element)


def _holds_content(element: Element) -> bool:
    """A wrapper around the whole page may have any name, and a banner may hold the page's heading."""
    return element.tag != "nav" and next(element.iter("h1", "article"), None) is not None


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
