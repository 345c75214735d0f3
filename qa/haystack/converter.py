"""Files to Haystack documents."""

import logging
import mimetypes
import tempfile
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any

from haystack import Document, component
from haystack.components.converters.utils import normalize_metadata
from haystack.dataclasses import ByteStream

from indexing.pool import read_changed
from qa.haystack.records import as_document

log = logging.getLogger("relqa")


@component
class RelqaConverter:
    """Reads files as `relqa index` does, and gives a document for each passage. No splitter needs to follow it."""

    def __init__(self, store_full_path: bool = False) -> None:
        self.store_full_path = store_full_path

    @component.output_types(documents=list[Document])
    def run(
        self, sources: list[str | Path | ByteStream], meta: dict[str, Any] | list[dict[str, Any]] | None = None
    ) -> dict[str, list[Document]]:
        """A file that cannot be read is logged and left out, as by Haystack's own converters."""
        metas = [
            (source.meta if isinstance(source, ByteStream) else {"file_path": str(source)}) | given
            for source, given in zip(sources, normalize_metadata(meta, len(sources)), strict=True)
        ]
        documents = []
        with tempfile.TemporaryDirectory() as scratch:
            paths = [_on_disk(source, Path(scratch, str(number))) for number, source in enumerate(sources)]
            with closing(read_changed(paths, {})) as extracts:
                for (_, extract), own in zip(extracts, metas, strict=True):
                    assert extract  # nothing is known, so nothing is unchanged
                    name = str(own.get("file_path") or "")
                    if extract.problem:
                        log.warning("Skipped %r: %s.", name or "a stream", extract.problem)
                    own["file_path"] = name if self.store_full_path else PurePath(name).name
                    documents += [as_document(p, own | {"split_id": n}) for n, p in enumerate(extract.passages)]
        return {"documents": documents}


def _on_disk(source: str | Path | ByteStream, folder: Path) -> str:
    """Files are read in other processes, which bound their time and memory. A stream's name or type gives its kind."""
    if not isinstance(source, ByteStream):
        return str(Path(source).absolute())
    name = PurePath(str(source.meta.get("file_path") or source.meta.get("file_name") or "").replace("\0", ""))
    kind = (source.mime_type or "").partition(";")[0]
    suffix = name.suffix[:20] or (".md" if kind == "text/markdown" else mimetypes.guess_extension(kind)) or ".txt"
    folder.mkdir()
    path = folder / f"{name.stem[:50] or 'document'}{suffix}"
    path.write_bytes(source.data)
    return str(path)
