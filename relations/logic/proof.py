"""The record of a proof: what was matched and what was dropped."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from relations.logic.forms import LogicForm, Predicate


@dataclass(frozen=True, slots=True)
class Step:
    """One predicate of the goal, with the premise's predicate that proved it or the reason it was dropped."""

    goal: Predicate
    premise: Predicate | None
    reason: str
    weight: float = 0.0  # 1 for identity, less for an axiom, 0 if dropped

    @property
    def proved(self) -> bool:
        return self.weight > 0


@dataclass(frozen=True, slots=True)
class Proof:
    goal: LogicForm
    premise: LogicForm
    steps: tuple[Step, ...]
    bindings: Mapping[int, int]  # the goal's variables to the premise's

    @property
    def score(self) -> float:
        """The share of the goal that was kept, from 0 to 1."""
        return sum(step.weight for step in self.steps) / len(self.steps) if self.steps else 0.0

    @property
    def matched(self) -> list[Step]:
        return [step for step in self.steps if step.proved]

    @property
    def dropped(self) -> list[Step]:
        return [step for step in self.steps if not step.proved]

    def __str__(self) -> str:
        return "\n".join(
            f"{'matched' if step.proved else 'dropped'}  {step.goal}: {step.reason}" for step in self.steps
        )

    def to_dict(self) -> dict[str, Any]:
        def side(form: LogicForm, predicate: Predicate | None) -> dict[str, Any] | None:
            if predicate is None:
                return None
            start, end = predicate.start_char, predicate.end_char
            return {"predicate": str(predicate), "text": form.text[start:end], "start_char": start, "end_char": end}

        def listed(steps: list[Step]) -> list[dict[str, Any]]:
            return [
                {"goal": side(self.goal, s.goal), "premise": side(self.premise, s.premise), "reason": s.reason}
                for s in steps
            ]

        return {
            "score": self.score,
            "goal": self.goal.text,
            "premise": self.premise.text,
            "matched": listed(self.matched),
            "dropped": listed(self.dropped),
        }
