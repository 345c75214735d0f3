"""The chat page. Text from documents and questions is shown with `st.text` or escaped HTML, never as Markdown."""

import os
from html import escape

import streamlit as st

from qa import Collection, RelqaError, Result
from ui.display import DECLINED, around, place


@st.cache_resource(show_spinner=False)
def open_collection(index: str) -> Collection:
    return Collection(index)


def show(question: str, outcome: Result | str) -> None:
    st.chat_message("user").text(question)
    with st.chat_message("assistant"):
        if isinstance(outcome, str) or not outcome.answers:
            st.text(outcome if isinstance(outcome, str) else DECLINED)
            return
        for answer in outcome.answers:
            before, text, after = map(escape, around(answer))
            st.html(f"<h3>{text}</h3><p>{before}<mark>{text}</mark>{after}</p>")
            st.text(f"{place(answer)} · confidence {answer.confidence:.0%}")
            st.expander("Proof").text(str(answer.proof))


st.set_page_config(page_title="relqa")
st.title("Ask your documents")
docs = open_collection(os.environ["RELQA_INDEX"])
if not docs.store.count():
    st.text(f"No documents yet. Add some with: relqa index PATH --index {docs.folder}")
history = st.session_state.setdefault("history", [])
if asked := st.chat_input("Ask a question"):
    try:
        with st.spinner("Reading…"):
            history.append((asked, docs.ask(asked)))
    except RelqaError as error:
        history.append((asked, str(error)))
for turn in history:
    show(*turn)
