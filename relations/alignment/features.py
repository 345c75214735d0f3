"""What the learned aligner knows of two chunks: how they compare, and what surrounds them."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from relations.alignment.comparison import Comparison, SentencePair
from relations.alignment.context import Group, Row, Side, unit
from relations.alignment.matching import best_matching
from relations.alignment.phrases import Word
from relations.alignment.records import TYPES
from relations.alignment.rules import ABSTRACT, RULES, first_rule
from relations.lexicon.chains import category, meanings
from relations.lexicon.vectors import word_vector
from relations.lexicon.wordnet import wordnet

_RELATIONS = ("same", "synonym", "narrower", "broader", "antonym")
_RANKED = ("blend", "similarity", "in context")
_AGREEING = ("class", "role", "preposition", "plural")
_CONTRASTED = "tokens,words,covered,least covered,over,over n,over a,number,conjunction,negation".split(",")


class Evidence:
    """The features of links between the chunks of a sentence pair."""

    def __init__(self, pair: SentencePair) -> None:
        self.pair, self.left, self.right = pair, Side(pair.left), Side(pair.right)
        self.cells = [(i, j) for i in self.left.alignable for j in self.right.alignable]
        self._cosines = self.left.vectors @ self.right.vectors.T
        self._best = self._cosines.max(axis=1, initial=-1), self._cosines.max(axis=0, initial=-1)
        self._compared: dict[tuple[Group, Group], tuple[Comparison, Row]] = {}
        # The last row and column stand for "no such chunk".
        self._grids = {name: np.zeros((len(pair.left.phrases) + 1, len(pair.right.phrases) + 1)) for name in _RANKED}
        for i, j in self.cells:
            for name, grid in self._grids.items():
                grid[i, j] = self._compare((i,), (j,))[1][name]
        blend = self._grids["blend"]
        self._anchors = np.zeros_like(blend)  # a first guess at the alignment
        for i, j in best_matching((blend[:-1, :-1] ** 2).tolist()):
            self._anchors[i, j] = blend[i, j]
        self._whole = {
            "sentences": float(unit(self.left.vectors.sum(axis=0)) @ unit(self.right.vectors.sum(axis=0))),
            "anchors": self._anchors.sum() / max(min(len(self.left.alignable), len(self.right.alignable)), 1),
        }

    def likeliest(self, count: int) -> list[tuple[int, int]]:
        """The cells that are among the `count` most similar of their row or of their column."""
        blend = self._grids["blend"]
        across, down = (np.argsort(np.argsort(-blend, axis=axis), axis=axis) for axis in (1, 0))
        return [cell for cell in self.cells if across[cell] < count or down[cell] < count]

    def comparison(self, left: Group, right: Group) -> Comparison:
        return self._compare(left, right)[0]

    def row(self, left: Group, right: Group) -> Row:
        own = self._compare(left, right)[1]
        row = own | self._whole | self._surroundings(left, right, own)
        row |= {f"left {key}": value for key, value in self.left.row(left).items()}
        row |= {f"right {key}": value for key, value in self.right.row(right).items()}
        row |= {f"same {key}": row[f"left {key}"] == row[f"right {key}"] for key in _AGREEING}
        return row | {f"more {key}": row[f"left {key}"] - row[f"right {key}"] for key in _CONTRASTED}

    def _compare(self, left: Group, right: Group) -> tuple[Comparison, Row]:
        if (left, right) not in self._compared:
            chunks = self.pair.compare(self.left.phrase(left), self.right.phrase(right))
            self._compared[left, right] = chunks, self._vectors(chunks) | self._words(chunks) | _verdict(chunks)
        return self._compared[left, right]

    def _vectors(self, chunks: Comparison) -> Row:
        rows, columns = ([token.index for token in phrase.tokens] for phrase in (chunks.left, chunks.right))
        cosines = self._cosines[rows][:, columns]
        across, down = cosines.max(axis=1), cosines.max(axis=0)
        first, second = unit(self.left.vectors[rows].sum(axis=0)), unit(self.right.vectors[columns].sum(axis=0))
        row = {
            "similarity": chunks.similarity,
            "weakest": chunks.weakest,
            "in context": float(first @ second),
            "best token": float(across.max()),
            "last tokens": float(cosines[-1, -1]),
            "first tokens": float(cosines[0, 0]),
        }
        for name, found, best in (("left", across, self._best[0][rows]), ("right", down, self._best[1][columns])):
            values = found.tolist()
            row[f"{name} covered"] = sum(values) / len(values)
            row[f"{name} least covered"] = min(values)
            row[f"{name} best here"] = np.count_nonzero(found >= best) / len(values)
        return row | {"blend": (row["similarity"] + row["in context"] + row["best token"]) / 3}

    def _words(self, chunks: Comparison) -> Row:
        """A chunk's last content word stands in for its head, since a headline's parse is often wrong."""
        left, right = chunks.left, chunks.right
        lasts = left.words[-1], right.words[-1]
        first, second = self.left.words[lasts[0]], self.right.words[lasts[1]]
        relations = [relation for _, _, relation in chunks.related]
        over = [(a.text, b.text) for a in chunks.left_over for b in chunks.right_over]
        row: Row = {
            **{relation: relations.count(relation) for relation in _RELATIONS},
            "last relation": (*_RELATIONS, None).index(self.pair.relations.get(lasts)),
            "last similarity": self.pair.similarities[lasts[0]][lasts[1]],
            "last category": category(first.lemma, first.pos) == category(second.lemma, second.pos) != "",
            "last kinship": max(map(wordnet().information, _classes(first) & _classes(second)), default=0),
            "best word": max(self.pair.similarities[i][j] for i in left.words for j in right.words),
            "same tokens": _overlap(frozenset(left.spelling), frozenset(right.spelling)),
            "same start": left.spelling[:1] == right.spelling[:1],
            "same letters": _overlap(_trigrams("".join(left.spelling)), _trigrams("".join(right.spelling))),
            "over letters": max((_overlap(_trigrams(a), _trigrams(b)) for a, b in over), default=np.nan),
            "over similarity": max((float(word_vector(a) @ word_vector(b)) for a, b in over), default=np.nan),
            "number ratio": _ratio(chunks.left_over, chunks.right_over),
        }
        sides = ("left", chunks.left_over, first, self.right), ("right", chunks.right_over, second, self.left)
        for name, words, last, other in sides:
            kinds = [word.pos[0] for word in words]
            row |= {f"{name} over {kind}": kinds.count(kind) for kind in "nvap#"}
            row[f"{name} over place"] = sum(word.kind == "place" for word in words)
            row[f"{name} over abstract"] = sum(category(w.lemma, w.pos).startswith(ABSTRACT) for w in words)
            row[f"{name} over"] = len(words)
            row[f"{name} over elsewhere"] = sum(word.lemma in other.lemmas for word in words)
            row[f"{name} last over"] = last in words
        return row

    def _surroundings(self, left: Group, right: Group, own: Row) -> Row:
        blend, anchors, i, j = self._grids["blend"], self._anchors, left[0], right[0]
        row = {}
        for name, grid in self._grids.items():
            row[f"left {name} lead"] = own[name] - max(v for n, v in enumerate(grid[i].tolist()) if n not in right)
            row[f"right {name} lead"] = own[name] - max(v for n, v in enumerate(grid[:, j].tolist()) if n not in left)
        up, over = self.left.parents[i], self.right.parents[j]
        below = (blend[a, b] for a in self.left.children[i] for b in self.right.children[j])
        return row | {
            "anchor": anchors[i, j] > 0,
            "left anchor": anchors[i].sum() - anchors[i, j],
            "right anchor": anchors[:, j].sum() - anchors[i, j],
            "previous": blend[i - 1, j - 1] if i or j else 1.0,
            "next": blend[left[-1] + 1, right[-1] + 1],
            "left joins previous": anchors[i - 1, j],
            "right joins previous": anchors[i, j - 1],
            "left joins next": anchors[left[-1] + 1, j],
            "right joins next": anchors[i, right[-1] + 1],
            "left joins parent": anchors[up, j],
            "right joins parent": anchors[i, over],
            "parents": blend[up, over] if max(up, over) >= 0 else np.nan,
            "children": max(below, default=np.nan),
            "crossings": anchors[:i, j + 1 :].sum() + anchors[i + 1 :, :j].sum(),
            "distance": abs((i + 0.5) / len(self.left.phrases) - (j + 0.5) / len(self.right.phrases)),
        }


def wording(chunks: Comparison) -> set[int]:
    """Hashes of the rule that applies, and of the words in which the chunks agree and differ."""
    left, right = set(chunks.left.spelling), set(chunks.right.spelling)
    only_left, only_right = sorted(left - right), sorted(right - left)
    over = [sorted({word.lemma for word in words}) for words in (chunks.left_over, chunks.right_over)]
    names = [
        f"rule {_verdict(chunks)['rule']}",
        f"over {' '.join(over[0])}|{' '.join(over[1])}",
        f"differ {' '.join(only_left)}|{' '.join(only_right)}",
        *(f"left {word}" for word in only_left),
        *(f"right {word}" for word in only_right),
        *(f"either {word}" for word in only_left + only_right),
        *(f"both {word}" for word in left & right),
        *(f"swap {a}|{b}" for a in over[0] for b in over[1]),
    ]
    return {zlib.crc32(name.encode()) for name in names}


def _verdict(chunks: Comparison) -> Row:
    place, score = first_rule(chunks) or (len(RULES), 0)
    return {"rule": place, "rule score": score, "rule type": TYPES.index(RULES[place].label) if score else len(TYPES)}


@lru_cache(20_000)
def _trigrams(text: str) -> frozenset[str]:
    return frozenset(f" {text} "[at : at + 3] for at in range(len(text)))


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def _ratio(left: Sequence[Word], right: Sequence[Word]) -> float:
    """The smaller of the two sides' first numbers, over the larger."""
    numbers = [next((float(w.lemma.removesuffix("th")) for w in side if w.pos == "#"), 0.0) for side in (left, right)]
    return min(numbers) / max(numbers) if all(numbers) else np.nan


@lru_cache(20_000)
def _classes(word: Word) -> frozenset[int]:
    """All that the word's common senses are kinds of. The narrowest shared class measures kinship (Resnik, 1995)."""
    senses = meanings(word.lemma, word.pos).items()
    return frozenset(
        up for key, weight in senses if isinstance(key, int) and weight > 0.7 for up in wordnet().ancestors(key)
    )
