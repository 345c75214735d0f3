"""Tells "contradicted" from "not stated", once the variables are bound."""

from collections.abc import Iterator, Mapping, Sequence

from relations.lexicon.chains import stem
from relations.logic.axioms import LOOSE, relation_weight
from relations.logic.forms import CORE, LogicForm, Predicate
from relations.logic.proof import Step

_ONE_WAY = ("POSSESSION", "PART", "SOURCE", "GOAL", "CAUSE")
_MANY_FILLERS = ("THEME", "RECIPIENT", "GOAL", "RELATED")  # Ann visited Rome, and may have visited Paris too


def judge_conflicts(steps: Sequence[Step], binding: Mapping[int, int], premise: LogicForm) -> tuple[Step, ...]:
    exchanged = _exchanged(steps, binding, premise)
    judged = (step if step.proved else _judge(step, steps, binding, premise) for step in steps)
    return tuple(exchanged.get(step, step) for step in judged) if exchanged else tuple(judged)


def _judge(step: Step, steps: Sequence[Step], binding: Mapping[int, int], premise: LogicForm) -> Step:
    goal = step.goal
    if goal.kind == "SR":
        return _judge_relation(step, steps, binding, premise)
    if step.reason == "antonym" and goal.kind == "N" and any(fact.name == goal.name for fact in premise.predicates):
        return step._replace(status="not stated", reason="antonym, of something else")
    if step.status == "contradicted":  # but "Cy did not call" says nothing against "Ann called"
        core = [s for s in steps if s.goal.kind == "SR" and s.goal.args[0] == goal.args[0] and s.goal.name in CORE]
        described = {s.goal.args[0] for s in steps if s.goal.kind != "SR"} | set(binding)
        if any(not s.proved and s.goal.args[1] in described for s in core):
            return step._replace(status="not stated", reason=f"{step.reason}, of something else")
        return step
    return _other_value(step, steps, binding, premise) if goal.sort else step


def _judge_relation(step: Step, steps: Sequence[Step], binding: Mapping[int, int], premise: LogicForm) -> Step:
    """Roles are swapped only if another thing of the goal has taken this one's place, and not by a parser's whim."""
    if step.reason != "swapped roles":
        return step
    others = {binding.get(s.goal.args[-1]) for s in steps if s.goal.args[0] == step.goal.args[0] and s is not step}
    if others.isdisjoint(_fillers(step.goal, binding, premise, 0.9)):
        return step._replace(status="not stated", reason="swapped or unclear role")
    return step


def _exchanged(steps: Sequence[Step], binding: Mapping[int, int], premise: LogicForm) -> dict[Step, Step]:
    """Relations that the premise states the other way round: "Lee is Kim's boss"."""
    found = {}
    for step in steps:
        if step.goal.kind == "SR" and step.goal.name in _ONE_WAY and step.weight <= LOOSE:
            reverse = premise.links.get(tuple(binding.get(arg, -1) for arg in step.goal.args[::-1]), ())
            for fact in (fact for fact in reverse if fact.name == step.goal.name and not fact.rule):
                found[step] = Step(step.goal, fact, "contradicted", "swapped roles")
    return found


def _other_value(step: Step, steps: Sequence[Step], binding: Mapping[int, int], premise: LogicForm) -> Step:
    """Looks for another name, number or date in the place of the one that was not proved."""
    goal = step.goal
    variable, wanted = goal.args[0], {s.goal.name for s in steps}
    # "Jane Smith" is not "John Smith", but a nurse called Ann does not rule out a nurse called Bo.
    partly = any(s.proved and s.goal.sort and s.goal.args[0] == variable for s in steps)
    unique = any(
        (s.goal.kind == "SR" or goal.sort != "name") and s.goal.args[0] == variable and s.proved for s in steps
    )
    places = [(binding[variable], partly or unique)] if variable in binding else []
    doubtful = {s.goal.args[0] for s in steps if s.goal.kind in ("N", "V") and not s.proved} - {variable}
    for relation in (s.goal for s in steps if s.goal.kind == "SR" and s.goal.args[1] == variable and not places):
        # It must be the same event: the verb and its other parties are proved.
        parties = {arg for s in steps if s.goal.args[0] == relation.args[0] for arg in s.goal.args}
        single = (goal.sort != "name" or relation.name not in _MANY_FILLERS) and not parties & doubtful
        places += [(filler, single) for filler in _fillers(relation, binding, premise, 0.8)]
    used = {s.premise for s in steps if s.proved}
    for place, single in places:
        for fact, _, _ in premise.concepts:
            rival = (
                fact.args[0] == place
                and fact.sort == goal.sort
                and fact.name not in wanted
                and fact not in used
                and stem(fact.name) != stem(goal.name)
            )
            if rival and not fact.negated and not goal.negated and fact.rule in ("", "reference"):
                return Step(goal, fact, "contradicted" if single else "not stated", f"another {goal.sort}")
    return step


def _fillers(relation: Predicate, binding: Mapping[int, int], premise: LogicForm, least: float) -> Iterator[int]:
    """The variables that the premise has in the relation's second place."""
    governor = binding.get(relation.args[0])
    for args, facts in premise.links.items() if governor is not None else ():
        if args[0] == governor and any(relation_weight(f, relation.name) * f.weight >= least for f in facts):
            yield args[1]
