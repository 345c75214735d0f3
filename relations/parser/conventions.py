"""Redraws an English tree of Universal Dependencies (version 2) by the conventions of the dependency view."""

from relations.parser.trees import Tree
from relations.syntax import DEPENDENCIES

_RENAMED = {
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "obl:agent": "agent",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "acl:relcl": "relcl",
    "advcl:relcl": "relcl",
    "compound:prt": "prt",
    "flat": "compound",
    "goeswith": "compound",
    "vocative": "npadvmod",
    "dislocated": "npadvmod",
    "list": "appos",
    **{f"{kind}:{subtype}": "npadvmod" for kind in ("obl", "nmod") for subtype in ("unmarked", "tmod", "npmod")},
}
_LABELS = {**{label: label for label in DEPENDENCIES}, **_RENAMED}
_NEGATIONS = ("not", "n't", "n’t", "nt", "never")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_OF_THE_CLAUSE = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "parataxis", "discourse", "vocative")


class _Drawing:
    """Words count from 0 here, and the root's head is -1."""

    def __init__(self, tree: Tree) -> None:
        self.words, self.pos, self.tags = [word.lower() for word in tree.words], tree.pos, tree.tags
        self.heads, self.labels = [head - 1 for head in tree.heads], list(tree.labels)

    def kind(self, word: int) -> str:
        return self.labels[word].partition(":")[0]

    def children(self, head: int, *kinds: str) -> list[int]:
        return [w for w, own in enumerate(self.heads) if own == head and (not kinds or self.kind(w) in kinds)]

    def having(self, *kinds: str) -> list[int]:
        return [word for word, head in enumerate(self.heads) if head >= 0 and self.kind(word) in kinds]

    def promote(self, word: int, label: str, taking: list[int]) -> None:
        """Put a word in its head's place, with some of its siblings. The head goes under it, with `label`."""
        head = self.heads[word]
        for sibling in taking:
            self.heads[sibling] = word
        self.heads[word], self.labels[word] = self.heads[head], self.labels[head]
        self.heads[head], self.labels[head] = word, label


def in_view(tree: Tree) -> tuple[list[int], list[str]]:
    """Each word's head, from 0 and with -1 for the root, and its label from `DEPENDENCIES`."""
    drawing = _Drawing(tree)
    for redraw in (_unfix, _head_names_last, _raise_amounts, _strand, _raise_copulas, _chain_conjuncts):
        redraw(drawing)
    return drawing.heads, [_label(drawing, word) for word in range(len(tree.words))]


def pos_in_view(pos: str, tag: str) -> str:
    """Every word of a name is a proper noun, and "when" and "how" are conjunctions."""
    return "PROPN" if tag in ("NNP", "NNPS") else "SCONJ" if tag == "WRB" else pos


def _unfix(tree: _Drawing) -> None:
    """Both words of "because of" belong to the noun."""
    for word in tree.having("fixed"):
        first = tree.heads[word]
        if tree.kind(first) in ("case", "mark") and tree.heads[first] >= 0:
            tree.heads[word], tree.labels[word] = tree.heads[first], tree.labels[first]
        else:
            tree.labels[word] = "advmod"


def _head_names_last(tree: _Drawing) -> None:
    for first in dict.fromkeys(tree.heads[word] for word in tree.having("flat")):
        parts = tree.children(first, "flat")
        for part in parts:
            tree.labels[part] = "nummod" if tree.pos[part] == "NUM" else "compound"
        if names := [part for part in parts if part > first and tree.pos[part] != "NUM"]:
            tree.promote(names[-1], "compound", tree.children(first))


def _raise_amounts(tree: _Drawing) -> None:
    """The number heads "$40"."""
    for word in tree.having("nummod"):
        sign = tree.heads[word]
        if 0 <= sign < word and tree.tags[sign] == "$":
            tree.promote(word, "compound", tree.children(sign))


def _strand(tree: _Drawing) -> None:
    """In "What is it made of?", the preposition belongs to the verb."""
    for word in tree.having("case", "obl", "nmod"):
        head = tree.heads[word]
        if tree.pos[word] != "ADP":
            continue
        if tree.kind(word) != "case":
            tree.labels[word] = tree.labels[word] if tree.children(word) else "stranded"
        elif head < tree.heads[head] < word:
            tree.heads[word], tree.labels[word] = tree.heads[head], "stranded"


def _raise_copulas(tree: _Drawing) -> None:
    for copula in tree.having("cop"):
        said = tree.heads[copula]  # what is said of the subject
        if tree.pos[said] == "VERB" or any(tree.labels[w].endswith(":outer") for w in tree.children(said)):
            label = "ccomp" if any(w > copula for w in tree.children(said, "nsubj", "csubj")) else "xcomp"
            taking = [word for word in tree.children(said) if word < copula]
        else:
            governed = any(tree.pos[word] == "ADP" for word in tree.children(said, "case"))
            label = "obl" if governed else "advmod" if tree.pos[said] == "ADV" else "attr"
            taking = [word for word in tree.children(said) if _belongs_to_clause(tree, word, copula)]
        tree.promote(copula, label, taking)


def _belongs_to_clause(tree: _Drawing, word: int, copula: int) -> bool:
    said, kind = tree.heads[word], tree.kind(word)
    if kind == "conj":
        return tree.pos[word] in ("VERB", "AUX") or bool(tree.children(word, "cop", "nsubj"))
    if kind == "punct":
        return not (abs(word - said) == 1 and tree.tags[word] in ("HYPH", "``", "''"))
    if kind == "advmod":
        return tree.words[word] in _NEGATIONS or abs(word - said) > 1 or tree.pos[said] in _NOMINAL
    before = word < copula < said
    return kind in _OF_THE_CLAUSE or kind == "cc" or before or (kind == "obl" and tree.pos[said] in _NOMINAL)


def _chain_conjuncts(tree: _Drawing) -> None:
    """Each conjunct hangs from the one before it, as do the comma and the conjunction between them."""
    for first in dict.fromkeys(tree.heads[word] for word in tree.having("conj")):
        before = first
        for word in (word for word in tree.children(first, "conj") if word > first):
            for link in tree.children(word, "cc", "punct"):
                if before < link < word and (tree.kind(link) == "cc" or tree.words[link] in (",", ";")):
                    tree.heads[link] = before
            tree.heads[word], before = before, word


def _label(tree: _Drawing, word: int) -> str:
    head, kind = tree.heads[word], tree.kind(word)
    if head < 0:
        return "root"
    label = _LABELS.get(tree.labels[word]) or _LABELS.get(kind, "dep")
    if kind == "advmod" and tree.words[word] in _NEGATIONS:
        return "neg"
    if kind == "parataxis" and tree.pos[word] in ("VERB", "AUX") and word > head:
        return "conj"
    if kind == "amod" and tree.tags[word] in ("NNP", "NNPS"):
        return "compound"
    if tree.words[word] == "whose" and word < head:
        return "poss"
    if kind == "iobj" and not tree.children(head, "obj"):
        return "obj"
    if kind == "mark" and tree.tags[word] == "TO":
        return "aux"
    if kind == "nsubj" and any(tree.words[other] == "there" for other in tree.children(head, "expl")):
        return "attr"
    if kind == "expl" and tree.words[word] != "there":
        return "nsubj" if word < head or tree.pos[head] == "AUX" else "obj"
    if kind == "xcomp" and tree.pos[word] in (*_NOMINAL, "ADJ"):
        acted_on = tree.children(head, "obj") or "aux:pass" in (tree.labels[other] for other in tree.children(head))
        return "oprd" if acted_on else "attr"
    if label == "npadvmod" and tree.pos[word] == "NUM" and tree.pos[head] in _NOMINAL:
        return "nummod"
    return "dep" if label == "root" else label
