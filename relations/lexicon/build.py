"""Compiles NLTK's WordNet 3.0: python -m relations.lexicon.build --data FOLDER

Information content is counted on the novels and the question sets' paragraphs in the data folder.
"""

import gzip
import json
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from nltk.corpus import wordnet as source

from relations.lexicon.wordnet import GLOSSES, POS, TABLES
from relations.models.arrays import save_arrays

_SYNSET_LINKS = {
    "hypernym": ("hypernyms", "instance_hypernyms"),
    "similar": ("similar_tos",),
    "entailment": ("entailments",),
    "cause": ("causes",),
    "attribute": ("attributes",),
    "holonym": ("part_holonyms", "member_holonyms"),
}
_SENSE_LINKS = {"antonym": ("antonyms",), "derivation": ("derivationally_related_forms",), "pertainym": ("pertainyms",)}
_MODERN_WEIGHT = 5  # the paragraphs are far fewer than the novels, and far more like people's documents


def compile_tables(counts: Mapping[str, float]) -> tuple[dict[str, Any], list[str]]:
    synsets = list(source.all_synsets())
    synset_number = {synset.name(): number for number, synset in enumerate(synsets)}
    spellings = sorted(set(source.all_lemma_names()), key=lambda name: name.replace("_", " "))
    senses: list[Any] = []
    sizes = []
    for name in spellings:
        own = {_key(lemma): lemma for pos in POS for lemma in source.lemmas(name, pos)}
        senses += own.values()
        sizes.append(len(own))
    sense_number = {_key(sense): number for number, sense in enumerate(senses)}
    uses = dict(line.split()[::2] for line in source.raw("cntlist.rev").splitlines())
    categories = sorted({synset.lexname() for synset in synsets})
    tables = {
        "words": _joined(name.replace("_", " ") for name in spellings),
        "categories": _joined(categories),
        "senses_of_word": np.array(sizes, dtype=np.uint8),
        "synset_of_sense": np.array([synset_number[sense.synset().name()] for sense in senses], dtype=np.int32),
        "uses": np.array([min(int(uses.get(sense.key(), 0)), 255) for sense in senses], dtype=np.uint8),
        "pos": np.array([POS.index(synset.pos().replace("s", "a")) for synset in synsets], dtype=np.uint8),
        "category": np.array([categories.index(synset.lexname()) for synset in synsets], dtype=np.uint8),
        "information": _information(synsets, counts),
    }
    for link, methods in _SYNSET_LINKS.items():
        tables |= _lists(link, [[synset_number[s.name()] for s in _follow(synset, methods)] for synset in synsets])
    for link, methods in _SENSE_LINKS.items():
        tables |= _lists(link, [[sense_number[_key(s)] for s in _follow(sense, methods)] for sense in senses])
    return tables, [synset.definition() for synset in synsets]


def count_words(data: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text, weight in _texts(data):
        counts.update({word: weight * n for word, n in Counter(re.findall("[a-z]+", text.lower())).items()})
    return counts


def _texts(data: Path) -> Iterator[tuple[str, int]]:
    with tarfile.open(data / "novels.tar.xz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield file.read().decode(errors="replace"), 1
    for path in sorted(data.glob("qa/*.json.gz")):
        articles = json.loads(gzip.decompress(path.read_bytes()))["data"]
        yield " ".join({part["context"] for article in articles for part in article["paragraphs"]}), _MODERN_WEIGHT


def _information(synsets: Sequence[Any], counts: Mapping[str, float]) -> np.ndarray:
    """Resnik's counting: a word's count is shared among its senses, and passed up to everything above them."""
    own: dict[Any, float] = defaultdict(lambda: 1.0)
    for word, count in counts.items():
        if count > 1 and (meanings := source.synsets(word)):
            for synset in meanings:
                own[synset] += count / len(meanings)
    below: dict[Any, float] = defaultdict(float)
    totals: dict[str, float] = defaultdict(float)
    for synset in synsets:
        totals[synset.pos()] += own[synset]
        for above in {above for path in synset.hypernym_paths() for above in path}:
            below[above] += own[synset]
    return np.array([np.log(totals[synset.pos()] / below[synset]) for synset in synsets], dtype=np.float16)


def _key(sense: Any) -> tuple[str, str]:
    return sense.name().lower(), sense.synset().name()


def _follow(item: Any, methods: Iterable[str]) -> list[Any]:
    return [target for method in methods for target in getattr(item, method)()]


def _joined(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), dtype=np.uint8)


def _lists(name: str, lists: Sequence[Sequence[int]]) -> dict[str, np.ndarray]:
    values = np.array([value for values in lists for value in sorted(values)], dtype=np.int32)
    return {name: values, f"{name}:lengths": np.array([*map(len, lists)], dtype=np.uint8)}


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds novels.tar.xz, qa/.")
def main(data: Path) -> None:
    tables, glosses = compile_tables(count_words(data))
    save_arrays(TABLES, tables)
    save_arrays(GLOSSES, {"glosses": _joined(glosses)})
    TABLES.with_name("WORDNET-LICENSE.txt").write_text(source.license())


if __name__ == "__main__":
    main()
