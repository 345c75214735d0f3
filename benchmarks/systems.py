"""relqa and its peers behind one call: a task in, an outcome for each question out."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qa.evaluation import Outcome, evaluate
from qa.squad import QuestionSet


@dataclass(frozen=True)
class Task:
    questions: QuestionSet
    given_passage: bool = False


def run_relqa(task: Task) -> list[Outcome]:
    return list(evaluate(task.questions, given_passage=task.given_passage))


class Peer:
    """One of peer.py's pipelines in a process of its own, idle between tasks."""

    def __init__(self, python: Path, kind: str) -> None:
        command = [python, Path(__file__).with_name("peer.py"), kind]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.request(question="Who won?", passage="Ann beat Bo.")  # waits until the models are loaded and warm

    def request(self, **request: Any) -> dict[str, Any]:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def __call__(self, task: Task) -> list[Outcome]:
        articles = task.questions.articles
        self.request(documents=[f"{title.replace('_', ' ')}. {text}" for title, texts in articles for text in texts])
        outcomes = []
        for example in task.questions.examples:
            reply = self.request(
                question=example.question, **({"passage": example.context} if task.given_passage else {})
            )
            outcomes.append(Outcome(example, reply["answer"], reply["seconds"]))
        return outcomes

    def close(self) -> None:
        self.process.communicate()
