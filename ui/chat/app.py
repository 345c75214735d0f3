"""The script that Streamlit runs.

Streamlit reads labels, captions and messages as Markdown. So text from documents, file names and questions goes only
through `ui.chat.markup`, or into the options of a list, which are plain.
"""

from pathlib import Path

import streamlit as st

from ui.chat import background

st.set_page_config(page_title="relqa", page_icon="🔎")
background.models()
st.html(Path(__file__).with_name("style.css"))
with st.container(key="script"):
    st.html(f"<script>{Path(__file__).with_name('scroll.js').read_text()}</script>", unsafe_allow_javascript=True)
pages = [st.Page("ask_page.py", title="Ask"), st.Page("explore_page.py", title="Explore", url_path="explore")]
st.navigation(pages, position="top").run()
