"""Trains the shipped English parser: python -m benchmarks.parser.english --data FOLDER

Needs NLTK's framenet_v17 and wordnet. A stopped run goes on from the work folder.
"""

import random
import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import click

from qa.squad import load_squad
from relations import parser
from relations.decoding import decode
from relations.frames.corpus import find_framenet
from relations.parser.storage import SHIPPED
from ui.progress import stage_bars

data_option = click.option(
    "--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the treebanks, novels and qa/."
)
work_option = click.option("--work", default="work/parser", type=Path, help="Where finished steps are kept.")


def treebank(data: Path, split: str) -> list[parser.Tree]:
    return parser.read_trees(data / "ud_en_ewt" / f"en_ewt-ud-{split}.conllu.gz")


def open_text(data: Path) -> list[str]:
    """Paragraphs in a fixed random order, so that any stretch of them is a fair sample."""
    texts = sorted({*_novels(data), *_question_sets(data), *_framenet(), *_glosses()})
    random.Random(0).shuffle(texts)
    return texts


def _novels(data: Path) -> Iterator[str]:
    with tarfile.open(data / "novels.tar.xz") as archive:
        for member in archive:
            yield from decode(archive.extractfile(member).read()).splitlines()


def _question_sets(data: Path) -> Iterator[str]:
    """Without the held-out articles, or QA-SRL's questions, which are made from a pattern."""
    for path in (data / "qa").glob("*.json.gz"):
        for example in (example for example in load_squad(path).examples if not example.held_out):
            yield from [example.context] if "qasrl" in path.name else [example.context, example.question]


def _framenet() -> Iterator[str]:
    for path in (path for kind in ("lu", "fulltext") for path in (find_framenet() / kind).glob("*.xml")):
        for text in ElementTree.parse(path).iterfind(".//{*}text"):
            yield " ".join((text.text or "").replace("``", '"').replace("''", '"').split())


def _glosses() -> Iterator[str]:
    from nltk.corpus import wordnet

    for sense in wordnet.all_synsets():
        yield from [*sense.definition().split("; "), *sense.examples()]


@click.command(help=__doc__)
@data_option
@work_option
def main(data: Path, work: Path) -> None:
    with stage_bars() as progress:
        model = parser.train(treebank(data, "train"), open_text(data), work=work, progress=progress)
    parser.save(model, SHIPPED)
    gold = treebank(data, "dev")
    click.echo(parser.score(gold, model.parse(tree.words for tree in gold)))


if __name__ == "__main__":
    main()
