"""Turns feature templates into arrays, and atoms into the 64-bit keys of features.

A template such as "h.w d-1.t dist" names atoms by role, offset and column, and at most one context. Its key is a sum
of atoms times random multipliers, so each word's share is worked out once, however many parts the word is in. The
upper half of a key picks the weight.
"""

import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from relations.parser.atoms import COLUMN
from relations.parser.jit import compiled

HALF = np.uint64(32)

_ATOM = re.compile(r"([a-z]+)([-+][12])?\.(\w+)")


class Slots(NamedTuple):
    """An item for each atom of each template."""

    template: np.ndarray
    role: np.ndarray
    offset: np.ndarray
    column: np.ndarray
    multiplier: np.ndarray
    salt: np.ndarray  # an item for each template


def slots(templates: Sequence[str], roles: Sequence[str]) -> Slots:
    found = [
        (number, roles.index(role), int(offset or 0), COLUMN[column], _random(f"{template} {role}{offset}.{column}"))
        for number, template in enumerate(templates)
        for role, offset, column in _ATOM.findall(template)
    ]
    template, role, offset, column, multiplier = zip(*found, strict=True)
    places = (np.array(values, np.int64) for values in (template, role, offset, column))
    return Slots._make([*places, np.array(multiplier, np.uint64), np.array([*map(_random, templates)], np.uint64)])


def _random(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) | 1


@compiled
def template_keys(atoms: np.ndarray, rows: np.ndarray, slots: Slots) -> np.ndarray:
    """(cases, templates), where `rows` gives each case's row of `atoms` for each role."""
    template, role, offset, column, multiplier, salt = slots
    keys = np.empty((len(rows), len(salt)), np.uint64)
    for case in range(len(rows)):
        for number in range(len(salt)):
            keys[case, number] = salt[number]
        for slot in range(len(template)):
            row = np.uint64(rows[case, np.uint64(role[slot])] + offset[slot])
            keys[case, np.uint64(template[slot])] += atoms[row, np.uint64(column[slot])] * multiplier[slot]
    return keys
