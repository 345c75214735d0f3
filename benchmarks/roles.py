"""The role labeller's accuracy and speed: python -m benchmarks.roles --data FOLDER"""

import time
from collections import defaultdict
from pathlib import Path

import click

import relations
from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from qa.scoring import token_f1
from qa.squad import QuestionSet, load_squad
from relations.annotation import annotate_parse, forget
from relations.roles.propbank import read_propbank
from relations.roles.scoring import span_scores
from relations.spacy_parser import parse_words


def show_propbank(folder: Path, split: str) -> None:
    sentences = list(read_propbank(folder, split))
    parses = parse_words([sentence.words for sentence in sentences])
    gold = [sentence.frames for sentence in sentences]
    header(f"PropBank {split}, labelled spans", "Precision", "Recall", "F1")
    for name, given in (("Predicates given", True), ("Predicates found", False)):
        annotations = (annotate_parse(p, list(own) if given else None) for p, own in zip(parses, gold, strict=True))
        predicted = [{frame.predicate: frame.arguments for frame in found.frames} for found in annotations]
        row(name, *span_scores(gold, predicted).values())


def show_coverage(questions: QuestionSet, development: bool) -> None:
    """The share of QA-SRL's questions with an answer that matches a role of their verb, from raw text."""
    matched = defaultdict(list)
    for example in (example for example in questions.examples if example.held_out != development):
        verb = len(" ".join([*example.context.split(" ")[: example.record["verb_idx"]], ""]))
        frames = [frame for sentence in relations.analyze(example.context) for frame in sentence.frames]
        own = [frame for frame in frames if frame.predicate.start_char == verb]
        stated = [role.text for frame in own for role in frame.roles]
        implicit = [role.text for frame in own for role in frame.implicit_roles]
        for name, roles in (("Roles", stated), ("With implicit roles", stated + implicit)):
            matched[name].append(any(token_f1(role, example.answers) >= 0.5 for role in roles))
    header("QA-SRL", "Questions", "% whose answer matches a role")
    for name, values in matched.items():
        row(name, len(values), 100 * sum(values) / len(values))


def show_speed(questions: QuestionSet) -> None:
    text = "\n\n".join(paragraph for _, paragraphs in questions.articles for paragraph in paragraphs[:3])
    relations.analyze("The models are loaded before the clock starts.")
    forget()
    started = time.perf_counter()
    sentences = relations.analyze(text)
    roles = sum(len(sentence.roles) for sentence in sentences)
    seconds = time.perf_counter() - started
    words = sum(len(sentence.annotation.parse.tokens) for sentence in sentences)
    header("Tokens", "Roles", "Tokens a second", "Words a second, punctuation apart")
    row(words, roles, round(words / seconds), round(len(text.split()) / seconds))


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds propbank_ewt/, qa/.")
@click.option("--development", is_flag=True, help="Score the development data, not the test data.")
@click.option("--only", type=click.Choice(["propbank", "qasrl", "speed"]))
def main(data: Path, development: bool, only: str | None) -> None:
    click.echo(describe_cpu())
    if only in (None, "propbank"):
        show_propbank(data / "propbank_ewt", "dev" if development else "test")
    if only in (None, "qasrl"):
        show_coverage(load_squad(data / "qa" / "qasrl-gs-dev.json.gz"), development)
    if only in (None, "speed"):
        show_speed(load_squad(data / "qa" / "squad1-dev.json.gz"))


if __name__ == "__main__":
    main()
