from datetime import datetime, time

import pytest

from tests.documents import lines, passages, texts
from tests.office import docx_bytes, paragraph, pptx_bytes, run, shape, slide_table, table, xlsx_bytes


def test_word_text_is_read_as_if_every_change_were_accepted():
    changed = f"{run('Rent is ')}<w:del><w:r><w:delText>£5</w:delText></w:r></w:del><w:ins>{run('£7')}</w:ins>"
    changed += f"<w:moveFrom>{run(' moved')}</w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t> hidden</w:t></w:r>"
    control = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    rows = table(["Room", "Rent"], ["Attic", "£1"], ["Hall", "£2"])
    data = docx_bytes(
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{changed}</w:p>",
        paragraph(" a week."),
        control.format("", paragraph("Ida signs.")),
        control.format("<w:showingPlcHdr/>", paragraph("Click here.")),
        rows.replace("</w:tr><w:tr>", "</w:tr><w:tr><w:trPr><w:del/></w:trPr>", 1),
    )
    assert texts("a.docx", data) == ["Rent is £7 a week.", "Ida signs.", "Room: Hall (Rent: £2)."]


def test_word_notes_and_text_boxes_come_once_and_break_no_list():
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    twice = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawn = f"<w:r><mc:AlternateContent>{twice}</mc:AlternateContent></w:r>"
    data = docx_bytes(
        paragraph("Steps", "Heading"),
        paragraph("Do this:"),
        paragraph(run("Pay") + '<w:r><w:footnoteReference w:id="1"/></w:r>', "Number"),
        paragraph("Go", "Number"),
        paragraph("Wave", "Bullet"),
        paragraph(run("Done.") + drawn),
        footnotes=["Cards only."],
        footer=paragraph(run("Page ") + "<w:r><w:instrText>PAGE</w:instrText></w:r>"),
    )
    [passage] = passages("a.docx", data)
    assert passage.heading == "Steps"
    assert passage.text == "Steps\n\nDo this:\n1. Pay\n2. Go\n- Wave\n\nDone.\n\nCards only.\n\nBoxed."


def test_word_tables_may_be_merged_and_nested():
    start, rest = '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>', "<w:tcPr><w:vMerge/></w:tcPr>"
    inner = table(["Day", "Hours"], ["Monday", "4"])
    data = docx_bytes(table(["Team", "Name", "Shifts"], [start + paragraph("Red"), "Ida", ""], [rest, "Kai", inner]))
    assert lines("a.docx", data) == [
        "Team: Red (Name: Ida).",
        "Team: Red (Name: Kai; Shifts: Day: Monday (Hours: 4).).",
    ]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("02134", "02134"),
        ((2134, "00000"), "02134"),
        ((21340001, "00000-0000"), "02134-0001"),
        (0.1 + 0.2, "0.3"),
        (12345678901234, "12345678901234"),
        ((0.125, "0%"), "13%"),
        ((1200.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)'), "$1,200.50"),
        ((-3, "#,##0.00\\ [$€-407];[Red](0)"), "-3.00 €"),
        ((2.5, '0.0# "kg"'), "2.5 kg"),
        ((1500, "0.00E+00"), "1500"),
        ((7, "@"), "7"),
        (True, "TRUE"),
        ((datetime(2024, 3, 1), "dd/mm/yyyy"), "2024-03-01"),
        ((datetime(2024, 3, 1, 9, 30), "d mmm yy h:mm"), "1 March 2024 09:30"),
        ((time(9, 5), "h:mm"), "09:05"),
    ],
)
def test_excel_cells_read_as_they_are_shown(cell, shown):
    assert texts("a.xlsx", xlsx_bytes({"Sheet1": [["Key", "Figure"], ["a", cell]]})) == [f"Key: a (Figure: {shown})."]


def test_excel_sheets_are_headings_and_merged_cells_reach_every_row():
    rows = [["Rota"], [], ["Team", "Name", "Days"], ["Red", "Ida", 3], [None, "Kai", 4]]
    data = xlsx_bytes({"Spring": rows, "Lookup": [["unseen"]], "Empty": []}, ["A1:C1", "A4:A5"], hidden=["Lookup"])
    [passage] = passages("a.xlsx", data)
    assert passage.text == "Spring\n\nRota.\nTeam: Red (Name: Ida; Days: 3).\nTeam: Red (Name: Kai; Days: 4)."


def test_slides_come_in_order_with_their_numbers_notes_and_charts():
    point = '<c:pt idx="0"><c:v>{}</c:v></c:pt>'.format
    chart = f"<c:ser><c:tx>{point('Sales')}</c:tx><c:cat>{point('East')}</c:cat><c:val>{point(4)}</c:val></c:ser>"
    data = pptx_bytes(
        shape("body", "Grow", "Hire") + shape("title", "Goals") + shape("sldNum", "1"),
        shape("title", "Withdrawn"),
        slide_table(["Plan", "Owner"], ["A", "Ida"]),
        hidden=[2],
        attached={1: ("notesSlide", shape("body", "Speak slowly.")), 3: ("chart", chart)},
    )
    assert [(p.heading, p.text, p.page) for p in passages("a.pptx", data)] == [
        ("Goals", "Goals\n\n- Grow\n- Hire\n\nSpeak slowly.", 1),
        ("", "Plan: A (Owner: Ida).\nEast (Sales: 4).", 3),
    ]
