"""Roles as labelled spans, and chunks with the links between them."""

from relations import Alignment, Chunk, Frame, Sentence
from ui.chat.markup import Html, joined, marked, quoted, tag

_ROLES = {
    "ARG0": "who",
    "ARG1": "what",
    **dict.fromkeys(("ARG2", "ARG3", "ARG4", "ARG5"), "also involved"),  # their sense depends on the verb
    "MNR": "how",
    "TMP": "when",
    "LOC": "where",
    "DIR": "which way",
    "GOL": "to",
    "CAU": "why",
    "PRP": "what for",
    "EXT": "how much",
    "COM": "with whom",
    "NEG": "not",
    "MOD": "may or must",
    "PRD": "as what",
    "DIS": "link",
}
_LINKS = {
    "EQUI": "same meaning",
    "OPPO": "opposite",
    "SPE1": "left is more specific",
    "SPE2": "right is more specific",
    "SIMI": "similar",
    "REL": "related",
}


def role_diagram(sentence: Sentence, *, framenet: bool = False) -> Html:
    """The sentence once for each predicate, since their roles overlap."""
    rows = [_frame_row(sentence, frame, framenet) for frame in sentence.frames if frame.roles]
    drawn = {role.start_char for role in sentence.roles if role.label == "MNR"}
    manners = (
        tag("p.note", tag("b.manner-note", "how · MNR"), f" of {quoted(m.head.text)}: {m.meaning or m.text}")
        for m in sentence.manners
        if m.start_char not in drawn
    )
    bare = [tag("p.roles", sentence.text), tag("p.note", "No event was found in this sentence.")]
    return joined([*(rows or bare), *manners])


def _frame_row(sentence: Sentence, frame: Frame, framenet: bool) -> Html:
    name = frame.name if framenet else None
    elements = {(e.start_char, e.end_char): e.label for e in frame.elements} if name else {}
    spans = [(frame.predicate, "event", ["event", name])]
    for role in frame.roles:
        base = role.label.split("-")[-1]
        style = "manner" if base == "MNR" else "party" if base.startswith("ARG") else "circumstance"
        spans.append((role, style, [_ROLES.get(base), role.label, elements.get((role.start_char, role.end_char))]))
    marks = (
        (
            span.start_char - sentence.start_char,
            span.end_char - sentence.start_char,
            tag(f"span.role.{style}", tag("span", span.text), tag("small", " · ".join(filter(None, labels)))),
        )
        for span, style, labels in spans
    )
    return tag("p.roles", marked(sentence.text, marks))


def link_table(alignment: Alignment, left: str, right: str) -> Html:
    rows = [tag("tr", tag("th", left), tag("th", "Link, scored 0 to 5"), tag("th", right))]
    for link in alignment.links:
        if link.left and link.right:
            label = tag("span", _LINKS.get(link.label, ""), tag("small", f"{link.label} · {link.score}"))
            rows.append(tag(f"tr.{link.label.lower()}", _cell(link.left), tag("td.link", label), _cell(link.right)))
    loose = [link for link in alignment.links if not (link.left and link.right) and link.rule != "punctuation"]
    if loose:
        cells = _cell(*(link.left for link in loose)), _cell(*(link.right for link in loose))
        rows.append(tag("tr.loose", cells[0], tag("td", "no partner"), cells[1]))
    return tag("table.links", *rows)


def _cell(*chunks: Chunk | None) -> Html:
    return tag("td", *(tag("span.chunk", chunk.text) for chunk in chunks if chunk))
