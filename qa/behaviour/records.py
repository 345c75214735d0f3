"""Questions about small generated tables, forms and lists, worded as the file readers word them."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from indexing.readers.rows import field
from indexing.readers.structure import Item, gather
from indexing.readers.tables import Cells, table_blocks
from indexing.records import Block, Document
from indexing.splitting import split_document
from qa.squad import Example

UNANSWERABLE_SHARE = 0.15

Draw = Callable[[random.Random], str]


def _one_of(text: str) -> Draw:
    return lambda rng: rng.choice(text.split(", "))


def _number(low: int, high: int, form: str = "{}") -> Draw:
    return lambda rng: form.format(rng.randint(low, high))


def _joined(*parts: Draw) -> Draw:
    return lambda rng: " ".join(part(rng) for part in parts)


_PERSON = _joined(
    _one_of("Ines, Tomas, Priya, Owen, Mei, Jonas, Lara, Sam, Noor, Felix, Greta, Hugo, Yusuf, Alice, Dmitri, Wanda"),
    _one_of("Kowalski, Reyes, Nair, Blake, Tanaka, Weber, Costa, Okafor, Haddad, Moreau, Lindqvist, Petrov, Quinn"),
)
_TOWN = _one_of("Bergen, Cork, Split, Porto, Riga, Ghent, Turin, Leeds, Denver, Perth, Osaka, Quito, Tartu, Nantes")
_FIRM = _joined(_one_of("Norco, Altec, Brandt, Vesta, Ferro, Lumo, Quill, Harbin"), _one_of("Ltd, Group, Works, GmbH"))
_MONTH = _one_of("January, February, March, April, June, July, August, September, October, November, December")
_YEAR = _number(1950, 2025)
_DATE = _joined(_number(1, 28), _MONTH, _number(2015, 2026))
_ISO_DATE = _number(10, 28, "2022-03-{}")
_MONEY = _number(12, 4000, "£{:,}")
_PHONE = _joined(_number(200, 899, "0{}"), _number(100000, 999999))
_CODE = _number(100, 9999, "KT-{}")
_DAY = _one_of("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday")


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a table or a field of a form. In questions, `{}` is the row's key and `<>` this column's value."""

    label: str
    draw: Draw
    questions: str = ""  # with "|" between them; one with `<>` asks for the key


TABLES: dict[str, tuple[str, list[Column]]] = {  # the caption, then the key column and the others
    "ships": ("The fleet", [
        Column("Ship", _one_of("Aurora, Kestrel, Meridian, Osprey, Halcyon, Triton, Petrel, Corsair, Valiant")),
        Column("Captain", _PERSON, "Who is the captain of the {}?|Who commands the {}?|Which ship does <> command?"),
        Column("Home port", _TOWN, "Where is the {} based?|What is the {}'s home port?|Which ship is based in <>?"),
        Column("Crew", _number(8, 90), "How many crew does the {} have?|How large is the crew of the {}?"),
        Column("Launched", _YEAR, "When was the {} launched?|In what year was {} launched?|What was launched in <>?"),
    ]),
    "parts": ("Parts in stock", [
        Column("item", _one_of("hinge, bolt, washer, bracket, gasket, valve, spindle, rivet, pulley, clamp")),
        Column("unit_cost", _number(1, 60, "${}.75"), "How much does a {} cost?|What is the price of a {}?"),
        Column("quantity", _number(10, 900), "How many {}s are there?|What is the quantity of the {}?"),
        Column("supplier", _FIRM, "Who supplies the {}?|Which company supplies {}s?|What does <> supply?"),
        Column("part_number", _CODE, "What is the part number of the {}?|Which item has part number <>?"),
    ]),
    "choir": ("Members of the choir:", [
        Column("Name", _PERSON),
        Column("Voice", _one_of("soprano, alto, tenor, bass, baritone"), "What voice does {} sing?|Who sings <>?"),
        Column("Phone", _PHONE, "What is {}'s phone number?|What is the phone number of {}?|Whose phone is <>?"),
        Column("Town", _TOWN, "Where does {} live?|Which town is {} from?|What is {}'s town?|Who lives in <>?"),
        Column("Joined", _DATE, "When did {} join?|On what date did {} join the choir?|Who joined on <>?"),
    ]),
    "harvest": ("Harvest in tonnes", [
        Column("Crop", _one_of("Barley, Oats, Rye, Maize, Lentils, Flax, Millet, Hops, Beet")),
        *(
            Column(year, _number(100, 999), f"What was the {{}} harvest in {year}?|How much {{}} was grown in {year}?")
            for year in ("2016", "2017", "2018", "2019")
        ),
    ]),
    "classes": ("The timetable is as follows:", [
        Column("Class", _one_of("Pottery, Fencing, Latin, Botany, Chess, Weaving, Algebra, Drama, Rowing")),
        Column("Teacher", _PERSON, "Who teaches {}?|Who is the teacher for {}?|What does <> teach?"),
        Column("Day", _DAY, "On which day is {}?|When is the {} class?|Which class is on <>?"),
        Column("Room", _number(10, 99, "B{}"), "Where is {} taught?|Which room is {} in?|What is taught in room <>?"),
        Column("Length", _number(30, 95, "{} minutes"), "How long is the {} class?|How long does {} last?"),
    ]),
    "peaks": ("Table 3. Summits surveyed", [
        Column("Peak", _joined(_one_of("Mount"), _one_of("Arvel, Brisa, Corran, Dovre, Elgin, Farrow, Galen, Hask"))),
        Column("Height (m)", _number(900, 4800, "{:,}"), "How high is {}?|What is the height of {}?"),
        Column("First ascent", _YEAR, "When was {} first climbed?|Which peak was first climbed in <>?"),
        Column("Rock", _one_of("granite, basalt, limestone, gneiss, slate"), "What rock is {} made of?"),
        Column("Surveyor", _PERSON, "Who surveyed {}?|Which peak did <> survey?"),
    ]),
    "tickets": ("Open tickets", [
        Column("Ticket", _CODE),
        Column("Status", _one_of("open, blocked, in review, closed, waiting"), "What is the status of {}?"),
        Column("assignedTo", _PERSON, "Who is {} assigned to?|Who handles ticket {}?|Which ticket is <> assigned?"),
        Column("Due", _ISO_DATE, "When is {} due?|What is the deadline for {}?|Which ticket is due on <>?"),
        Column("Cause", _one_of("a loose cable, an expired key, low memory, a typo, water damage"), "What caused {}?"),
    ]),
    "remedies": ("Doses for adult dogs", [
        Column("Medicine", _one_of("Calvex, Dorimol, Fenrazine, Lutamax, Novarin, Pexidol, Sorbatine, Tavrin")),
        Column("Dose", _number(5, 400, "{} mg"), "What is the dose of {}?|How much {} should be given?"),
        Column("Frequency", _one_of("once a day, twice a day, weekly, every 8 hours"), "How often is {} given?"),
        Column("Used for", _one_of("fleas, joint pain, nausea, worms, itching"), "What is {} for?|What treats <>?"),
        Column("Maker", _FIRM, "Who makes {}?|Which medicine does <> make?"),
    ]),
}  # fmt: skip

_FORMS: dict[str, tuple[str, list[Column]]] = {
    "permit": ("Parking permit", [
        Column("Permit number", _CODE, "What is the permit number?|What is the number of the permit?"),
        Column("Holder", _PERSON, "Who holds the permit?|Who is the permit holder?"),
        Column("Issued", _DATE, "When was the permit issued?|What is the date of issue?"),
        Column("Expires", _DATE, "When does the permit expire?|Until when is the permit valid?"),
        Column("Issued by", _PERSON, "Who issued the permit?"),
        Column("Fee", _MONEY, "How much is the fee?|How much does the permit cost?"),
    ]),
    "shipment": ("Consignment note", [
        Column("Sender", _FIRM, "Who is the sender?|Who sent the consignment?"),
        Column("Recipient", _FIRM, "Who is the recipient?|Who receives the consignment?"),
        Column("Origin", _TOWN, "Where does the consignment come from?|What is the origin?"),
        Column("Destination", _TOWN, "Where is the consignment going?|What is the destination?"),
        Column("Gross weight", _number(20, 900, "{} kg"), "How much does it weigh?|What is the gross weight?"),
        Column("Declared value", _MONEY, "What is the declared value?|How much is the consignment worth?"),
        Column("Dispatch date", _ISO_DATE, "When was it dispatched?|What is the dispatch date?"),
    ]),
    "painter": ("The painter", [
        Column("Born", _number(1850, 1890), "When was the painter born?|In what year was the painter born?"),
        Column("Died", _number(1920, 1960), "When did the painter die?"),
        Column("Birthplace", _TOWN, "Where was the painter born?|What is the painter's birthplace?"),
        Column("Spouse", _PERSON, "Who was the painter's spouse?|Who did the painter marry?"),
        Column("Teacher", _PERSON, "Who taught the painter?|Who was the painter's teacher?"),
        Column("Known for", _one_of("seascapes, portraits, murals, woodcuts"), "What is the painter known for?"),
    ]),
    "accident": ("Accident report", [
        Column("Reported by", _PERSON, "Who reported the accident?"),
        Column("Witness", _PERSON, "Who was the witness?|Who witnessed the accident?"),
        Column("Date", _DATE, "When did the accident happen?|What is the date of the accident?"),
        Column("Place", _one_of("loading bay, canteen, north stairs, car park"), "Where did the accident happen?"),
        Column("Days lost", _number(1, 30), "How many days were lost?"),
        Column("Contact number", _PHONE, "What is the contact number?|Which number should I call?"),
    ]),
}  # fmt: skip

_LISTS = [  # the introduction, its questions, and what the items are
    ("Campers must bring:", "What must campers bring?", "a torch, a tent, boots, a map, matches, a whistle, a mug"),
    ("The stew needs these ingredients:", "What does the stew need?", "leeks, thyme, barley, carrots, stock, butter"),
    ("The following are banned in the pool:", "What is banned in the pool?", "glass, diving, food, flippers, dogs"),
    ("The tour stops at:", "Where does the tour stop?", "Bergen, Cork, Split, Porto, Riga, Ghent, Turin, Leeds"),
    ("The grant covers:", "What does the grant cover?", "travel, books, rent, lab fees, childcare, printing"),
    ("Signs of frost damage", "What are the signs of frost damage?", "black leaves, split bark, soft stems, wilting"),
]


def examples(count: int, seed: int = 0) -> list[Example]:
    """Items spread over the templates. `title` names the template, and `record["kind"]` is table, form or list.

    Each item of a list counts as an answer, as does the whole run of them.
    """
    rng = random.Random(seed)
    templates = [(_table, name) for name in TABLES] + [(_form, name) for name in _FORMS] + [(_list, "items")] * 2
    return [make(name, rng.random() >= UNANSWERABLE_SHARE, rng) for make, name in islice(cycle(templates), count)]


def draw_table(name: str, rng: random.Random) -> tuple[list[Column], list[list[str]]]:
    """Some of a table's columns, and rows whose values differ within each column."""
    key, *others = TABLES[name][1]
    columns = [key, *sorted(rng.sample(others, rng.randint(1, len(others))), key=others.index)]
    values = [list(dict.fromkeys(column.draw(rng) for _ in range(40))) for column in columns]
    return columns, [list(row) for row in zip(*values, strict=False)][: rng.randint(3, 8)]


def draw_question(column: Column, key: str, value: str, rng: random.Random) -> tuple[str, str]:
    """A question about one cell, and its answer."""
    question = rng.choice(column.questions.split("|"))
    return (question.replace("<>", value), key) if "<>" in question else (question.format(key), value)


def _table(name: str, answerable: bool, rng: random.Random) -> Example:
    caption, (_, *every) = TABLES[name]
    columns, rows = draw_table(name, rng)
    row, place = rng.choice(rows), rng.randrange(1, len(columns))
    question, answer = draw_question(columns[place], row[0], row[place], rng)
    absent = [column for column in every if column not in columns]
    if not answerable and absent and rng.random() < 0.5:
        column = rng.choice(absent)
        question, _ = draw_question(column, row[0], column.draw(rng), rng)
    elif not answerable:
        rows.remove(row)
    grid = [Cells([column.label for column in columns], header=True), *map(Cells, rows)]
    passages = _passages([Block(caption)] * (rng.random() < 0.5) + list(table_blocks(grid)))
    context = next((text for text in passages if f": {row[0]} (" in text), passages[0])
    return _example("table", name, question, [answer] * answerable, context)


def _form(name: str, answerable: bool, rng: random.Random) -> Example:
    caption, columns = _FORMS[name]
    asked = rng.choice(columns)
    values = {
        column: column.draw(rng) for column in columns if (answerable if column is asked else rng.random() < 0.85)
    }
    [context] = _passages([Block(caption), *(field(column.label, value) for column, value in values.items())])
    answers = [values[asked]] if answerable else []
    return _example("form", name, rng.choice(asked.questions.split("|")), answers, context)


def _list(name: str, answerable: bool, rng: random.Random) -> Example:
    asked, *others = rng.sample(_LISTS, 3)
    shown = [asked if answerable else others[1], *others[: rng.randint(0, 1)]]
    blocks: list[Block] = []
    answers: list[str] = []
    for entry in rng.sample(shown, len(shown)):
        items, numbered = rng.sample(entry[2].split(", "), rng.randint(2, 4)), rng.random() < 0.3
        lines = [f"{number}. {item}" if numbered else f"- {item}" for number, item in enumerate(items, 1)]
        blocks += [Block(entry[0]), *map(Item, lines)]
        if entry is asked:
            answers = ["\n".join(lines).partition(" ")[2], *items]
    [context] = _passages(blocks)
    return _example("list", name, asked[1], answers, context)


def _passages(blocks: Iterable[Block]) -> list[str]:
    return [passage.text for passage in split_document(Document(gather(blocks)))]


def _example(kind: str, name: str, question: str, answers: Sequence[str], context: str) -> Example:
    return Example(question, tuple(answers), context, f"{kind}/{name}", {"kind": kind})
