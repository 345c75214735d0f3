"""Parses sentences with one of relqa's own parsers, and presents them in the dependency view.

Words are cut, lemmas found and names recognised by spaCy. Its tagger and parser do not run.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from relations.inversion import repaired
from relations.parser.conventions import in_view, pos_in_view
from relations.parser.model import Parser
from relations.parser.trees import Tree
from relations.spacy_parser import lemmas_and_names, placed_words
from relations.syntax import Parse, Placed, Token

_NAMES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART")
# For a treebank that has only universal tags.
_PENN = dict(
    pair.split("=")
    for pair in "ADJ=JJ ADP=IN ADV=RB AUX=VB CCONJ=CC DET=DT INTJ=UH NOUN=NN NUM=CD PART=RP PRON=PRP PROPN=NNP "
    "PUNCT=. SCONJ=IN SYM=SYM VERB=VB".split()
)


@dataclass(frozen=True, slots=True)
class Viewer:
    parser: Parser

    def __call__(self, sentences: Sequence[str]) -> list[Parse]:
        """One tree for each text, which is taken to be a single sentence."""
        return [repaired(parse, self._parse) for parse in self._parse(sentences, placed_words(sentences))]

    def _parse(self, sentences: Sequence[str], placed: Sequence[Placed]) -> list[Parse]:
        trees = [*map(_mended, self.parser.parse([word for word, _ in words] for words in placed))]
        found = lemmas_and_names([(tree.words, tree.tags) for tree in trees])
        return [*map(Parse, sentences, map(_tokens, placed, trees, found))]


def _mended(tree: Tree) -> Tree:
    """With Penn tags if the treebank had none, and with "whose" right: EWT never opens a question with it."""
    tags = (_PENN.get(pos, "XX") if tag == "_" else tag for pos, tag in zip(tree.pos, tree.tags, strict=True))
    both = [
        ("PRON", "WP$") if word.lower() == "whose" else own
        for word, own in zip(tree.words, zip(tree.pos, tags, strict=True), strict=True)
    ]
    return replace(tree, pos=[pos for pos, _ in both], tags=[tag for _, tag in both])


def _tokens(placed: Placed, tree: Tree, found: Sequence[tuple[str, str, int]]) -> tuple[Token, ...]:
    tokens, columns = [], zip(placed, found, tree.pos, tree.tags, *in_view(tree), strict=True)
    for index, ((word, start), (lemma, entity, first), pos, tag, head, label) in enumerate(columns):
        if entity in _NAMES and word.istitle() and pos in ("NOUN", "ADJ"):
            lemma, tag = word.lower(), "NNP"  # the name finder knows better than the tagger
        place = (start, start + len(word))
        tokens.append(Token(index, word, lemma, pos_in_view(pos, tag), tag, head, label, *place, entity, first))
    return tuple(tokens)
