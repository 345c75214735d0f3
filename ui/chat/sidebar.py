"""The controls for the documents and the history."""

from hashlib import sha256

import streamlit as st

from qa import Skipped
from ui.chat import notices
from ui.chat.library import Names
from ui.chat.markup import folded, tag
from ui.chat.visit import Visit

LISTED = 12  # documents; a search box finds the rest


def show(visit: Visit, names: Names, skipped: list[Skipped], *, asked: bool) -> None:
    st.subheader(f"Documents ({len(names):,})", anchor=False)
    with st.container():
        if names:
            _documents(visit, names)
            _limit(visit, names)
            with st.expander("Add documents"):
                add_controls(visit, "sidebar")
        else:
            st.caption("None yet.")
        if skipped and not visit.library.shared:
            st.html(tag("div.relqa", folded(f"Skipped files ({len(skipped):,})", notices.skipped_list(skipped))))
    if asked:
        st.subheader("Conversation", anchor=False)
        with st.container(horizontal=True):
            st.download_button("Download", visit.download, "relqa-chat.json", "application/json", on_click="ignore")
            st.button("Clear", on_click=visit.clear)


def add_controls(visit: Visit, place: str) -> None:
    key = f"{place}-files-{st.session_state.get('uploads', 0)}"

    def upload() -> None:
        if files := st.session_state[key]:
            visit.upload([(file.name, file.getvalue()) for file in files])
            st.session_state.uploads = st.session_state.get("uploads", 0) + 1  # a new key empties the drop zone

    def add_path() -> None:
        if typed := st.session_state[f"{place}-path"].strip():
            visit.add_path(typed)

    st.file_uploader("Drop in files: PDF, Word, text…", accept_multiple_files=True, key=key, on_change=upload)
    if not visit.library.shared:
        with st.form(f"{place}-folder", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Or name a folder on this computer", placeholder="~/Documents/handbook", key=f"{place}-path")
            st.form_submit_button("Add folder", on_click=add_path)


def _documents(visit: Visit, names: Names) -> None:
    sought = st.text_input("Find a document").casefold() if len(names) > LISTED else ""
    found = [path for path, name in names.items() if sought in name.casefold()]
    with st.container(gap=None, key="documents"):
        for path in found[:LISTED]:
            with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
                st.html(tag("p.relqa-document", names[path], title=names[path]))
                key = f"remove-{sha256(ascii(path).encode()).hexdigest()}"
                if visit.library.can_remove(path) and st.button("Remove", key=key, type="tertiary"):
                    _confirm_removal(visit, path, names[path])
    if len(found) > LISTED:
        st.caption(f"And {len(found) - LISTED:,} more.")


def _limit(visit: Visit, names: Names) -> None:
    """The choice lives in the visit, as Streamlit forgets a control's value while the other page is open."""
    paths = {name: path for path, name in names.items()}

    def choose() -> None:
        visit.within = [paths[name] for name in st.session_state.within]

    visit.within = [path for path in visit.within if path in names]
    st.session_state.within = [names[path] for path in visit.within]
    st.multiselect("Ask only these", paths, placeholder="All documents", key="within", on_change=choose)


@st.dialog("Remove this document?")
def _confirm_removal(visit: Visit, path: str, name: str) -> None:
    st.html(tag("p.relqa", tag("b", name)))
    st.write("The uploaded copy is deleted." if visit.library.is_upload(path) else "The file itself stays where it is.")
    if st.button("Remove it", type="primary", on_click=visit.remove, args=(path,)):
        st.rerun()
