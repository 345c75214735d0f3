"""Finds the binding of variables that proves the most: branch and bound, with a cap on the work."""

from collections.abc import Mapping, Sequence
from typing import Any

MAX_NODES = 1000
MAX_CHOICES = 100  # any further variable takes its best value, whatever its links

Options = Mapping[int, Mapping[int, float]]  # variable -> value -> gain
Link = tuple[int, int, Mapping[tuple[int, int], float]]  # two variables, and the gain for each pair of values


def best_binding(options: Options, links: Sequence[Link]) -> dict[int, int]:
    """Give each variable one of its values so that the gains sum highest; exact within the two bounds above.

    Gains are never negative, and a link to a variable without options gains nothing.
    """
    links = [link for link in links if link[2] and options.get(link[0]) and options.get(link[1])]
    undecided = [variable for variable, values in options.items() if len(values) > 1][:MAX_CHOICES]
    binding = {v: max(values, key=values.__getitem__) for v, values in options.items() if values and v not in undecided}
    order = _order(undecided, set(binding), options, links)
    depth_of = {variable: depth for depth, variable in enumerate(order)}
    settled: list[list[Link]] = [[] for _ in order]  # the links that each choice completes
    for link in links:
        if (depth := max(depth_of.get(link[0], -1), depth_of.get(link[1], -1))) >= 0:
            settled[depth].append(link)
    ceiling = [0.0] * (len(order) + 1)  # the most that the choices from each depth on can add
    for depth in reversed(range(len(order))):
        gains: list[Mapping[Any, float]] = [options[order[depth]], *(table for _, _, table in settled[depth])]
        ceiling[depth] = ceiling[depth + 1] + sum(max(table.values()) for table in gains)

    best, best_total, nodes = binding, -1.0, 0

    def extend(depth: int, total: float) -> None:
        nonlocal best, best_total, nodes
        if depth == len(order):
            best, best_total = dict(binding), total
            return
        variable, choices = order[depth], []
        for value, gain in options[variable].items():
            binding[variable] = value
            choices.append(
                (gain + sum(table.get((binding[a], binding[b]), 0) for a, b, table in settled[depth]), value)
            )
        nodes += len(choices)
        for gain, value in sorted(choices, key=lambda choice: -choice[0]):
            if total + gain + ceiling[depth + 1] <= best_total + 1e-9 or (nodes > MAX_NODES and best_total >= 0):
                return
            binding[variable] = value
            extend(depth + 1, total + gain)

    extend(0, 0.0)
    return best


def _order(waiting: list[int], placed: set[int], options: Options, links: Sequence[Link]) -> list[int]:
    """Variables linked to those already placed come first, so that even the first, greedy descent is informed."""
    neighbours: dict[int, set[int]] = {variable: set() for variable in options}
    for a, b, _ in links:
        neighbours[a].add(b)
        neighbours[b].add(a)
    order = []
    while waiting:
        chosen = max(waiting, key=lambda variable: (len(neighbours[variable] & placed), -len(options[variable])))
        waiting.remove(chosen)
        placed.add(chosen)
        order.append(chosen)
    return order
