"""The question sets of the benchmark, and how each is asked."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import behaviour
from qa.behaviour import development as development_templates
from qa.distractors import one_version_each
from qa.squad import Example, QuestionSet, load_squad

_INDEXED = ("squad1-dev", "nq-qed-dev", "sleepqa-dev", "squad2-dev")
UNSEEN_SETS = ("policyqa-dev", "covidqa-200423", "fairytaleqa-val")  # each is left out of training in turn
_OFF_TOPIC = (("squad1-dev", "sleepqa-dev"), ("nq-qed-dev", "policyqa-dev"), ("sleepqa-dev", "squad1-dev"))
DRAWS = 3
BEHAVIOUR_QUESTIONS = 450  # ten of each template
GIVEN_QUESTIONS = 240  # one sentence each, so the peers are quick


@dataclass(frozen=True)
class Task:
    """Each part is a collection of its own, with the questions to ask of it."""

    name: str
    parts: list[QuestionSet]
    given_passage: bool = False


def tasks(data: Path, most: int, *, development: bool = False) -> Iterator[Task]:
    """At most `most` questions of each indexed set, drawn with a fixed seed from held-out or development articles."""

    def load(name: str) -> QuestionSet:
        return load_squad(data / "qa" / f"{name}.json.gz")

    def sample(whole: QuestionSet, count: int, keep: Callable[[Example], bool] = bool) -> QuestionSet:
        examples = [example for example in whole.examples if example.held_out != development and keep(example)]
        random.Random(0).shuffle(examples)
        return replace(whole, examples=examples[:count])

    roles = replace(load("qasrl-gs-dev"), articles=[])
    yield Task("qasrl manner", [sample(roles, GIVEN_QUESTIONS, lambda e: e.record["wh"] == "how")], given_passage=True)
    yield Task("qasrl others", [sample(roles, GIVEN_QUESTIONS, lambda e: e.record["wh"] != "how")], given_passage=True)
    templates = development_templates if development else behaviour
    yield Task("behaviour", [QuestionSet([], templates.examples(BEHAVIOUR_QUESTIONS, seed=1))], given_passage=True)
    fewer = most * 2 // 3  # of the secondary sets, since the better peer takes seconds over each question
    for name in (*_INDEXED, *UNSEEN_SETS):
        yield Task(name, [sample(load(name), most if name in _INDEXED else fewer)])
    for name, move, count in (("adv-addsent", False, most), ("adv-addsent moved", True, fewer)):
        draws = [one_version_each(load("adv-addsent"), random.Random(seed), move=move) for seed in range(DRAWS)]
        yield Task(name, [sample(draw, count // DRAWS) for draw in draws])
    parts = []
    for asked, documents in _OFF_TOPIC:
        examples = sample(load(asked), fewer // len(_OFF_TOPIC)).examples
        parts.append(QuestionSet(load(documents).articles, [replace(example, answers=()) for example in examples]))
    yield Task("off-topic", parts)
