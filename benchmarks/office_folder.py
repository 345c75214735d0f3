"""A made-up orchard company's shared folder, and model-labelled questions about it. No model trains on these.

Facts are planted among generated text and rows of the same kind, so that each has many near misses.
"""

import json
import random
import textwrap
from datetime import datetime
from itertools import product
from pathlib import Path

from tests.office import docx_bytes, paragraph, pptx_bytes, run, shape, slide_table, table, xlsx_bytes
from tests.pdfs import column, grid, pdf_bytes

QUESTIONS = [  # file, question, answer, and any page
    ("annual report.pdf", "Who designed the new cold store?", "Helena Marsh", 2),
    ("annual report.pdf", "How much did the reservoir cost?", "£310,000", 5),
    ("annual report.pdf", "Why was the Pippin block replanted?", "because canker had killed half of the trees", 7),
    ("annual report.pdf", "Who was elected chair of the growers' committee?", "Rafael Ortega", 10),
    ("annual report.pdf", "When did the farm shop open?", "12 April 2019", 12),
    ("annual report.pdf", "How many beehives does the company keep?", "46", 15),
    ("annual report.pdf", "Which country buys most of the exported cider?", "Denmark", 18),
    ("annual report.pdf", "What was the yield of Russet?", "212 t", 21),
    ("annual report.pdf", "In which month is Discovery picked?", "August", 21),
    ("invoice 2207.pdf", "What is the total of invoice 2207?", "£846.00", 1),
    ("invoice 2203.pdf", "When is invoice 2203 due?", "13 June 2024", 1),
    ("invoice 2205.pdf", "Who is the customer on invoice 2205?", "Linden Hotel", 1),
    ("invoice 2201.pdf", "What is the order reference of invoice 2201?", "PO-5107", 1),
    ("handbook.docx", "How many days of holiday do permanent employees get?", "28"),
    ("handbook.docx", "How long does probation last?", "four months"),
    ("handbook.docx", "Who authorises overtime?", "the yard foreman"),
    ("handbook.docx", "What is the hourly rate of a tractor driver?", "£14.20"),
    ("handbook.docx", "What is the night premium for a packer?", "£1.10"),
    ("handbook.docx", "Where are spare ladders kept?", "in the old dairy"),
    ("leave request.docx", "Who approved Petra Novak's leave request?", "Colin Frost"),
    ("leave request.docx", "What is the reason for Petra Novak's leave?", "Sister's wedding"),
    ("customers.csv", "What is the postcode of Willow Deli?", "04417"),
    ("customers.csv", "Who is the contact at Copper Bistro?", "Maud Ellery"),
    ("customers.csv", "What is the credit limit of Harbour Grocer?", "2.750,00"),
    ("customers.csv", "Which customer has the account number C-9001?", "Willow Deli"),
    ("assets.xlsx", "When was the Kubota tractor bought?", "2021-09-14"),
    ("assets.xlsx", "How much did the belt press cost?", "£18,400"),
    ("assets.xlsx", "Where is the bottle washer?", "Cider barn"),
    ("assets.xlsx", "What is the 2025 budget for fuel?", "£9,100"),
    ("assets.xlsx", "What was the budget for packaging in 2024?", "£21,300"),
    ("visit.html", "How much is a family ticket?", "£22"),
    ("visit.html", "Are dogs allowed in the orchard?", "Dogs are allowed in the orchard on a short lead."),
    ("visit.html", "What time does the tearoom close on Sunday?", "15:30"),
    ("visit.html", "Who founded Ashcombe Orchards?", "Edith Ashcombe"),
    ("strategy.pptx", "What is the sales target for perry?", "40,000 bottles", 2),
    ("strategy.pptx", "Who leads the website relaunch?", "Dana Whitlock", 3),
    ("strategy.pptx", "Which bank offered the loan?", "Severn Mutual", 4),
    ("minutes.txt", "Who proposed buying a second van?", "Mr Ibsen"),
    ("minutes.txt", "When will the gate be repaired?", "before the end of February"),
    ("spraying.md", "What is the harvest interval for sulphur?", "21 days"),
    ("spraying.md", "Who holds the key to the chemical store?", "Tariq Bell"),
    ("help.jsonl", "How long does delivery to Scotland take?", "four working days"),
    ("help.jsonl", "How should opened juice be stored?", "in the fridge"),
]

_NAMES = [
    f"{first} {last}"
    for first in ("Abel", "Bryn", "Cleo", "Davor", "Elin", "Fraser", "Gita", "Hal", "Iris", "Joel")
    for last in ("Archer", "Boyd", "Crane", "Dunn", "Eades", "Finch", "Gale", "Hurst")
]
_PLACES = ["Bramley block", "Cox block", "nursery", "packing shed", "lower meadow", "press house", "top field"]
_THINGS = ["fence", "drain", "track", "pump", "roof", "hedge", "water tank", "weighbridge", "frost fan"]
_REPORT_FACTS = {
    2: "The new cold store was designed by Helena Marsh and holds six hundred bins.",
    5: "After two dry summers the company dug a reservoir, which cost £310,000.",
    7: "The Pippin block was replanted because canker had killed half of the trees.",
    12: "The farm shop opened on 12 April 2019 in what had been the cart shed.",
    15: "To pollinate the blossom, the company keeps 46 beehives along the southern hedge.",
    18: "Most of the exported cider goes to Denmark, and a little to Japan.",
}


def _filler(rng: random.Random, sentences: int) -> str:
    forms = [
        "The {thing} at the {place} was inspected by {name}, who found it in fair condition.",
        "Work on the {thing} near the {place} took {number} days and cost £{number}0.",
        "{name} reported that the {place} had produced {number} bins more than expected.",
        "A contractor replaced part of the {thing} after the winter, and the company paid for the materials.",
        "The committee visited the {place} and asked {name} to keep a record of the repairs.",
        "Because the weather was unsettled, picking in the {place} was delayed for {number} hours.",
    ]
    return " ".join(
        rng.choice(forms).format(
            thing=rng.choice(_THINGS), place=rng.choice(_PLACES), name=rng.choice(_NAMES), number=rng.randint(11, 95)
        )
        for _ in range(sentences)
    )


def _report(rng: random.Random) -> bytes:
    """Twenty pages in two columns, drawn line by line across both, then a table."""
    pages = []
    for number in range(1, 21):
        opening = "mittee was Rafael Ortega, who had farmed here for years. " * (number == 10)
        closing = " The member who was elected chair of the growers' com-" * (number == 9)
        left = textwrap.wrap(f"{opening}{_filler(rng, 9)} {_REPORT_FACTS.get(number, '')} {_filler(rng, 8)}", 44)
        right = textwrap.wrap(_filler(rng, 18) + closing, 44)
        pages.append(sorted(column(left, 60, 700, 13, 10) + column(right, 320, 700, 13, 10), key=lambda line: -line[1]))
    varieties = [["Variety", "Area", "Yield", "Picked"], ["Discovery", "6 ha", "148 t", "August"]]
    varieties += [["Spartan", "9 ha", "260 t", "October"], ["Russet", "8 ha", "212 t", "September"]]
    pages.append([(72, 715, "Crop by variety", 14), *grid(varieties, [72, 190, 290, 390], top=685)])
    return pdf_bytes(
        *(
            [(60, 755, "Ashcombe Orchards annual report", 8), *page, (300, 36, str(n), 8)]
            for n, page in enumerate(pages, 1)
        )
    )


def _invoice(number: int, customer: str) -> bytes:
    cases = 5 * number + 12
    page = [(72, 730, "Invoice", 20), *column(["Ashcombe Orchards", "Orchard Lane", "Ledbury"], top=690)]
    page += column(["Invoice number:", "Date:", "Due:", "Order reference:", "Customer:"], x=330, top=690)
    values = [f"220{number}", f"{10 + number} May 2024", f"{10 + number} June 2024", f"PO-5{number}07", customer]
    rows = [["Description", "Cases", "Price", "Amount"], ["Dry cider", str(cases), "£15.00", f"£{cases * 15}.00"]]
    rows += [["", "", "VAT", f"£{cases * 3}.00"], ["", "", "Total", f"£{cases * 18}.00"]]
    return pdf_bytes(page + column(values, x=440, top=690) + grid(rows, [72, 250, 350, 450], top=560))


def _handbook(rng: random.Random) -> bytes:
    probation = (
        f"{run('Probation lasts ')}<w:del><w:r><w:delText>six</w:delText></w:r></w:del><w:ins>{run('four')}</w:ins>"
    )
    rates = [["Job", "Hourly rate", "Night premium"], ["Picker", "£11.60", "£0.90"], ["Packer", "£11.90", "£1.10"]]
    sections = {
        "Holiday": paragraph("Permanent employees get 28 days of holiday, and seasonal workers get 2 days a month."),
        "Starting work": paragraph(probation + run(" months.")),
        "Hours": paragraph("Overtime must be authorised in advance by the yard foreman."),
        "Pay": table(*rates, ["Tractor driver", "£14.20", "£1.75"], ["Cellar hand", "£12.80", "£1.30"]),
        "Equipment": paragraph(run("Check your ladder daily.") + '<w:r><w:footnoteReference w:id="1"/></w:r>'),
    }
    body = (
        paragraph(title, "Heading") + "".join(paragraph(_filler(rng, 5)) for _ in range(8)) + content
        for title, content in sections.items()
    )
    return docx_bytes(*body, footnotes=["Spare ladders are kept in the old dairy."])


def _leave_request() -> bytes:
    fields = [["Employee", "Petra Novak"], ["Department", "Packing"], ["First day", "3 July 2024"]]
    fields += [["Reason", "Sister's wedding"], ["Cover", "Iris Gale"], ["Approved by", "Colin Frost"]]
    return docx_bytes(paragraph("Leave request", "Heading"), table(*fields))


def _customers(rng: random.Random) -> bytes:
    firsts = "Willow Copper Harbour Linden Amber Beacon Castle Dove Elm Fox Garnet Heron Ivy Jasper Kiln Lark".split()
    kinds = "Deli Bistro Grocer Inn Café Market Bakery Tavern Pantry Kitchen Stores Canteen Lodge Brasserie Bar".split()
    rows = {
        name: [
            name,
            f"C-{n + 1000}",
            rng.choice(_NAMES),
            f"{rng.randint(1000, 99999):05}",
            f"{rng.randint(1, 9)}.000,00",
        ]
        for n, name in enumerate(map(" ".join, product(firsts, kinds)))
    }
    rows["Willow Deli"][1::2] = "C-9001", "04417"
    rows["Copper Bistro"][2], rows["Harbour Grocer"][4] = "Maud Ellery", "2.750,00"
    lines = ["Trade customers;;;;", "", "Customer;Account number;Contact;Postcode;Credit limit"]
    return "\r\n".join(lines + [";".join(row) for row in rng.sample(list(rows.values()), len(rows))]).encode("cp1252")


def _assets(rng: random.Random) -> bytes:
    def asset(name: str, place: str, day: datetime, cost: int) -> list[object]:
        return [name, place, (day, "dd/mm/yyyy"), (cost, '"£"#,##0')]

    rows = [
        asset(f"{thing.capitalize()} {n}", rng.choice(_PLACES), datetime(2010 + n, n, 3), 100 * rng.randint(3, 90))
        for thing, n in product(_THINGS, range(1, 11))
    ]
    rows.insert(17, asset("Kubota tractor", "Yard", datetime(2021, 9, 14), 31500))
    rows.insert(44, asset("Belt press", "Press house", datetime(2018, 5, 2), 18400))
    rows.insert(71, asset("Bottle washer", "Cider barn", datetime(2016, 1, 20), 6200))
    budget = {"Wages": (184000, 192500), "Fuel": (8700, 9100), "Packaging": (21300, 23800), "Insurance": (7400, 7900)}
    lines = [[item, *((amount, '"£"#,##0') for amount in amounts)] for item, amounts in budget.items()]
    register = [["Asset register"], [], ["Asset", "Location", "Bought", "Cost"], *rows]
    return xlsx_bytes({"Assets": register, "Budget": [["Item", 2024, 2025], *lines]})


_VISIT = """<title>Visit Ashcombe Orchards</title><nav><a href=/>Tickets</a> <a href=/t>Tearoom</a></nav><main>
<h1>Visit us</h1><table class=infobox><tr><th colspan=2>Ashcombe Orchards<tr><th>Founded<td>1924
<tr><th>Founder<td>Edith Ashcombe<tr><th>Area<td>85 hectares</table>
<h2>Tickets</h2><table><tr><th>Ticket<th>Price<tr><td>Adult<td>£8<tr><td>Child<td>£4<tr><td>Family<td>£22</table>
<h2>Tearoom</h2><table><tr><th>Day<th>Opens<th>Closes<tr><td>Weekdays<td>10:00<td>16:00
<tr><td>Saturday<td>09:00<td>17:00<tr><td>Sunday<td>11:00<td>15:30</table>
<details><summary>Pets</summary>Dogs are allowed in the orchard on a short lead.</details></main>
<footer>Tickets</footer>"""

_SPRAYING = """# Spraying

The key to the chemical store is held by Tariq Bell.

| Product | Against | Harvest interval |
|---|---|---|
| Copper | canker | 28 days |
| Sulphur | mildew | 21 days |
| Soft soap | aphids | 1 day |
"""

_HELP = {
    "Delivery": "Orders reach England in two working days. Delivery to Scotland takes four working days.",
    "Storage": "Unopened juice keeps for a year. Once opened, juice should be stored in the fridge.",
    "Returns": "Broken bottles are replaced free of charge if you tell us within a week.",
}


def _strategy() -> bytes:
    projects = [
        ["Project", "Lead", "Start"],
        ["Solar roof", "Hal Boyd", "May"],
        ["Website relaunch", "Dana Whitlock", "June"],
    ]
    return pptx_bytes(
        shape("ctrTitle", "Three-year plan"),
        shape("title", "Sales targets") + shape("body", "Cider: 150,000 bottles", "Perry: 40,000 bottles"),
        shape("title", "Projects") + slide_table(*projects),
        shape("title", "Funding") + shape("body", "Retained profit", "A ten-year loan"),
        attached={4: ("notesSlide", shape("body", "Severn Mutual has offered the loan at a fixed rate."))},
    )


def _minutes(rng: random.Random) -> bytes:
    items = [_filler(rng, 5) for _ in range(60)]
    items[22] += " Mr Ibsen proposed buying a second van, and the meeting agreed."
    items[47] += " The gate will be repaired before the end of February."
    return "\n\n".join(textwrap.fill(item, 72) for item in items).encode("utf-16")


def write_folder(folder: Path) -> None:
    rng = random.Random(0)
    customers = ["Oak Arms", "Mill School", "Quay Club", "Teal Spa", "Linden Hotel", "Yew Hall", "Moor Golf"]
    files = {
        "annual report.pdf": _report(rng),
        **{f"invoice 220{n}.pdf": _invoice(n, customer) for n, customer in enumerate(customers, 1)},
        "handbook.docx": _handbook(rng),
        "leave request.docx": _leave_request(),
        "customers.csv": _customers(rng),
        "assets.xlsx": _assets(rng),
        "visit.html": _VISIT.encode(),
        "strategy.pptx": _strategy(),
        "minutes.txt": _minutes(rng),
        "spraying.md": _SPRAYING.encode(),
        "help.jsonl": "\n".join(json.dumps({"title": title, "text": text}) for title, text in _HELP.items()).encode(),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
