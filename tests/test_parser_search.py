"""The parser's algorithms, each against brute force."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.parser.atoms import lay_out
from relations.parser.bands import HIGH, LOW, MIDDLE, UNSEEN, band_in, bucket_of
from relations.parser.counting import bands_of, count_features, new_counts
from relations.parser.decoder import best_tree
from relations.parser.features import base_features, layout_of, meta_features, shares_of
from relations.parser.marginals import arc_marginals
from relations.parser.parts import (
    ARC,
    CLOSING,
    GRAND,
    LAST,
    OPENING,
    SIBLING,
    all_arcs,
    graph_of,
    possible_parts,
    tree_parts,
)
from relations.parser.trees import projective, word_in_cycle
from tests.treebanks import any_heads, is_projective_tree

SEEDS = st.integers(0, 2**32 - 1)


@cache
def every_tree(words):
    return [heads for heads in product(range(words + 1), repeat=words) if is_projective_tree(heads)]


@cache
def parts_by_definition(heads):
    def phrase(h):
        return [h, *(word for d, own in enumerate(heads, 1) if own == h for word in phrase(d))]

    parts = []
    for d, h in enumerate(heads, 1):
        parts += [(ARC, h, d, h), (OPENING, d, min(phrase(d)), d), (CLOSING, d, max(phrase(d)), d)]
        if h:
            side = [c for c, own in enumerate(heads, 1) if own == h and (c < h) == (d < h)]
            side = [h, *sorted(side, key=lambda c: abs(c - h))]
            parts += [(SIBLING, h, d, side[side.index(d) - 1]), (GRAND, h, d, heads[h - 1])]
            parts += [(LAST, h, d, h)] * (d == side[-1])
    return sorted(parts)


@pytest.mark.parametrize("words", range(1, 7))
def test_a_trees_parts_are_as_defined(words):
    for heads in every_tree(words):
        assert sorted(map(tuple, tree_parts(np.array(heads, np.int32)).tolist())) == parts_by_definition(heads)


@pytest.mark.parametrize("kept", [1.0, 0.7, 0.45])
@pytest.mark.parametrize("words", range(1, 7))
def test_the_decoder_agrees_with_brute_force(words, kept):
    for seed in range(25):
        random = np.random.default_rng(seed)
        allowed = random.random((words + 1, words + 1)) < kept
        table = random.normal(size=(CLOSING + 1, *[words + 1] * 3)).astype(np.float32)
        totals = {
            heads: sum(table[part] for part in parts_by_definition(heads))
            for heads in every_tree(words)
            if allowed[heads, range(1, words + 1)].all()
        }
        graph, found = graph_of(allowed), np.zeros(words, np.int32)
        parts = possible_parts(graph)
        assert best_tree(graph, parts, table[tuple(parts.T)], found) == bool(totals)
        if totals:
            assert tuple(found) == max(totals, key=totals.get)


@given(st.integers(1, 6), SEEDS)
def test_marginals_agree_with_brute_force(words, seed):
    table = np.random.default_rng(seed).normal(0, 2, (words + 1, words + 1)).astype(np.float32)
    expected, dependents = np.zeros(table.shape), range(1, words + 1)
    for heads in every_tree(words):
        expected[heads, dependents] += np.exp(table[heads, dependents].sum(dtype=float))
    arcs = all_arcs(words)
    assert arc_marginals(arcs, table[arcs[:, 1], arcs[:, 2]], words) == pytest.approx(
        expected / expected[0].sum(), abs=1e-5
    )


def test_marginals_stay_finite_when_every_word_wants_to_be_the_root():
    arcs = all_arcs(200)
    assert np.isfinite(arc_marginals(arcs, np.where(arcs[:, 1] == 0, 90, -90).astype(np.float32), 200)).all()


@given(any_heads())
def test_lifting_makes_any_forest_a_projective_tree_and_leaves_one_alone(heads):
    assert word_in_cycle(heads) is None
    assert is_projective_tree(projective(heads))
    assert (projective(heads) == heads) == is_projective_tree(heads)


def test_only_the_crossing_arc_is_lifted():
    # A hearing is scheduled on the issue today
    assert projective([2, 4, 4, 0, 7, 7, 2, 4]) == [2, 4, 4, 0, 7, 7, 4, 4]


LAYOUT = layout_of(["arc h.w d.w dir"], ["band"])
HEAD_FIRST = np.array([0, 1], np.int32)


def counted(pairs, counts):
    sheet = lay_out(pairs)
    count_features(counts, LAYOUT, sheet.atoms, sheet.roots, sheet.lengths, np.tile(HEAD_FIRST, len(pairs)))
    return bands_of(counts)


def features(pair):
    sheet, arc = lay_out([pair]), np.array([[ARC, 1, 2, 1]], np.int32)
    atoms, shares = sheet.atoms[sheet.roots[0] :], shares_of(LAYOUT, sheet.atoms, sheet.roots[0], 2)
    return atoms, arc, base_features(LAYOUT, atoms, shares, arc)


def band(bands, pair):
    key = features(pair)[2].keys[0]
    return band_in(bands[bucket_of(key, len(bands))], key)


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def test_features_are_banded_by_rank_and_single_ones_are_dropped():
    pairs = [("eat", word(count)) for count in range(1, 101) for _ in range(count)]
    bands = counted(pairs, new_counts(len(pairs)))  # with the arc from the root, 100 features occur twice or more
    expected = {1: UNSEEN} | dict.fromkeys(range(2, 72), LOW) | dict.fromkeys(range(72, 92), MIDDLE)
    expected |= dict.fromkeys(range(92, 101), HIGH)
    found = Counter((wanted, band(bands, ("eat", word(count)))) for count, wanted in expected.items())
    assert found[HIGH, HIGH] == 9 and found[MIDDLE, MIDDLE] >= 19 and found[LOW, LOW] >= 55
    assert sum(band(bands, ("drink", word(number))) == UNSEEN for number in range(400)) > 360


def test_a_full_table_keeps_the_common_features():
    pairs = [("eat", "bread" if number % 5 == 4 and number > 100 else word(number)) for number in range(5000)]
    assert band(counted(pairs, new_counts(0)), ("eat", "bread")) != UNSEEN


def test_features_in_one_band_share_their_meta_feature():
    bands = counted([("eat", "bread"), ("drink", "tea")] * 2, new_counts(10))
    bread, tea, unseen = (
        meta_features(LAYOUT, bands, *features(pair)).keys[0]
        for pair in (("eat", "bread"), ("drink", "tea"), ("eat", "tea"))
    )
    assert bread == tea != unseen
