"""One index on an OpenSearch server: its layout, its format version, and its errors in plain words."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, unquote

from indexing.errors import StoreError
from indexing.opensearch_address import PASSWORD, USERNAME, Address
from indexing.paths import lineage
from indexing.records import Passage
from indexing.terms import searchable_text, terms

NO_EXTRA = "An index on OpenSearch needs an optional part: run `pip install 'relqa[opensearch]'`."

try:
    from opensearchpy import OpenSearch, exceptions
except ImportError as error:
    raise StoreError(NO_EXTRA) from error

FORMAT = 1
UNFINISHED = "unfinished"  # the fingerprint of a file whose passages are being changed
Json = dict[str, Any]

# A record's `kind` is "passage", "file" or "state". Fields that are not named here are stored, but not searched.
_MAPPINGS = {
    "_meta": {"relqa_format": FORMAT},
    "dynamic": False,
    "properties": {
        "kind": {"type": "keyword"},
        "terms": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
        "within": {"type": "keyword", "doc_values": False},
        "copy": {"type": "long", "index": False},
        "source": {"type": "keyword", "index": False},
        "source_length": {"type": "integer", "index": False},
    },
}
PASSAGE_FIELDS = ["content", "source", "title", "heading", "pages", "copy"]


class Index:
    """The client's calls belong inside `translated_errors`."""

    def __init__(self, address: Address) -> None:
        self.address, self.name = address, address.index
        self.client = OpenSearch(**address.client_options())

    def exists(self) -> bool:
        """Whether there is an index, and not merely a name that is free for one. Anything else is refused."""
        about = self.client.info()
        version = about.get("version") if isinstance(about, dict) else None
        if not isinstance(version, dict) or version.get("distribution") != "opensearch":
            raise self._not_opensearch()
        if int(version["number"].split(".")[0]) < 3:  # its scores are on another scale
            raise StoreError(f"{self.address} is on OpenSearch {version['number']}: use version 3 or later.")
        found = self.client.indices.get_mapping(index=self.name, ignore_unavailable=True)
        mappings = [index["mappings"] for index in found.values()]
        if not any(mapping.get("properties") for mapping in mappings):
            return False
        if len(mappings) > 1 or not (stored := mappings[0].get("_meta", {}).get("relqa_format")):
            raise StoreError(f"{self.address} is not a relqa index: end the URL with another name.")
        if stored > FORMAT:
            raise StoreError(f"{self.address} has format {stored}, and this relqa reads up to {FORMAT}: upgrade relqa.")
        return True

    def prepare(self) -> None:
        """Create the index, or take over a blank one, as is made to choose the number of shards."""
        if self.exists():
            return
        try:
            self.client.indices.create(index=self.name, body={"mappings": _MAPPINGS})
        except exceptions.RequestError:
            if not self.client.indices.exists(index=self.name):
                raise
            self.client.indices.put_mapping(index=self.name, body=_MAPPINGS)

    def search(self, body: Json, **options: Any) -> Json:
        """Fails if a shard does, since the rest could give a wrong answer."""
        return self.client.search(index=self.name, body=body, allow_partial_search_results=False, **options)

    def get(self, *ids: str) -> dict[str, Json]:
        """Those of the records that exist, as last written."""
        records = self.client.mget(index=self.name, body={"ids": ids})["docs"]
        return {record["_id"]: record for record in map(checked, records) if record["found"]}

    def refresh(self) -> None:
        """Let searches see all that was written."""
        self.client.indices.refresh(index=self.name)

    @contextmanager
    def translated_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.OpenSearchException as error:
            raise self._translated(error) from None  # a server's reply can name the user

    def _translated(self, error: Exception) -> StoreError:
        match error:
            case exceptions.SSLError():
                problem = (
                    f"No verified TLS connection to {self.address} could be made: check that it speaks https under "
                    "that name, and for a private authority, set SSL_CERT_FILE to its certificate."
                )
            case exceptions.ConnectionTimeout():
                problem = f"OpenSearch at {self.address} did not reply in time: check its load, and try again."
            case exceptions.ConnectionError():
                problem = (
                    f"Cannot reach OpenSearch at {self.address}: "
                    "check that it is running, and that the host, the port and http or https are right."
                )
            case exceptions.AuthenticationException():
                problem = f"{self.address} refused the login: set {USERNAME} and {PASSWORD} to a valid one."
            case exceptions.TransportError(error="index_not_found_exception"):
                problem = f"The index at {self.address} has been deleted: index the documents again."
            case exceptions.TransportError(error="cluster_block_exception"):
                problem = f"OpenSearch has blocked {self.address}, as on a full disk: lift the block, and try again."
            case exceptions.AuthorizationException():
                problem = f"{self.address} does not allow this: set {USERNAME} to a user who has the right."
            case exceptions.TransportError(error=str(kind)) if re.fullmatch(r"\w+", kind):
                problem = f"OpenSearch at {self.address} failed ({kind}): check its health and log, and try again."
            case exceptions.TransportError(status_code=int(status)) if status == 429 or status >= 500:
                problem = f"OpenSearch at {self.address} is unavailable (HTTP {status}): try again later."
            case _:
                return self._not_opensearch()
        return StoreError(problem)

    def _not_opensearch(self) -> StoreError:
        return StoreError(f"What answers at {self.address} is not OpenSearch: check the host and the port.")


def checked(reply: Json) -> Json:
    """One of several replies that came together, each of which can be a failure."""
    if "error" in reply:
        raise exceptions.TransportError(reply.get("status", 500), reply["error"]["type"], reply)
    return reply


def path_key(path: str) -> str:
    """Stands for a path in ids and filters, which have limits of length and encoding."""
    return hashlib.sha256(path.rstrip(os.sep).encode(errors="surrogatepass")).hexdigest()[:32]


def to_text(source: str) -> str:
    """A path as it is stored. A name that is not UTF-8 has lone surrogates in Python, which OpenSearch refuses."""
    return re.sub("[%\ud800-\udfff]", lambda match: quote(match.group(), errors="surrogatepass"), source)


def from_text(source: str) -> str:
    return unquote(source, errors="surrogatepass")


def place_fields(source: str) -> Json:
    """What all of a file's passages share."""
    return {"source": to_text(source), "source_length": len(source), "within": [*map(path_key, lineage(source))]}


def passage_fields(passage: Passage, copy: int) -> Json:
    """All but the place and the text."""
    found = " ".join(terms(searchable_text(passage)))
    described = {"title": passage.title, "heading": passage.heading, "pages": passage.pages}
    return {"kind": "passage", "terms": found, "copy": copy, **described}


def to_passage(fields: Json) -> Passage:
    pages = tuple(map(tuple, fields["pages"]))
    return Passage(fields["content"], from_text(fields["source"]), fields["title"], fields["heading"], pages)
