"""The table that gives a feature's frequency band in automatically parsed text.

It is a hash table of 32-bit buckets. Each of a bucket's four bytes holds a band and six bits of its feature's key, so
a feature costs about ten bits, and one unseen feature in twenty is taken for a seen one.
"""

import numpy as np

from relations.parser.jit import compiled
from relations.parser.keys import HALF

UNSEEN, LOW, MIDDLE, HIGH = range(4)
NO_BANDS = np.zeros(0, np.uint32)

_MARK_SHIFT = np.uint64(26)


@compiled
def bucket_of(key: np.uint64, buckets: int) -> np.uint64:
    return (key >> HALF) * np.uint64(buckets) >> HALF


@compiled
def mark_of(key: np.uint64) -> np.uint64:
    return (key >> _MARK_SHIFT & np.uint64(63)) << np.uint64(2)


@compiled
def band_in(bucket: np.uint32, key: np.uint64) -> np.uint64:
    mark, band = mark_of(key), np.uint64(UNSEEN)
    for place in range(4):
        rest = (np.uint64(bucket) >> np.uint64(8 * place) & np.uint64(255)) ^ mark
        band = max(band, rest if rest <= np.uint64(HIGH) else np.uint64(UNSEEN))
    return band
