"""Parses sentences with spaCy and presents them in the dependency view."""

import threading
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from relations.inversion import repaired
from relations.models.spacy_model import english
from relations.syntax import DEPENDENCIES, Parse, Placed, Token

_RENAMED = {
    "ROOT": "root",
    "dobj": "obj",
    "dative": "iobj",
    "acomp": "attr",
    "csubjpass": "csubj",
    "predet": "det",
    "preconj": "cc",
    "quantmod": "advmod",
    "nmod": "compound",
    "prep": "stranded",  # what is left once the prepositions with an object have been moved under it
    "agent": "stranded",
    "pobj": "nmod",
    "pcomp": "advcl",
}
_LABELS = {**{label: label for label in DEPENDENCIES}, **_RENAMED}
_NOUN_PLACES = ("nsubj", "nsubjpass", "obj", "iobj", "agent", "obl", "nmod", "poss", "conj", "appos")
_NO_NAME = ("", -1)
_lock = threading.Lock()  # a spaCy pipeline adds to its vocabulary as it runs


def parse_sentences(sentences: Sequence[str]) -> list[Parse]:
    """One tree for each text, which is taken to be a single sentence."""
    return [repaired(parse, _parse) for parse in _parse(sentences, placed_words(sentences))]


def placed_words(sentences: Sequence[str]) -> list[Placed]:
    nlp = english()
    with _lock:
        return [[(t.text, t.idx) for t in nlp.tokenizer(text) if not t.is_space] for text in sentences]


def parse_words(sentences: Sequence[Sequence[str]]) -> list[Parse]:
    """Trees over sentences that are already cut into words. Their text is the words with a space between."""
    starts = [accumulate((len(word) + 1 for word in words), initial=0) for words in sentences]
    placed = [list(zip(words, offsets, strict=False)) for words, offsets in zip(sentences, starts, strict=True)]
    return _parse([" ".join(words) for words in sentences], placed)


def lemmas_and_names(sentences: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[list[tuple[str, str, int]]]:
    """Given words and Penn tags: each word's lemma, and the type and first word of the name that it is part of."""
    from spacy.tokens import Doc

    nlp, found = english(), []
    with _lock:
        docs = (Doc(nlp.vocab, words=list(words), tags=list(tags)) for words, tags in sentences)
        for doc in nlp.pipe(docs, batch_size=64, disable=["tok2vec", "tagger", "parser"]):
            names = _names(doc)
            found.append([(token.lemma_.lower(), *names.get(token.i, _NO_NAME)) for token in doc])
    return found


def _names(doc: Any) -> dict[int, tuple[str, int]]:
    return {token.i: (name.label_, name.start) for name in doc.ents for token in name}


def _parse(sentences: Sequence[str], tokenized: Sequence[Placed]) -> list[Parse]:
    from spacy.tokens import Doc

    nlp, docs = english(), []
    with _lock:
        for words in tokenized:
            doc: Any = Doc(nlp.vocab, words=[word for word, _ in words])
            if words:  # 1 starts a sentence and -1 forbids it, so that the parser makes one tree
                doc.from_array(["SENT_START"], np.array([1] + [-1] * (len(words) - 1)).astype(np.uint64))
            docs.append(doc)
        return [
            Parse(text, _tokens(doc, [start for _, start in words]))
            for text, words, doc in zip(sentences, tokenized, nlp.pipe(docs, batch_size=64), strict=True)
        ]


def _tokens(doc: Any, starts: Sequence[int]) -> tuple[Token, ...]:
    heads = [-1 if token.head.i == token.i else token.head.i for token in doc]
    deps = [token.dep_ for token in doc]
    labels = _promote_objects(heads, deps, [token.pos_ for token in doc])
    names, tokens = _names(doc), []
    for i, (t, at) in enumerate(zip(doc, starts, strict=True)):
        lemma, pos, tag, name = t.lemma_.lower(), t.pos_, t.tag_, names.get(i, _NO_NAME)
        if name[0] in ("PERSON", "ORG", "GPE") and t.is_title and labels[i] in _NOUN_PLACES and pos != "PROPN":
            lemma, pos, tag = t.lower_, "PROPN", "NNP"  # the name finder knows better than the tagger
        if tag == "VBZ" and pos == "VERB" and i and doc[i - 1].dep_ == "det" and heads[i - 1] == i:
            pos, tag = "NOUN", "NNS"  # "which languages"
        last = i + 1 == len(doc) or doc[i + 1].is_punct
        if last and labels[i] in ("advmod", "dep") and _is_sole_complement(t):
            labels[i] = "attr"  # "Bo is cowardly", "Bo is 52 years old"
        if name[0] == "PERSON" and labels[i] == "npadvmod" and heads[i] == name[1] - 1:
            labels[i] = "obj"
        tokens.append(Token(i, t.text, lemma, pos, tag, heads[i], labels[i], at, at + len(t), *name))
    return tuple(tokens)


def _is_sole_complement(word: Any) -> bool:
    others = (
        other for other in word.head.rights if other.i != word.i and other.dep_ in ("attr", "acomp", "prep", "xcomp")
    )
    return (
        word.head.lemma_ == "be"
        and word.i > word.head.i
        and word.pos_ in ("ADJ", "ADV")
        and not word.is_stop
        and not any(others)
        and word.lower_ not in ("anymore", "longer")
    )


def _promote_objects(heads: list[int], deps: list[str], pos: Sequence[str]) -> list[str]:
    """Put each preposition's object in its place, changing `heads` and `deps`. Gives the view's labels."""
    labels = [_LABELS.get(dep, "dep") for dep in deps]
    # Right to left, so that "out of town" folds up from the inside.
    for word in sorted({heads[i] for i, dep in enumerate(deps) if dep in ("pobj", "pcomp", "prep")}, reverse=True):
        children = [child for child, head in enumerate(heads) if head == word]
        objects = [child for child in children if deps[child] in ("pobj", "pcomp") and pos[child] != "ADP"]
        if not objects and deps[word] == "prep":
            objects = [child for child in children if labels[child] in ("obl", "nmod")]
        if not objects:
            continue
        target, governor = objects[0], heads[word]
        clause = deps[target] == "pcomp"
        if deps[word] in ("ROOT", "conj", "agent"):
            labels[target] = deps[word].lower()
        elif pos[governor] in ("NOUN", "PROPN", "PRON", "NUM"):
            labels[target] = "acl" if clause else "nmod"
        else:
            labels[target] = "advcl" if clause else "obl"
        for child in children:
            heads[child] = target
            if pos[child] == "ADP" and deps[child] == "pcomp":  # the "of" in "because of"
                labels[child] = "case"
        heads[target], heads[word], deps[target] = governor, target, deps[word]
        labels[word] = "mark" if clause else "case"
    return labels
