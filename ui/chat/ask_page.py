"""The conversation."""

from concurrent.futures import wait

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qa import StoreError
from qa.wording import MAX_QUESTION_CHARS
from ui.chat import notices, sidebar
from ui.chat.library import Names, document_names, example
from ui.chat.markup import Html, tag
from ui.chat.state import current_visit, is_shared
from ui.chat.visit import Entry, Visit, failure

BATCH = 10  # entries leave the view this many at a time, so that the rest keep their places and stay open
POLL_SECONDS = 0.25
SUGGESTIONS = ("How are refunds paid?", "When was Fenland Wheels bought?", "How do mechanics tighten carbon parts?")


def markup(entry: Entry) -> Html:
    done = entry.outcome.done()
    question = tag("p.question", entry.question) if entry.question else ""
    body = entry.outcome.result() if done else notices.waiting(entry.status, entry.files)
    return tag("div.relqa", question, body, **{"data-entry": f"{id(entry)} {done}"})


def welcome(visit: Visit) -> None:
    st.write("Add your documents, then ask in your own words. Each answer is quoted from them, with its source.")
    sidebar.add_controls(visit, "welcome")
    st.button("Open the example collection", type="primary", on_click=lambda: visit.upload(example()))
    st.caption("The example is three short documents about a made-up bicycle shop.")


def invitation(visit: Visit, names: Names) -> None:
    if {name for name, _ in example()} <= set(names.values()):
        with st.container(horizontal=True):
            for question in SUGGESTIONS:
                st.button(question, on_click=visit.ask, args=(question,))
    st.caption("Ask below. Follow-ups such as “Why?” or “And in 2019?” work too.")


def history(visit: Visit) -> list[tuple[Entry, DeltaGenerator]]:
    """Shows the latest entries, and gives those that are unfinished, with their places."""
    batches = len(visit.entries) // BATCH - 1 - st.session_state.get("earlier", 0)
    unfinished = []
    with st.container():
        if batches > 0:
            more = {"earlier": st.session_state.get("earlier", 0) + 1}
            st.button("Show earlier questions", type="tertiary", on_click=st.session_state.update, args=(more,))
        for entry in visit.entries[max(batches, 0) * BATCH :]:
            done = entry.outcome.done()
            place = st.html(markup(entry))
            unfinished += [] if done else [(entry, place)]
    return unfinished


def submit() -> None:
    st.session_state.earlier = 0
    current_visit().ask(st.session_state.question)


try:
    visit = current_visit()
    changing = [entry for entry in visit.entries[-2 * BATCH :] if entry.question is None and not entry.outcome.done()]
    status = visit.library.docs.status()
except StoreError as error:  # such as a server that is down; the history is still there when it is back
    st.html(tag("div.relqa", failure(error, shared=is_shared())))
    st.button("Try again")
    st.stop()
names = document_names(status)
with st.bottom:  # placed by hand, which leaves the scrolling to scroll.js
    st.chat_input("Ask a question", key="question", max_chars=MAX_QUESTION_CHARS, on_submit=submit)
st.title("Ask your documents", anchor=False)
pending = history(visit)
asked = any(entry.question for entry in visit.entries)
with st.container():
    if not names and not changing:
        welcome(visit)
    elif not asked and not changing:
        invitation(visit, names)
with st.sidebar:
    sidebar.show(visit, names, status.skipped, asked=asked)
for entry, place in pending:
    while not wait([entry.outcome], POLL_SECONDS).done:
        place.html(markup(entry))  # also lets Streamlit stop this run for a newer one
    place.html(markup(entry))
    if entry in changing:
        break
if changing:
    st.rerun()  # for the list of documents
