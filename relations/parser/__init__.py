"""A dependency parser that learns from unlabelled text. It needs the `parser` extra.

>>> from relations import parser
>>> parser.load().parse([["Ann", "won", "."]])[0].labels
['nsubj', 'root', 'punct']
"""

from typing import TYPE_CHECKING

from relations.lazy import lazy_names

if TYPE_CHECKING:
    from relations.parser.conllu import read_trees
    from relations.parser.model import Parser
    from relations.parser.scoring import Gain, Scores, compare, score
    from relations.parser.storage import load, save
    from relations.parser.training import train
    from relations.parser.trees import Tree

__all__ = ["Gain", "Parser", "Scores", "Tree", "compare", "load", "read_trees", "save", "score", "train"]

__getattr__ = lazy_names(
    __name__,
    {
        "conllu": "read_trees",
        "model": "Parser",
        "scoring": "compare score Gain Scores",
        "storage": "load save",
        "training": "train",
        "trees": "Tree",
    },
)
