"""Similarity on STS 2012 and on contrasting triples: python -m benchmarks.similarity --data FOLDER"""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from relations.annotation import forget
from relations.logic.forms import MODES
from relations.sts.corpus import Rated, read_split
from relations.sts.model import WEIGHTS, shared_model
from relations.sts.reading import Reading, read
from relations.sts.scoring import Comparison, compare, scores, similarities, similarity
from relations.sts.train import fit, unrelated_pairs

TRIPLES = Path(__file__).with_name("triples")
ABLATION = {
    "Nine scores and proof features": ("score", "proof"),
    "Seven WordNet scores": ("wordnet",),
    "All of the paper's features": ("score", "proof", "wordnet"),
}
COSINE = "vector:cosine"


class Scored:
    """Pairs with their ratings and features. Proofs are let go, since thousands of them fill the memory."""

    def __init__(self, pairs: Sequence[Rated], readings: Mapping[str, Reading], *, drop_unbound: bool = True) -> None:
        found = (compare(readings[pair.left], readings[pair.right], drop_unbound=drop_unbound) for pair in pairs)
        self.comparisons = [Comparison({}, c.features, "", c.contradiction_weight, c.evident) for c in found]
        self.rows = [comparison.features for comparison in self.comparisons]
        self.ratings, self.genres = np.array([p.score for p in pairs]), np.array([p.genre for p in pairs])

    def feature(self, name: str) -> np.ndarray:
        return np.array([features[name] for features in self.rows])

    def pearson(self, found: np.ndarray, genre: str = "") -> float:
        chosen = np.char.startswith(self.genres, genre)
        return float(np.corrcoef(found[chosen], self.ratings[chosen])[0, 1])

    def show(self, name: str, found: np.ndarray) -> None:
        row(name, *(self.pearson(found, genre) for genre in ("", *np.unique(self.genres))), digits=4)


def show_sts(data: Path) -> None:
    training, testing = read_split(data, "train"), read_split(data, "test")
    readings = read(text for pair in training + testing for text in (pair.left, pair.right))
    training += unrelated_pairs(training, readings)
    header("Pearson on the test pairs", "Pooled", *sorted({pair.genre for pair in testing}))
    for drop_unbound, label in ((False, "unbound kept"), (True, "unbound dropped")):
        train, test = (Scored(pairs, readings, drop_unbound=drop_unbound) for pairs in (training, testing))
        for mode in MODES:
            test.show(f"Prover alone, {mode}, {label}", test.feature(f"score:{mode}:mean"))
        for name, families in ABLATION.items():
            if drop_unbound or "score" in families:
                found = fit(train.rows, train.ratings.tolist(), families).predict(test.rows)
                test.show(f"{name}, {label}" if "score" in families else name, found)
    for name, families in {
        "All with vectors": ("score", "proof", "wordnet", "vector"),
        "Every feature but the prover's": ("wordnet", "vector", "class", "share", "surface"),
    }.items():
        test.show(name, fit(train.rows, train.ratings.tolist(), families).predict(test.rows))
    test.show("Every feature: the shipped model", shared_model().predict(test.rows))
    shipped, cosines = scores(shared_model(), test.comparisons), test.feature(COSINE)
    test.show("The same with the contradiction rule: `similarity`", shipped)
    test.show("MiniLM's cosine alone", cosines)
    draws = np.random.default_rng(0).integers(len(shipped), size=(1000, len(shipped)))
    ours, theirs = (np.array([np.corrcoef(s[d], test.ratings[d])[0, 1] for d in draws]) for s in (shipped, cosines))
    header("Pooled Pearson, bootstrap over pairs", "2.5%", "97.5%")
    row("`similarity`", *np.percentile(ours, [2.5, 97.5]), digits=4)
    row("Its gain over MiniLM", *np.percentile(ours - theirs, [2.5, 97.5]), digits=4)
    show_left_out(train, test)


def show_left_out(train: Scored, test: Scored) -> None:
    header("Genre left out of training", "Pearson on its test pairs", "MiniLM's")
    for genre in np.unique(test.genres):
        kept = np.flatnonzero(train.genres != genre)
        model = fit([train.rows[pair] for pair in kept], train.ratings[kept].tolist())
        found = scores(model, test.comparisons), test.feature(COSINE)
        row(genre, *(test.pearson(own, genre) for own in found), digits=4)


def show_triples(split: str) -> None:
    lines = [line.split("\t") for line in (TRIPLES / f"{split}.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    readings = read(text for line in lines for text in line[2:])
    found = [compare(readings[line[2]], readings[other]) for line in lines for other in line[3:]]
    systems = {
        "`similarity`": scores(shared_model(), found),
        "Without the rule": shared_model().predict([comparison.features for comparison in found]),
        "Prover alone": np.array([comparison.features["score:full:mean"] for comparison in found]),
        "MiniLM alone": np.array([comparison.features[COSINE] for comparison in found]),
    }
    kinds = np.array([f"{line[0]} against {line[1]}" for line in lines])
    header(f"Paraphrase scores higher, % of {split} triples", "Triples", *systems)
    for kind in (*np.unique(kinds), ""):
        chosen = np.char.startswith(kinds, kind)
        row(kind or "all", chosen.sum(), *(100 * (s[::2] > s[1::2])[chosen].mean() for s in systems.values()))


def show_speed(data: Path) -> None:
    pairs = [(pair.left, pair.right) for pair in read_split(data, "train")[::20]]
    similarity("The models load.", "They do so once.")
    header("Processor ms a pair, from text to score", "Words a text", "Mean")
    words = np.mean([len(text.split()) for pair in pairs for text in pair])
    for name, run in {
        "One by one": lambda: [similarity(*p) for p in pairs],
        "Batch": lambda: similarities(pairs),
    }.items():
        forget()
        started = time.process_time()
        run()
        row(name, words, 1000 * (time.process_time() - started) / len(pairs))
    click.echo(f"\nThe weights take {WEIGHTS.stat().st_size // 1000} kB.")


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds sts2012/.")
@click.option("--dev", is_flag=True, help="Score only the development triples, and no test data.")
def main(data: Path, dev: bool) -> None:
    click.echo(describe_cpu())
    show_triples("dev" if dev else "test")
    if not dev:
        show_speed(data)
        show_sts(data)


if __name__ == "__main__":
    main()
