"""The base and meta features of a sentence's parts, and the scores that they add up to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relations.parser.atoms import COMMON, FIRST_TAG, TAG, UNIVERSAL
from relations.parser.bands import band_in, bucket_of
from relations.parser.jit import compiled
from relations.parser.keys import HALF, Slots, slots, template_keys
from relations.parser.parts import KINDS

ROLES = ("h", "d", "c")
# What a template may add about the stretch from h to d. All include its direction, and where c lies.
CONTEXTS = (
    "dir",
    "dist",  # its length
    "gap",  # the distance from c to d
    "verbs",  # how many it holds
    "marks",  # how many punctuation marks and conjunctions
    "alike",  # how many words with h's universal tag, and with d's
    "between",  # a feature for each universal tag in it
)
BETWEEN = CONTEXTS.index("between")
# The band alone; with the head's tag; with the head word; with the arc's direction and the universal tags at its ends.
META_TEMPLATES = ("band", "tag", "word", "pair")
_WITH_WORD = META_TEMPLATES.index("word")
COUNTED_TAGS = ("VERB", "AUX", "PUNCT", "CCONJ")  # the first universal tags of every model
_VERB, _AUX, _PUNCT, _CCONJ = range(FIRST_TAG, FIRST_TAG + len(COUNTED_TAGS))
TAG_ROOM = 20  # the atoms of universal tags are below this
_DISTANCES = np.array([0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 10])
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class Layout(NamedTuple):
    """Templates sorted by kind of part. Within a kind, those with words come first and those with "between" last."""

    slots: Slots  # gives each word's share of each template's key as h, then as d, then as c
    context: np.ndarray  # by template
    bounds: np.ndarray  # (kind, 4): its first template, its first without a word, its first with "between", its end
    meta: np.ndarray  # whether each of META_TEMPLATES is used


class Features(NamedTuple):
    keys: np.ndarray
    starts: np.ndarray  # by part, and one more


def has_word(template: str) -> bool:
    return any(atom.endswith(".w") for atom in template.split())


def layout_of(templates: Sequence[str], meta: Sequence[str] = ()) -> Layout:
    """Each template starts with its kind of part and ends with its context: "arc h.w d.t dist"."""

    def group(template: str) -> int:
        return 3 * KINDS.index(template.split()[0]) + (2 if template.endswith("between") else not has_word(template))

    ordered = sorted(templates, key=group)
    plain = slots(ordered, ROLES)
    by_role = plain._replace(
        template=plain.template + plain.role * len(ordered),
        role=np.zeros_like(plain.role),
        salt=np.concatenate([plain.salt, np.zeros(2 * len(ordered), np.uint64)]),
    )
    bounds = np.searchsorted([*map(group, ordered)], 3 * np.arange(len(KINDS))[:, None] + np.arange(4))
    context = np.array([CONTEXTS.index(template.split()[-1]) for template in ordered], np.uint64)
    return Layout(by_role, context, bounds.astype(np.uint64), np.array([name in meta for name in META_TEMPLATES]))


@compiled
def shares_of(layout: Layout, atoms: np.ndarray, root: int, words: int) -> np.ndarray:
    """(word, role and template), for the root, the words and the gap after them."""
    rows = np.empty((words + 2, 1), np.int64)
    for word in range(words + 2):
        rows[word, 0] = root + word
    return template_keys(atoms, rows, layout.slots)


@compiled
def base_features(layout: Layout, atoms: np.ndarray, shares: np.ndarray, parts: np.ndarray) -> Features:
    """`atoms` starts at the sentence's root."""
    context, bounds = layout.context, layout.bounds
    size, each = len(shares) - 1, np.uint64(len(context))
    before = np.zeros((size + 1, TAG_ROOM), np.int16)  # how many of each universal tag precede a word
    for word in range(size):
        for tag in range(TAG_ROOM):
            before[word + 1, tag] = before[word, tag] + (atoms[word, UNIVERSAL] == tag)
    room = np.int64(0)
    for kind in parts[:, 0]:
        room += np.int64(bounds[kind, 2] - bounds[kind, 0]) + np.int64(bounds[kind, 3] - bounds[kind, 2]) * TAG_ROOM
    keys, starts = np.empty(room, np.uint64), np.zeros(len(parts) + 1, np.uint64)
    values, count = np.empty(len(CONTEXTS), np.uint64), np.uint64(0)
    for part in range(len(parts)):
        kind, h, d, c = parts[part, 0], parts[part, 1], parts[part, 2], parts[part, 3]
        low, high = min(h, d) + (h != d), max(h, d)
        verbs = before[high, _VERB] - before[low, _VERB] + before[high, _AUX] - before[low, _AUX]
        marks, joins = before[high, _PUNCT] - before[low, _PUNCT], before[high, _CCONJ] - before[low, _CCONJ]
        like_h = before[high, atoms[h, UNIVERSAL]] - before[low, atoms[h, UNIVERSAL]]
        like_d = before[high, atoms[d, UNIVERSAL]] - before[low, atoms[d, UNIVERSAL]]
        way = 1 + (h < d) + 2 * (h > d) + 3 * (c < h) + 6 * (c > h)
        values[0] = values[BETWEEN] = 0
        values[1] = _DISTANCES[min(abs(h - d), len(_DISTANCES) - 1)]
        values[2] = _DISTANCES[min(abs(c - d), len(_DISTANCES) - 1)]
        values[3] = min(verbs, 3)
        values[4] = min(marks, 3) + 4 * min(joins, 2)
        values[5] = min(like_h, 3) + 4 * min(like_d, 3)
        for number in range(len(CONTEXTS)):
            values[number] = (values[number] * np.uint64(16) + np.uint64(way)) * _SPREAD
        as_h, as_d, as_c = np.uint64(h), np.uint64(d), np.uint64(c if c != h else size)
        for t in range(bounds[kind, 0], bounds[kind, 2]):
            keys[count] = shares[as_h, t] + shares[as_d, each + t] + shares[as_c, each + each + t] + values[context[t]]
            count += np.uint64(1)
        for t in range(bounds[kind, 2], bounds[kind, 3]):
            key = shares[as_h, t] + shares[as_d, each + t] + values[BETWEEN]
            for tag in range(FIRST_TAG, TAG_ROOM):
                keys[count] = key + (np.uint64(tag) << HALF)
                count += np.uint64(before[high, tag] > before[low, tag])
        starts[part + 1] = count
    return Features(keys, starts)


@compiled
def meta_features(layout: Layout, bands: np.ndarray, atoms: np.ndarray, parts: np.ndarray, base: Features) -> Features:
    """For each base feature with a word, its template and band, once for each of `META_TEMPLATES`.

    Only the commonest head words count, since the others overfit. The weights that go with one tag or word lie side
    by side, which keeps them in the processor's cache.
    """
    bounds, (base_keys, base_starts) = layout.bounds, base
    found, count = np.empty(len(base_keys), np.uint64), np.uint64(0)
    for part in range(len(parts) if len(bands) else 0):
        start, kind = base_starts[part], parts[part, 0]
        for place in range(start, start + bounds[kind, 1] - bounds[kind, 0]):
            found[count] = base_keys[place]
            count += np.uint64(1)
    buckets = np.empty(count, np.uint32)
    for place in range(count):
        buckets[place] = bands[bucket_of(found[place], len(bands))]
    for place in range(count):
        found[place] = band_in(buckets[place], found[place])
    keys, starts = np.empty(len(META_TEMPLATES) * np.int64(count), np.uint64), np.zeros(len(parts) + 1, np.uint64)
    done = count = np.uint64(0)
    for part in range(len(parts) if len(bands) else 0):
        kind, h, d = parts[part, 0], parts[part, 1], parts[part, 2]
        first, worded = bounds[kind, 0], bounds[kind, 1] - bounds[kind, 0]
        pair = np.uint32(2 * (atoms[h, UNIVERSAL] * TAG_ROOM + atoms[d, UNIVERSAL]) + (h < d))
        companions = (np.uint32(0), atoms[h, TAG], atoms[h, COMMON], pair)
        for number in range(len(META_TEMPLATES)):
            if layout.meta[number] and (number != _WITH_WORD or atoms[h, COMMON] != atoms[h, TAG]):
                row = (companions[number] * np.uint64(4) + np.uint64(number + 1)) * _SPREAD
                for t in range(worded):
                    keys[count + t] = row + ((first + t) * np.uint64(4) + found[done + t] << HALF)
                count += worded
        done += worded
        starts[part + 1] = count
    return Features(keys, starts)


@compiled
def add_scores(weights: np.ndarray, features: Features, scores: np.ndarray) -> None:
    (keys, starts), mask = features, np.uint64(len(weights) - 1)
    for part in range(len(scores)):
        total = np.float32(0)
        for place in range(starts[part], starts[part + 1]):
            total += weights[keys[place] >> HALF & mask]
        scores[part] += total
