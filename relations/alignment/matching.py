"""The best one-to-one matching of rows to columns. scipy has it too, but its import would slow down `ask`."""

from collections.abc import Sequence
from math import inf


def best_matching(gains: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """The (row, column) pairs, as many as the shorter side is long, whose gains have the largest sum."""
    if not gains or not gains[0]:
        return []
    if len(gains) > len(gains[0]):
        return sorted((row, column) for column, row in best_matching(list(zip(*gains, strict=True))))
    favourites = [row.index(max(row)) for row in gains]
    return list(enumerate(favourites)) if len(set(favourites)) == len(gains) else _hungarian(gains)


def _hungarian(gains: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Kuhn and Munkres's method: each row enters by the cheapest path that ends in a free column."""
    width = len(gains[0])
    row_price, column_price = [0.0] * len(gains), [0.0] * (width + 1)
    owner = [-1] * (width + 1)  # the last column holds the row that is entering
    for entering in range(len(gains)):
        column, owner[width] = width, entering
        slack, came_from, unseen, seen = [inf] * width, [width] * width, list(range(width)), []
        while (row := owner[column]) >= 0:
            seen.append(column)
            for other in unseen:
                if (cost := -gains[row][other] - row_price[row] - column_price[other]) < slack[other]:
                    slack[other], came_from[other] = cost, column
            column = min(unseen, key=slack.__getitem__)
            step = slack[column]
            for other in seen:
                row_price[owner[other]] += step
                column_price[other] -= step
            for other in unseen:
                slack[other] -= step
            unseen.remove(column)
        while column != width:
            owner[column], column = owner[came_from[column]], came_from[column]
    return sorted((row, column) for column, row in enumerate(owner[:width]) if row >= 0)
