"""relqa and its peers behind one call: a task in, an outcome for each question out."""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.tasks import Task
from qa.evaluation import Outcome, evaluate
from qa.ranker.learning import fit
from qa.ranker.train import load_cases
from qa.squad import QuestionSet
from relations.annotation import forget

PEER = Path(__file__).with_name("peer.py")


def run_relqa(task: Task) -> list[Outcome]:
    forget()  # no analysis is left from an earlier task
    return [outcome for part in task.parts for outcome in evaluate(part, given_passage=task.given_passage)]


def run_unseen(task: Task, work: Path) -> list[Outcome]:
    """relqa with a ranker fitted to the last training run's cases, but for those of the task's own set."""
    ranker = fit([case for case in load_cases(work) if case.source != task.name])
    with patch("qa.pipeline.shared_ranker", lambda: ranker):
        return run_relqa(task)


def peer_documents(questions: QuestionSet) -> list[str]:
    """The true paragraphs, each with its article's title in front."""
    return [
        f"{title.replace('_', ' ')}. {paragraph}"
        for title, texts in questions.articles
        for text in texts
        for paragraph in text.split("\n\n")
        if paragraph.strip()
    ]


class Peer:
    """One of peer.py's pipelines in a process of its own, idle between tasks.

    A peer always gives the same answer and takes up to seconds over it, so its answers are kept in `work`.
    """

    def __init__(self, python: Path, kind: str, work: Path) -> None:
        work.mkdir(exist_ok=True)
        self._log = work / f"peer-{kind}.jsonl"
        self._known = dict(map(json.loads, self._log.read_text().splitlines())) if self._log.exists() else {}
        self._process = subprocess.Popen([python, PEER, kind], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._request(question="Who won?", passage="Ann beat Bo.")  # waits until the models are loaded and warm

    def __call__(self, task: Task, *, timed: bool = False) -> list[Outcome]:
        """With `timed`, every question is asked afresh; without, the outcomes have no time."""
        outcomes = []
        for part in task.parts:
            documents = peer_documents(part)
            self._request(documents=documents)
            collection = _digest(documents)
            for example in part.examples:
                request = {"question": example.question, **({"passage": example.context} if task.given_passage else {})}
                key, seconds = _digest([collection, request]), float("nan")
                if timed or key not in self._known:
                    reply = self._request(**request)
                    self._known[key], seconds = reply["answer"], reply["seconds"] if timed else seconds
                    with self._log.open("a") as log:
                        print(json.dumps([key, reply["answer"]]), file=log)
                outcomes.append(Outcome(example, self._known[key], seconds))
        return outcomes

    def close(self) -> None:
        self._process.communicate()

    def _request(self, **request: Any) -> dict[str, Any]:
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def _digest(value: Any) -> str:
    return hashlib.sha1(json.dumps(value).encode()).hexdigest()
