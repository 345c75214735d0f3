"""Proves each text of a pair from the other, in each mode, and counts what was dropped."""

from collections import Counter
from collections.abc import Mapping

from relations.logic.forms import KINDS, MODES, RELATIONS, LogicForm, Mode
from relations.logic.proof import Proof
from relations.logic.prover import Prover

Proofs = Mapping[Mode, tuple[Proof, Proof]]  # the left text proved from the right, and the right from the left


def prove_both_ways(left: LogicForm, right: LogicForm, *, drop_unbound: bool = True) -> Proofs:
    first, second = Prover(left, right, drop_unbound=drop_unbound), Prover(right, left, drop_unbound=drop_unbound)
    return {mode: (first.prove(part=left.in_mode(mode)), second.prove(part=right.in_mode(mode))) for mode in MODES}


def prover_score(proofs: Proofs, mode: Mode = "full") -> float:
    """The paper's unsupervised score, from 0 to 1."""
    return sum(proof.score for proof in proofs[mode]) / 2


def both_ways(name: str, one: float, other: float) -> dict[str, float]:
    """The two directions' values in an order that does not depend on which text came first."""
    return {f"{name}:low": min(one, other), f"{name}:high": max(one, other)}


def score_features(proofs: Proofs) -> dict[str, float]:
    """The nine logic-form scores."""
    row = {f"score:{mode}:mean": prover_score(proofs, mode) for mode in MODES}
    for mode, (one, other) in proofs.items():
        row |= both_ways(f"score:{mode}", one.score, other.score)
    return row


def proof_features(proofs: Proofs) -> dict[str, float]:
    """Predicates in all, dropped, and the ratio, by type in each mode and by relation."""
    row: dict[str, float] = {}
    for mode, pair in proofs.items():
        (total, dropped), (other_total, other_dropped) = map(_counts, pair)
        for kind in (*KINDS, *RELATIONS) if mode == "full" else KINDS:  # SemRels has the same relations as Full
            name = f"proof:{mode}:{kind}"
            row |= both_ways(f"{name}:total", total[kind], other_total[kind])
            row |= both_ways(f"{name}:dropped", dropped[kind], other_dropped[kind])
            row |= both_ways(
                f"{name}:ratio", dropped[kind] / (total[kind] or 1), other_dropped[kind] / (other_total[kind] or 1)
            )
    return row | both_ways("proof:contradicted", *(len(proof.contradictions) for proof in proofs["full"]))


def _counts(proof: Proof) -> tuple[Counter[str], Counter[str]]:
    total, dropped = (
        Counter([step.goal.kind for step in steps] + [step.goal.name for step in steps if step.goal.kind == "SR"])
        for steps in (proof.steps, proof.dropped)
    )
    return total, dropped
