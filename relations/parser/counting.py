"""Counts the features of automatically parsed text in a table of fixed size, and ranks them into bands.

An entry holds the upper 40 bits of a key, its template's number and its count. When the eight entries of a bucket are
taken, the oldest of the rarest makes way. So memory is bounded, and only rare features are counted short.
"""

import numpy as np

from relations.parser.bands import HIGH, LOW, MIDDLE, bucket_of, mark_of
from relations.parser.features import Layout, base_features, shares_of
from relations.parser.jit import compiled
from relations.parser.parts import tree_parts

MAX_BUCKETS = 2**23  # 512 MB
MAX_FEATURES = 8_000_000  # that get a band, the commonest first
LEAST_COUNT = 2
HIGH_SHARE, MIDDLE_SHARE = 0.1, 0.3  # of a template's features, by rank

_COUNT = np.uint64(0xFFFF)
_TEMPLATE_SHIFT, _KEY_SHIFT = np.uint64(16), np.uint64(24)
_TEMPLATES = 256
_SLACK = 1.25  # places in the table of bands for each feature


def new_counts(words: int) -> np.ndarray:
    """A table for a text of that many words."""
    return np.zeros((min(4 * words + 1, MAX_BUCKETS), 8), np.uint64)


@compiled
def count_features(
    counts: np.ndarray, layout: Layout, atoms: np.ndarray, roots: np.ndarray, lengths: np.ndarray, heads: np.ndarray
) -> None:
    """Adds the features with a word of some parsed sentences."""
    done, bounds = 0, layout.bounds
    for sentence in range(len(roots)):
        root, words = roots[sentence], lengths[sentence]
        parts = tree_parts(heads[done : done + words])
        keys, starts = base_features(layout, atoms[root:], shares_of(layout, atoms, root, words), parts)
        entries, found = np.empty(len(keys), np.uint64), 0
        for part in range(len(parts)):
            first, end = bounds[parts[part, 0], 0], bounds[parts[part, 0], 1]
            for template in range(first, end):
                key = keys[starts[part] + template - first]
                entries[found] = key >> _KEY_SHIFT << _KEY_SHIFT | template << _TEMPLATE_SHIFT
                found += 1
        _add(counts, entries[:found])
        done += words


@compiled
def _add(counts: np.ndarray, entries: np.ndarray) -> None:
    for entry in entries:
        bucket, rarest = bucket_of(entry, len(counts)), 0
        for place in range(8):
            held = counts[bucket, place]
            if held ^ entry <= _COUNT:
                counts[bucket, place] += np.uint64(held & _COUNT < _COUNT)
                break
            if held & _COUNT < counts[bucket, rarest] & _COUNT:
                rarest = place
        else:
            for place in range(rarest, 7):
                counts[bucket, place] = counts[bucket, place + 1]
            counts[bucket, 7] = entry + np.uint64(1)


def bands_of(counts: np.ndarray, most: int = MAX_FEATURES) -> np.ndarray:
    """The table of bands. Features with equal counts share a band."""
    at_least = _histogram(counts)[:, ::-1].cumsum(axis=1)[:, ::-1]  # (template, count)
    least = max(LEAST_COUNT, int((at_least.sum(axis=0) > most).sum()))
    kept = at_least[:, least, None]
    middle, high = ((at_least > share * kept).sum(axis=1) for share in (MIDDLE_SHARE, HIGH_SHARE))
    return _filled(counts, least, middle, high, int(kept.sum() * _SLACK / 4) + 1)


@compiled
def _histogram(counts: np.ndarray) -> np.ndarray:
    histogram = np.zeros((_TEMPLATES, 2**12), np.int64)
    for entry in counts.ravel():
        histogram[entry >> _TEMPLATE_SHIFT & np.uint64(_TEMPLATES - 1), min(entry & _COUNT, np.uint64(2**12 - 1))] += 1
    return histogram


@compiled
def _filled(counts: np.ndarray, least: int, middle: np.ndarray, high: np.ndarray, buckets: int) -> np.ndarray:
    """Higher bands go in first, so a full bucket turns away only its rarest features."""
    table = np.zeros(buckets, np.uint32)
    for wanted in (HIGH, MIDDLE, LOW):
        for entry in counts.ravel():
            count, template = np.int64(entry & _COUNT), entry >> _TEMPLATE_SHIFT & np.uint64(_TEMPLATES - 1)
            if count >= least and wanted == LOW + (count >= middle[template]) + (count >= high[template]):
                bucket = bucket_of(entry, buckets)
                if table[bucket] < 2**24:
                    table[bucket] = np.uint64(table[bucket]) << np.uint64(8) | mark_of(entry) | np.uint64(wanted)
    return table
