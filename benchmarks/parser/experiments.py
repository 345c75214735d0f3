"""The paper's experiments: python -m benchmarks.parser.experiments --data FOLDER

Models are kept in the work folder, so a second run only scores them.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import click
import numpy as np

from benchmarks.parser.english import data_option, open_text, treebank, work_option
from benchmarks.report import header, row
from relations.parser import Parser, Tree, compare, read_trees, score
from relations.parser.atoms import lay_out, look_up
from relations.parser.features import META_TEMPLATES, base_features, shares_of
from relations.parser.parts import tree_parts
from relations.parser.steps import Steps
from relations.parser.supervised import Supervised
from relations.parser.tagger import NO_CLASSES
from relations.parser.training import Text
from relations.parser.treebank import Treebank
from relations.parser.trees import projective
from relations.parser.unlabelled import Chunk, store_text

COLUMNS = ("Baseline", "Meta features", "Word classes", "Both")
BINS = 5


class Trial:
    """The parsers of one treebank and one unlabelled text."""

    def __init__(self, trees: Sequence[Tree], chunks: Sequence[Chunk], gold: Sequence[Tree], steps: Steps) -> None:
        self.treebank, self.gold, self.steps = Treebank(trees), gold, steps
        self.text, self.words = Text(chunks, self.treebank, steps), sum(chunk.words for chunk in chunks)
        self.parsed = cache(self._parsed)

    def parser(self, classes: bool = False, meta: Sequence[str] = ()) -> Parser:
        supervised = Supervised(self.treebank, self.text.classes() if classes else NO_CLASSES, self.steps)
        baseline = supervised.parser("en")
        return supervised.parser("en", self.text.bands(baseline), meta) if meta else baseline

    def _parsed(self, classes: bool = False, meta: Sequence[str] = ()) -> list[Tree]:
        return self.parser(classes, meta).parse(tree.words for tree in self.gold)

    @cached_property
    def four(self) -> list[list[Tree]]:
        return [self.parsed(classes, meta) for classes in (False, True) for meta in ((), META_TEMPLATES)]

    def uas(self) -> list[str]:
        return [f"{score(self.gold, parsed).uas:.2f}" for parsed in self.four]

    def gain(self, parsed: Sequence[Tree], before: Sequence[Tree]) -> str:
        gain = compare(self.gold, parsed, before)
        return f"{gain.uas:+.2f} ({gain.low:+.2f} to {gain.high:+.2f}), p {gain.p:.4f}"


def show_scores(name: str, trial: Trial) -> None:
    header(name, "UAS", "LAS", "UAS with punctuation", "Universal tags", "Gain over the baseline")
    for column, parsed in zip(COLUMNS, trial.four, strict=True):
        found, gain = score(trial.gold, parsed), trial.gain(parsed, trial.four[0]) if column != COLUMNS[0] else ""
        row(column, found.uas, found.las, found.uas_with_punctuation, found.pos, gain, digits=2)
    click.echo(f"\nMeta features on top of word classes: {trial.gain(trial.four[3], trial.four[2])}")


def show_templates(trial: Trial) -> None:
    header("Meta templates, without word classes", "UAS", "Gain over the baseline")
    for meta in (*((name,) for name in META_TEMPLATES), META_TEMPLATES[:3], META_TEMPLATES):
        parsed = trial.parsed(False, meta)
        row(", ".join(meta), score(trial.gold, parsed).uas, trial.gain(parsed, trial.four[0]), digits=2)


def show_unknown(trial: Trial) -> None:
    """By how many features of a sentence's right tree are in no tree of the treebank."""
    baseline = trial.parser()
    known = np.unique(np.concatenate(tree_features(baseline, trial.treebank.trees)))
    own = tree_features(baseline, trial.gold)
    missing = [(look_up(known, keys) < 0).sum() for keys in own]
    unknown = np.array(missing) / [len(tree.words) for tree in trial.gold]
    header("Unknown features a word", *COLUMNS)
    for some in np.array_split(np.argsort(unknown, kind="stable"), BINS):
        uas = (score([trial.gold[n] for n in some], [parsed[n] for n in some]).uas for parsed in trial.four)
        row(f"{unknown[some[0]]:.0f} to {unknown[some[-1]]:.0f}", *uas)


def tree_features(parser: Parser, trees: Sequence[Tree]) -> list[np.ndarray]:
    sheet, layout, found = lay_out([tree.words for tree in trees]), parser.trees.scorer.layout, []
    parser.tagger.tag(sheet)
    for root, tree in zip(sheet.roots, trees, strict=True):
        parts = tree_parts(np.array(projective(tree.heads), np.int32))
        keys, starts = base_features(
            layout, sheet.atoms[root:], shares_of(layout, sheet.atoms, root, len(tree.words)), parts
        )
        found.append(keys[: starts[-1]].copy())
    return found


def show_chinese(folder: Path, split: str, steps: Steps) -> None:
    train, gold = (read_trees(folder / f"zh-ud-{name}.conllu.gz") for name in ("train", split))
    header("Chinese sentences with trees", "Unlabelled words", *COLUMNS, "Gain of both")
    for count in (len(train) // 10, len(train) // 2):
        trial = Trial(train[:count], store_text([tree.words for tree in train[count:]], "en", steps), gold, steps)
        row(count, trial.words, *trial.uas(), trial.gain(trial.four[3], trial.four[0]))
    row(len(train), 0, f"{score(gold, Trial(train, [], gold, steps).parsed()).uas:.2f}", "", "", "", "")


@click.command(help=__doc__)
@data_option
@work_option
@click.option("--development", is_flag=True, help="Score the development data, not the test data.")
@click.option("--only", multiple=True, type=click.Choice(["chinese", "main", "text", "templates", "unknown", "trees"]))
def main(data: Path, work: Path, development: bool, only: Sequence[str]) -> None:
    steps, split = Steps(work), "dev" if development else "test"
    if not only or "chinese" in only:
        show_chinese(data / "ud_zh_gsd_r1.4", split, steps)
    if only == ("chinese",):
        return
    train, gold, chunks = treebank(data, "train"), treebank(data, split), store_text(open_text(data), "en", steps)
    whole = Trial(train, chunks, gold, steps)
    if not only or "main" in only:
        show_scores("English", whole)
    if not only or "text" in only:
        header("Unlabelled words", *COLUMNS)
        own_classes = Trial(train, [], gold, steps).parsed(True)  # from the treebank's words alone
        row(0, score(gold, whole.four[0]).uas, "", score(gold, own_classes).uas, "", digits=2)
        for trial in (*(Trial(train, chunks[: len(chunks) // n], gold, steps) for n in (100, 10)), whole):
            row(f"{trial.words:,}", *trial.uas())
    if not only or "templates" in only:
        show_templates(whole)
    if not only or "unknown" in only:
        show_unknown(whole)
    if not only or "trees" in only:
        header("Sentences with trees", *COLUMNS)
        for trial in (*(Trial(train[::n], chunks, gold, steps) for n in (100, 10)), whole):
            row(f"{len(trial.treebank.trees):,}", *trial.uas())


if __name__ == "__main__":
    main()
