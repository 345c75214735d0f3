"""The record of a proof: what proved each predicate, or why it was dropped."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from relations.logic.forms import LogicForm, Predicate

Status = Literal["proved", "not stated", "unbound", "contradicted"]


class Step(NamedTuple):
    """One predicate of the goal. `premise` is what proved it, or contradicted it, or stands in its place."""

    goal: Predicate
    premise: Predicate | None
    status: Status
    reason: str  # "identity", an axiom such as "hypernym", or the kind of contradiction
    weight: float = 0.0  # 1 for identity, less for an axiom, 0 if dropped

    @property
    def proved(self) -> bool:
        return self.status == "proved"


@dataclass(frozen=True, slots=True)
class Proof:
    """Character offsets count in `goal.text` and `premise.text`."""

    goal: LogicForm
    premise: LogicForm
    steps: tuple[Step, ...]
    bindings: Mapping[int, int]  # the goal's variables to the premise's

    @property
    def score(self) -> float:
        """The share of the goal that was kept, from 0 to 1."""
        return sum(step.weight for step in self.steps) / len(self.steps) if self.steps else 0.0

    @property
    def complete(self) -> bool:
        return all(step.proved for step in self.steps)

    @property
    def matched(self) -> list[Step]:
        return [step for step in self.steps if step.proved]

    @property
    def dropped(self) -> list[Step]:
        return [step for step in self.steps if not step.proved]

    @property
    def contradictions(self) -> list[Step]:
        return [step for step in self.steps if step.status == "contradicted"]

    def __str__(self) -> str:
        def line(step: Step) -> str:
            by = f" by {step.premise}" if step.premise and step.status in ("proved", "contradicted") else ""
            return f"{step.status:12}  {step.goal}{by}{f': {step.reason}' if step.reason != step.status else ''}"

        return "\n".join(map(line, self.steps))

    def to_dict(self) -> dict[str, Any]:
        def side(form: LogicForm, predicate: Predicate | None) -> dict[str, Any] | None:
            if predicate is None:
                return None
            start, end = predicate.start_char, predicate.end_char
            return {"predicate": str(predicate), "text": form.text[start:end], "start_char": start, "end_char": end}

        def listed(steps: list[Step]) -> list[dict[str, Any]]:
            return [
                {**s._asdict(), "goal": side(self.goal, s.goal), "premise": side(self.premise, s.premise)}
                for s in steps
            ]

        return {
            "score": self.score,
            "goal": self.goal.text,
            "premise": self.premise.text,
            "matched": listed(self.matched),
            "dropped": listed(self.dropped),
        }
