"""The relations in any sentence, and between any two."""

from collections.abc import Callable

import streamlit as st

import relations
from relations.sts.scoring import MAX_TEXT_CHARS
from ui.chat.diagrams import link_table, role_diagram
from ui.chat.markup import Html, joined, tag
from ui.chat.proofs import proof_steps
from ui.chat.state import is_shared
from ui.chat.visit import failure

_SCALE = (
    "Unrelated",
    "On the same topic",
    "Some details in common",
    "Roughly the same",
    "Nearly the same",
    "The same meaning",
)


def analysis(text: str) -> Html:
    return joined(role_diagram(sentence, framenet=True) for sentence in relations.analyze(text))


def comparison(first: str, second: str) -> Html:
    found = relations.similarity(first, second)
    return joined(
        [
            tag("p.headline", f"{found.score:.1f} of 5: {_SCALE[round(found.score)].lower()}"),
            tag("p.differ", f"They contradict each other: {found.contradiction}.") if found.contradiction else "",
            tag("h4", "How they line up"),
            link_table(relations.align(first, second), "First", "Second"),
            tag("h4", "Does the first follow from the second?"),
            proof_steps(found.proofs[0], "the first", "the second", {}),
            tag("h4", "Does the second follow from the first?"),
            proof_steps(found.proofs[1], "the second", "the first", {}),
        ]
    )


def tool(action: str, work: Callable[..., Html], examples: dict[str, str]) -> None:
    with st.form(action, border=False):
        texts = [st.text_input(label, text, max_chars=MAX_TEXT_CHARS) for label, text in examples.items()]
        st.form_submit_button(action, type="primary")
    if not all(text.strip() for text in texts):
        st.caption("Type a sentence in each box." if len(texts) > 1 else "Type a sentence.")
        return
    try:
        with st.spinner("Reading…"):
            body = tag("div.card", work(*texts))
    except relations.RelqaError as error:
        body = failure(error, shared=is_shared())
    st.html(tag("div.relqa", body))


st.title("Explore the relations", anchor=False)
st.write("See what relqa sees when it checks an answer. None of this needs your documents.")
one, two = st.tabs(["Analyse a sentence", "Compare two"])
with one:
    tool("Analyse", analysis, {"Sentence": "Ann opened the door slowly because the baby was asleep."})
with two:
    examples = {"First sentence": "A man is dancing in the street.", "Second sentence": "A person dances outside."}
    tool("Compare", comparison, examples)
