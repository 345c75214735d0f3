"""A small made-up treebank, and random trees."""

import random

from hypothesis import strategies as st

from relations.parser import Tree
from relations.parser.conllu import block_of, written

PEOPLE = "cook clerk nurse pilot judge tailor miner baker".split()
VERBS = "saw took found moved washed sold".split()
THINGS = "box coat door cart lamp bowl".split()


def sentence(person, verb, thing, last, *, of_verb):
    """ "the cook saw a box with LAST .", where LAST belongs to the verb or to the thing."""
    return Tree(
        ["the", person, verb, "a", thing, "with", last, "."],
        ["DET", "NOUN", "VERB", "DET", "NOUN", "ADP", "NOUN", "PUNCT"],
        ["DT", "NN", "VBD", "DT", "NN", "IN", "NNS", "."],
        [2, 3, 0, 5, 3, 7, 3 if of_verb else 5, 3],
        ["det", "nsubj", "root", "det", "obj", "case", "obl" if of_verb else "nmod", "punct"],
    )


def treebank(count=60, seed=0, tools=("tongs", "gloves"), parts=("hinges", "stripes")):
    draw = random.Random(seed).choice
    lasts = (draw([*tools, *parts]) for _ in range(count))
    return [sentence(draw(PEOPLE), draw(VERBS), draw(THINGS), last, of_verb=last in tools) for last in lasts]


def as_conllu(trees):
    return "".join(written(block_of(tree.words), tree) for tree in trees)


@st.composite
def any_heads(draw, most=10):
    """Any forest: its arcs may cross, and it may have several roots."""
    order = draw(st.permutations(range(1, draw(st.integers(1, most)) + 1)))
    heads = {word: draw(st.sampled_from([0, *order[:place]])) for place, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]


def is_projective_tree(heads):
    """Written apart from relqa's own code: one root, no cycle, and no two arcs that cross."""

    def reaches_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return word == 0

    arcs = [sorted(arc) for arc in enumerate(heads, 1)]
    crossing = any(a < c < b < d for a, b in arcs for c, d in arcs)
    return list(heads).count(0) == 1 and not crossing and all(map(reaches_root, range(1, len(heads) + 1)))
