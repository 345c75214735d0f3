"""Searches an index on OpenSearch, with the scores that a local index would give."""

import math
from collections.abc import Sequence

from indexing.opensearch_index import PASSAGE_FIELDS, Index, Json, checked, path_key, to_passage
from indexing.records import Hit
from indexing.search import RARE, idf
from indexing.store import path_order
from indexing.terms import terms

PASSAGES = {"term": {"kind": "passage"}}
COPIED = "copied"  # the id of the record that says how many passages are in a file that repeats another

_SCALE = 2.2  # BM25's factor k1 + 1, which Lucene leaves out
_ALL_SHARDS = "dfs_query_then_fetch"  # term statistics come from the whole index, and not from each shard alone
_MOST_HITS = 10_000  # OpenSearch's default limits
_MOST_CLAUSES = 1000
_MOST_WEIGHED = 40  # more terms are not a question but a list, such as a word's respellings


def search(index: Index, question: str, top_k: int, within: Sequence[str]) -> list[Hit]:
    wanted = sorted(set(terms(question)))
    weights = _weights(index, wanted) if 0 < len(wanted) <= _MOST_WEIGHED else dict.fromkeys(wanted[:_MOST_CLAUSES], 1)
    if not weights:
        return []
    clauses: list[Json] = [{"term": {"terms": {"value": term, "boost": _SCALE * w}}} for term, w in weights.items()]
    if rest := wanted[_MOST_CLAUSES:]:
        clauses.append({"terms": {"terms": rest}})
    return best(index, {"bool": {"should": clauses}}, top_k, within)


def best(index: Index, query: Json, top_k: int, within: Sequence[str]) -> list[Hit]:
    """The best passages for a query, with one of each passage's copies."""
    top_k = min(max(top_k, 0), _MOST_HITS)
    scope = [{"terms": {"within": [*map(path_key, within)]}}] if within else []
    body = {"query": {"bool": {"must": query, "filter": scope}}, "_source": PASSAGE_FIELDS, "track_total_hits": False}
    size = min(4 * top_k + 1, _MOST_HITS)
    hits = index.search(body | {"size": size}, search_type=_ALL_SHARDS)["hits"]["hits"]
    if len(found := _distinct(hits)) <= top_k and len(hits) == size:
        # Copies crowd the top. Collapsing them on the server visits every match, so it is the last resort.
        collapsed = {"size": top_k, "collapse": {"field": "copy"}, "sort": ["_score", "source_length", "source"]}
        found = _distinct(index.search(body | collapsed, search_type=_ALL_SHARDS)["hits"]["hits"])
    return found[:top_k]


def _distinct(hits: list[Json]) -> list[Hit]:
    """Equal scores go in order of path and place, and not of the shards that they happen to be on."""
    found: dict[int, Hit] = {}
    for hit in sorted(hits, key=lambda h: (-h["_score"], h["_source"]["source"], len(h["_id"]), h["_id"])):
        copy, new = hit["_source"]["copy"], Hit(to_passage(hit["_source"]), hit["_score"])
        old = found.setdefault(copy, new)
        if math.isclose(new.score, old.score, rel_tol=1e-5) and path_order(new.passage) < path_order(old.passage):
            found[copy] = new
    return list(found.values())


def _weights(index: Index, wanted: list[str]) -> dict[str, float]:
    """For each term that is in some passage, a factor that sets its idf right.

    The server's idf counts every copy of a file, and every replaced passage until its segment is merged. Either would
    make a rare word look common.
    """
    requests: list[Json] = [{}, {"query": PASSAGES, "size": 0, "track_total_hits": True}]
    requests += [{}, {"query": {"ids": {"values": [COPIED]}}}]
    sample = {"size": 1, "_source": False, "explain": True, "terminate_after": RARE + 1}
    for term in wanted:
        counting = {"query": {"term": {"terms": term}}, "aggs": {"distinct": {"cardinality": {"field": "copy"}}}}
        requests += [{"search_type": _ALL_SHARDS}, sample | counting]
    everything, state, *samples = map(checked, index.client.msearch(index=index.name, body=requests)["responses"])
    copied = sum(hit["_source"]["value"] for hit in state["hits"]["hits"])
    passages = everything["hits"]["total"]["value"] - copied
    weights = {}
    for term, found in zip(wanted, samples, strict=True):
        if (holding := found["hits"]["total"]["value"]) > RARE:
            weights[term] = 1.0
        elif holding:
            distinct = found["aggregations"]["distinct"]["value"] if copied else holding
            weights[term] = idf(distinct, passages) / _server_idf(found["hits"]["hits"][0]["_explanation"])
    return weights


def _server_idf(explanation: Json) -> float:
    """From Lucene's account of a term's score, or 0 if this branch of it does not say."""
    if explanation["description"].startswith("idf"):
        return explanation["value"]
    return max(map(_server_idf, explanation["details"]), default=0.0)
