"""Opens the archive, within the limits on unpacked size and nesting, and follows the links between its parts."""

import io
import posixpath
import zipfile
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from indexing.readers.limits import MAX_UNPACKED_BYTES, check_depth, too_deep, too_large
from relations import InputError

Element: TypeAlias = etree._Element

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds an encrypted package, or a document in the formats before 2007


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between the strict and the transitional standard."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str | None:
    """The value of an attribute that has a namespace."""
    found = () if element is None else element.items()
    return next((value for key, value in found if key.endswith(f"}}{name}")), None)


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_COMPOUND_FILE):
            raise InputError("it needs a password, or is in an old Office format; save a new copy without a password")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {info.filename.lower(): info for info in self._archive.infolist()}
        self._unpacked = 0
        # zipfile stops at a part's declared size, so an archive cannot understate it.
        if (
            sum(info.file_size for name, info in self._parts.items() if name.endswith((".xml", ".rels")))
            > MAX_UNPACKED_BYTES
        ):
            raise too_large()
        self.main = self.linked("", "officeDocument")[0]

    def read(self, part: str) -> bytes:
        info = self._parts[part.lower()]
        self._unpacked += info.file_size  # one part may be linked many times, and under any name
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise too_large()
        with self._archive.open(info) as stream:
            return stream.read(info.file_size)

    def xml(self, part: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        try:
            root = etree.fromstring(self.read(part), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise too_deep() from error
            raise
        check_depth(root)
        # Newer content comes with a fallback for older programs, which says the same again.
        etree.strip_elements(root, "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
        return root

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and name of each part that `part` refers to, by the link's id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self.xml(listing) if listing.lower() in self._parts else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
            if target.lower() in self._parts:
                links[link.get("Id")] = link.get("Type", "").rpartition("/")[2], target
        return links

    def linked(self, part: str, *kinds: str) -> list[str]:
        return [target for kind, target in self.links(part).values() if kind in kinds]

    def title(self) -> str:
        return "".join(self.xml(part).findtext("{*}title") or "" for part in self.linked("", "core-properties")).strip()
