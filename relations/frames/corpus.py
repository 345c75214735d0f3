"""Reads FrameNet 1.7 from its XML files, which is many times faster than NLTK's reader, and splits it."""

import random
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from relations.errors import InputError
from relations.frames.lexicon import Target, Words
from relations.frames.tagsets import penn_tag
from relations.roles.tags import Argument

Element = tuple[str, str]  # frame, name

_NS = "{http://framenet.icsi.berkeley.edu}"
RELATIONS = ("Inheritance", "Using", "Perspective_on", "Subframe", "Causative_of", "Inchoative_of")


@dataclass(frozen=True, slots=True)
class Instance:
    frame: str
    unit: str
    target: Target
    elements: list[Argument]  # left to right; null instantiations and second layers are left out


@dataclass(slots=True)
class Sentence:
    cased: list[str]
    words: Words
    running: bool  # from a fully annotated document, and not picked to illustrate a lexical unit
    instances: list[Instance] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Corpus:
    types: dict[str, dict[str, str]]  # by frame and element: "Core", "Peripheral", ...
    units: dict[str, tuple[str, str, str]]  # by ID: frame, words, part of speech
    links: list[tuple[str, Element, Element]]  # relation, child, parent
    sentences: list[Sentence]

    def parents(self, relations: Sequence[str] = RELATIONS) -> dict[Element, list[Element]]:
        found = defaultdict(list)
        for relation, child, parent in self.links:
            if relation in relations:
                found[child].append(parent)
        return dict(found)


def ancestors(parents: dict[Element, list[Element]], element: Element) -> list[Element]:
    """Nearest first, each once."""
    found = [element]
    for member in found:
        found.extend(parent for parent in parents.get(member, ()) if parent not in found)
    return found[1:]


def anchor(unit: str, pos: str) -> str:
    """The word of a lexical unit that is looked up."""
    return unit.split()[0 if pos == "v" else -1]


def find_framenet() -> Path:
    import nltk.data

    try:
        return Path(nltk.data.find("corpora/framenet_v17").path)
    except LookupError as error:
        raise InputError("FrameNet is not installed: run `python -m nltk.downloader framenet_v17`.") from error


def read_framenet(folder: Path) -> Corpus:
    if not (folder / "frRelation.xml").is_file():
        raise InputError(f"{folder} has no frRelation.xml: give the framenet_v17 folder.")
    corpus = Corpus({}, {}, [], [])
    for path in sorted(folder.glob("frame/*.xml")):
        root = ElementTree.parse(path).getroot()
        frame = root.attrib["name"]
        corpus.types[frame] = {node.attrib["name"]: node.attrib["coreType"] for node in root.iter(f"{_NS}FE")}
        for node in root.iter(f"{_NS}lexUnit"):
            name, _, pos = node.attrib["name"].lower().rpartition(".")
            words = re.sub(r"\(.*?\)+|\[.*?\]|_", " ", name).split()  # "fall (upon)", "pot [cooking]"
            if words and node.get("status") != "Problem":
                corpus.units[node.attrib["ID"]] = frame, " ".join(words), pos
    for kind in ElementTree.parse(folder / "frRelation.xml").getroot():
        for relation in kind:
            child, parent = relation.attrib["subFrameName"], relation.attrib["superFrameName"]
            corpus.links.extend(
                (kind.attrib["name"], (child, link.attrib["subFEName"]), (parent, link.attrib["superFEName"]))
                for link in relation
            )
    by_text: dict[str, Sentence] = {}
    for path in [*sorted(folder.glob("fulltext/*.xml")), *sorted(folder.glob("lu/*.xml"))]:
        root = ElementTree.parse(path).getroot()
        for node in root.iter(f"{_NS}sentence"):
            _read_sentence(node, root.get("ID"), corpus, by_text)
    corpus.sentences.extend(sentence for sentence in by_text.values() if sentence.instances)
    return corpus


def _read_sentence(node: ElementTree.Element, unit_id: str | None, corpus: Corpus, known: dict[str, Sentence]) -> None:
    """Add the node's annotations to the sentence with its text. A full-text file has no `unit_id` of its own."""
    text = (node.findtext(f"{_NS}text") or "").rstrip()
    tokens = list(re.finditer(r"\S+", text))
    starts, ends = [token.start() for token in tokens], [token.end() for token in tokens]

    def spans(layer: ElementTree.Element) -> list[Argument]:
        placed = (label.attrib for label in layer if "start" in label.attrib and "end" in label.attrib)
        found = ((a["name"], bisect_right(ends, int(a["start"])), bisect_right(starts, int(a["end"]))) for a in placed)
        return [span for span in found if span[1] < span[2]]

    if text not in known:
        tags = [""] * len(tokens)
        for layer in node.iter(f"{_NS}layer"):
            if (name := layer.attrib["name"]) in ("BNC", "PENN"):
                for tag, start, end in reversed(spans(layer)):
                    tags[start:end] = [penn_tag(name, tag)] * (end - start)
        cased = [token[0] for token in tokens]
        known[text] = Sentence(cased, Words([word.lower() for word in cased], tags), running=unit_id is None)
    instances = known[text].instances
    for annotation in node.iter(f"{_NS}annotationSet"):
        unit = corpus.units.get(annotation.get("luID") or unit_id or "")
        layers = {layer.get("name"): layer for layer in annotation if layer.get("rank") == "1"}
        if not unit or annotation.get("status") == "UNANN" or "Target" not in layers or "FE" not in layers:
            continue
        frame, words, pos = unit
        if evoking := sorted(word for _, start, end in spans(layers["Target"]) for word in range(start, end)):
            target = Target(evoking[0 if pos == "v" else -1], anchor(words, pos), pos)
            elements = {span[1:]: span for span in spans(layers["FE"]) if span[0] in corpus.types[frame]}
            if not any((seen.frame, seen.target) == (frame, target) for seen in instances):
                instances.append(Instance(frame, words, target, [elements[span] for span in sorted(elements)]))


def split(sentences: Sequence[Sentence], seed: int = 0) -> tuple[list[Sentence], list[Sentence], list[Sentence]]:
    """Training (85%), development (5%) and test (10%).

    Sentences that differ only in case, spacing or punctuation stay together.
    """
    groups = defaultdict(list)
    for sentence in sentences:
        groups[re.sub(r"\W", "", "".join(sentence.words.texts))].append(sentence)
    keys = random.Random(seed).sample(sorted(groups), len(groups))
    first, second = round(0.85 * len(keys)), round(0.9 * len(keys))
    train, dev, test = (
        [sentence for key in part for sentence in groups[key]]
        for part in (keys[:first], keys[first:second], keys[second:])
    )
    return train, dev, test
