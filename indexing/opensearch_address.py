"""An OpenSearch index's URL, and how to reach it. This needs no optional package."""

import base64
import hashlib
import ipaddress
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from relations import InputError

USERNAME, PASSWORD = "OPENSEARCH_USERNAME", "OPENSEARCH_PASSWORD"
TIMEOUT_SECONDS = 60

_URL = re.compile(r"\s*(https?:/|[a-z][\w+.-]+://|([^/]*@)?[\w.-]{2,}:\d{2,5}(/|$))", re.IGNORECASE)
_INDEX_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,254}")
_EXAMPLE = "https://search.example.org:9200/handbook"


def is_url(index: object) -> bool:
    """Also true of a URL with a slip in it, which should get a message and not become a folder."""
    return isinstance(index, str) and _URL.match(index) is not None


@dataclass(frozen=True, slots=True)
class Address:
    secure: bool
    host: str
    port: int
    prefix: str  # of the server's paths, behind a proxy
    index: str

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'https' if self.secure else 'http'}://{host}:{self.port}{self.prefix}/{self.index}"

    @property
    def folder(self) -> Path:
        """Where this machine keeps files that belong to the index, such as the chat page's uploads."""
        name = f"{self.index[:100]}-{hashlib.sha256(str(self).encode()).hexdigest()[:12]}"
        return Path(platformdirs.user_data_dir("relqa"), name).resolve()

    def client_options(self) -> dict[str, Any]:
        """What both opensearch-py and opensearch-haystack take."""
        return {
            "hosts": [{"host": self.host, "port": self.port, "url_prefix": self.prefix}],
            "use_ssl": self.secure,
            "verify_certs": True,
            "http_auth": None,  # it takes Latin-1 only
            "headers": self._authorization(),
            "timeout": TIMEOUT_SECONDS,
            "pool_maxsize": 16,
        }

    def _authorization(self) -> dict[str, str]:
        username, password = os.environ.get(USERNAME, ""), os.environ.get(PASSWORD, "")
        if not (username or password):
            return {}
        if not (username and password):
            raise InputError(f"Only one of {USERNAME} and {PASSWORD} is set: set both, or neither.")
        if not (self.secure or _is_loopback(self.host)):
            raise InputError(f"{self} would get the password unencrypted: use https://, or unset {PASSWORD}.")
        return {"authorization": "Basic " + base64.b64encode(os.fsencode(f"{username}:{password}")).decode()}


def parse_address(url: str) -> Address:
    """No message repeats a URL that is refused, since it may hold a secret."""
    if "@" in url:
        raise InputError(f"The index's URL holds credentials: take them out, and set {USERNAME} and {PASSWORD}.")
    malformed = InputError(f"The index is neither a folder nor an OpenSearch URL: write it like {_EXAMPLE}.")
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise malformed from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise malformed
    prefix, _, index = parts.path.rstrip("/").rpartition("/")
    if index and not _INDEX_NAME.fullmatch(index):
        raise InputError(
            "OpenSearch cannot take the index's name, which ends its URL: "
            "begin it with a letter or digit, and use only lower case, digits, '-', '_' and '.'."
        )
    secure = parts.scheme == "https"
    return Address(secure, parts.hostname, port or (443 if secure else 80), prefix, index or "relqa")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
