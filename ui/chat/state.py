"""What lasts from one run of the page to the next: the process's library, and each tab's visit."""

import os

import streamlit as st

from ui.chat.library import Library
from ui.chat.visit import Visit


@st.cache_resource(show_spinner=False)
def _library(index: str, shared: bool) -> Library:
    return Library(index, shared=shared)


def is_shared() -> bool:
    return bool(os.environ.get("RELQA_SHARED"))


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(_library(os.environ["RELQA_INDEX"], is_shared()))
    return st.session_state.visit
