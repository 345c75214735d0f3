"""Places for an index, of both kinds."""

import json
import secrets
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.opensearch_server import NO_SERVER, SERVER

needs_server = pytest.mark.skipif(not SERVER, reason=NO_SERVER)
KINDS = ["local", pytest.param("opensearch", marks=needs_server)]


def request(method, url, body=None):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request(method, parts.path, body and json.dumps(body), {"content-type": "application/json"})
        reply = connection.getresponse()
        return reply.status, json.load(reply)


@contextmanager
def place(kind, folder):
    """The folder, or the URL of a blank index with two shards."""
    if kind == "local":
        yield folder
        return
    url = f"{SERVER}/test-{secrets.token_hex(8)}"
    assert request("PUT", url, {"settings": {"number_of_shards": 2, "number_of_replicas": 0}})[0] == 200
    try:
        yield url
    finally:
        request("DELETE", url)
