import pytest

from tests.documents import document, lines, texts


def test_markdown_loses_only_its_markup():
    text = "---\ntitle: Rates\nauthor: Ida\n---\n## Fees\nPay **$40** ~~$50~~ at [the desk](http://x) if `a_b` <5.\n\n"
    text += "|Plan|Price|\n|-|-|\n|Pro|$9|\n\nSteps:\n\n3. Pay\n   - by card\n4. Go\n\n```\nif a:\n  b\n```"
    assert texts("a.md", text) == [
        "Author: Ida.",
        "Fees",
        "Pay $40 at the desk if a_b <5.",
        "Plan: Pro (Price: $9).",
        "Steps:\n3. Pay\n- by card\n4. Go",
        "if a:\n  b",
    ]
    assert document("a.md", text).title == "Rates"


@pytest.mark.parametrize(
    "frame", ["<main>{}</main><p>Advert.</p>", '<div class="has-sidebar">{}</div>', "<form>{}</form>"]
)
def test_a_page_loses_its_furniture_and_keeps_its_content(frame):
    content = (
        "<header><h1>Hours</h1></header><p>We op<b>en</b> at nine<sup><a href=#n>[1]</a></sup>.<script>x</script></p>"
        '<aside>Dogs are welcome.</aside><div class="menu">Soup costs €4.</div><span hidden>sort key</span>'
        '<div class="accordion-panel" hidden>Parking is free.</div><button>Copy</button>'
    )
    page = (
        '<title>Inn</title><style>p{}</style><nav>Home</nav><div id="top-menu"><a href=/>Rooms</a></div>'
        f'<div class="cookie-banner">We use cookies.</div>{frame.format(content)}<footer>© Inn</footer>'
    )
    expected = ["Hours", "We open at nine.", "Dogs are welcome.", "Soup costs €4.", "Parking is free."]
    assert texts("a.html", page) == expected
    assert document("a.html", page).title == "Inn"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<table><caption>Teams</caption><tr><th>Team<th>Name<tr><td rowspan=2>Red<td>Ida<tr><td>Kai</table>",
         ["Teams.", "Team: Red (Name: Ida).", "Team: Red (Name: Kai)."]),
        ("<table><tr><th rowspan=2>Crop<th colspan=2>Tonnes<tr><th>Jan<th>Feb<tr><th>Rye<td>1<td>2</table>",
         ["Crop: Rye (Tonnes Jan: 1; Tonnes Feb: 2)."]),
        ("<table><tr><th colspan=2>Ida Roy<tr><th>Field<td>Botany<tr><th>Awards<td>Gold<br>Silver</table>",
         ["Ida Roy.", "Field: Botany.", "Awards: Gold, Silver."]),
        ("<table><tr><td>Menu<td><h2>News</h2><p>It rained.</table>", ["Menu", "News", "It rained."]),
        ("<dl><dt>Weight<dd>4 kg<dt>Colour<dd>Red</dl>", ["Weight: 4 kg.", "Colour: Red."]),
        ("<p><label>City: <input value=Goa></label><input type=hidden value=token>", ["City: Goa."]),
        ("<p>It holds 10<sup>6</sup> litres &amp; more.</p></body></html><p>Late.",
         ["It holds 10⁶ litres & more.", "Late."]),
    ],
)  # fmt: skip
def test_html_structures(page, expected):
    assert lines("a.html", page) == expected


def test_html_is_read_in_the_encoding_that_it_declares():
    assert texts("a.html", "<meta charset=windows-1251><p>Музей открыт весь день.".encode("cp1251")) == [
        "Музей открыт весь день."
    ]
