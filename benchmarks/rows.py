"""Which wording of a table row does the reader answer best? Uses the generated training tables."""

import random
from collections.abc import Callable, Sequence

import click

from benchmarks.report import header, row
from indexing.readers.rows import as_label, worded_row
from indexing.records import Passage
from qa.behaviour.records import TABLES, draw_question, draw_table
from qa.reader import Reader
from qa.scoring import exact_match

Cells = Sequence[tuple[str, str]]


def _pairs(cells: Cells, form: str, separator: str) -> str:
    return separator.join(form.format(*cell) for cell in cells)


WORDINGS: list[Callable[[Cells], str]] = [
    lambda cells: " ".join(block.text for block in worded_row(cells)),
    lambda cells: _pairs(cells, "{}: {}", "; ") + ".",
    lambda cells: _pairs(cells, "{} is {}", ", ") + ".",
    lambda cells: f"For the {' '.join(cells[0])}, {_pairs(cells[1:], 'the {} is {}', ', ')}.",
]


@click.command(help=__doc__)
@click.option("--count", default=160, show_default=True, help="Questions.")
def main(count: int) -> None:
    rng, reader, items = random.Random(1), Reader(), []
    for _ in range(count):
        columns, rows = draw_table(rng.choice(list(TABLES)), rng)
        asked, place = rng.choice(rows), rng.randrange(1, len(columns))
        table = [
            [(as_label(column.label), cell) for column, cell in zip(columns, cells, strict=True)] for cells in rows
        ]
        items.append((table, *draw_question(columns[place], asked[0], asked[place], rng)))
    header("Wording", "Best span exact, %", 'and above "no answer", %')
    for wording in WORDINGS:
        right = sure = 0.0
        for table, question, answer in items:
            text = "\n".join(map(wording, table))
            scores = reader.read(question, Passage(text))
            exact = exact_match(text[slice(*scores.best[0][0])], [answer])
            right, sure = right + exact, sure + exact * (scores.top_margin > 0)
        row(f"`{wording([('Plan', 'Pro'), ('Price', '$9'), ('Seats', '5')])}`", 100 * right / count, 100 * sure / count)


if __name__ == "__main__":
    main()
