"""Chunks by a conditional random field over words and tags (Sha and Pereira, 2003), the parse and the rules' chunks."""

import re
import threading
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import pycrfsuite

from relations.alignment.rule_chunker import base_phrases, merged, unbreakable
from relations.lexicon.wordnet import POS, wordnet
from relations.models.arrays import load_arrays
from relations.models.cache import load_once
from relations.sentences import Span
from relations.syntax import Parse
from relations.words import STOP_WORDS

WEIGHTS = Path(__file__).with_name("chunker.npz")

# Each template is a list of attributes, with their distance from the word.
_TEMPLATES = [
    [(name, int(offset)) for name, offset in re.findall(r"([a-z]+)(-?\d)", template)]
    for template in """
    word0 word-1 word1 word-2 word-1,word0 word0,word1 lemma-1,word0 ending0 ending-1 word-1,tag0 tag-1,word0 word0,tag1
    tag0 tag-1 tag1 tag-2 tag2 tag-1,tag0 tag0,tag1 tag-2,tag-1,tag0 tag-1,tag0,tag1 tag0,tag1,tag2
    dep0 dep-1 dep-1,dep0 dep0,dep1 head0,dep0 head-1,dep-1 head-1,head0 name-1,name0
    rule0 rule1 rule-1,rule0 rule0,rule1 rule0,tag-1,tag0 rule0,word0 rule0,word-1 rule0,dep-1,dep0
    shape0 shape-1,shape0 shape-1,shape0,shape1 use0 use-1 use-1,use0 use0,use1 use-1,use0,use1 use0,tag0 use-1,tag-1
    use0,clause0 use-1,clause0 use0,clause0,tag1 use-1,clause0,tag0 use0,shape-1,shape1 use0,tag-1 use-1,tag0
    opener0,use0 opener0,tag0 opener0,ending0,rule0 opener0,plural0 opener0,plural0,tag1
    """.split()
]
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)


class Chunker:
    def __init__(self, model: bytes) -> None:
        self._model = model  # crfsuite reads from it and keeps no copy
        self._tagger, self._lock = pycrfsuite.Tagger(), threading.Lock()
        self._tagger.open_inmemory(model)

    def chunk(self, parse: Parse) -> list[Span]:
        """The character spans of chunks that cover every token."""
        tokens, rows = parse.tokens, features(parse)
        with self._lock:
            labels = self._tagger.tag(rows)
        inside = {word for first, last in unbreakable(parse) for word in range(first + 1, last + 1)}
        starts = [word for word, label in enumerate(labels) if word == 0 or (label in "BS" and word not in inside)]
        return [(tokens[start].start_char, tokens[end - 1].end_char) for start, end in pairwise([*starts, len(tokens)])]


shared_chunker = load_once(lambda: Chunker(load_arrays(WEIGHTS)["model"].tobytes()))


def features(parse: Parse) -> list[list[str]]:
    tokens, phrases = parse.tokens, base_phrases(parse)
    starts = {phrase.start for phrase in merged(phrases)}
    words = [token.text.lower() for token in tokens]
    has_verb = any(token.pos in ("VERB", "AUX") for token in tokens)
    columns = {
        "word": words,
        "lemma": [token.lemma for token in tokens],
        "ending": [word[-3:] for word in words],
        "tag": [token.tag for token in tokens],
        "dep": [token.dep for token in tokens],
        "head": [str(max(-3, min(3, token.head - token.index))) if token.head >= 0 else "" for token in tokens],
        "name": [token.entity + "+" * (token.entity_start == token.index) for token in tokens],
        "rule": [
            f"{kind}{word == start:d}{word in starts:d}" for kind, start, end in phrases for word in range(start, end)
        ],
        "shape": [re.sub(r"(.)\1+", r"\1", token.text.translate(_SHAPES))[:4] for token in tokens],
        "use": [_use(word) for word in words],
        "opener": [
            next((w for w in words[max(at - 4, 0) : at][::-1] if w in STOP_WORDS), "") for at in range(len(words))
        ],
        "plural": [f"{word.endswith('s'):d}" for word in words],
        "clause": [f"{has_verb:d}{min(token.index, 2)}{token is tokens[-1]:d}" for token in tokens],
    }
    padded = {name: ["^", "^", *column, "$", "$"] for name, column in columns.items()}
    values = [
        [
            f"{number}={'|'.join(parts)}"
            for parts in zip(*(padded[name][2 + at :][: len(tokens)] for name, at in template), strict=True)
        ]
        for number, template in enumerate(_TEMPLATES)
    ]
    return [list(row) for row in zip(*values, strict=True)]


@lru_cache(20_000)
def _use(word: str) -> str:
    """The word's ending, and how often WordNet has it as a verb. Taggers take a headline's verbs for nouns."""
    net = wordnet()
    if not word.isalpha() or len(word) < 3:
        return word[:2] if not word[0].isdigit() else "9"
    ending = next((ending for ending in ("ing", "ed", "s") if word.endswith(ending)), "")
    bare = word.removesuffix(ending)
    forms = {word, bare, bare + "e", bare[:-1], bare[:-2] + "y"} if ending else {word}
    uses = dict.fromkeys(POS, 0)
    for sense in (sense for form in forms for sense in net.senses(form)):
        uses[net.pos(net.synset(sense))] += net.uses(sense) + 1
    total = sum(uses.values())
    return f"{ending}{max(uses, key=uses.__getitem__)}{-(-3 * uses['v'] // total)}" if total else f"{ending}?"
