"""The article on the Inspect page: entering it, and keeping its analysis between reruns."""

import streamlit as st

from segcl_core.events.reading import Reading
from segcl_core.inspection import read_article
from segcl_core.parsing.document import Language
from segcl_core.parsing.parser import resolve_parser
from segcl_core.samples import sample_articles
from segcl_ui.messages import progress_line


def article_input() -> str:
    samples = sample_articles()
    if "article" not in st.session_state:
        st.session_state["sample"], st.session_state["article"] = next(iter(samples.items()))

    def show_sample() -> None:
        st.session_state["article"] = samples.get(st.session_state["sample"], "")

    def leave_sample() -> None:
        st.session_state["sample"] = None

    picker, editor = st.columns([1, 2])
    picker.selectbox(
        "Pick a sample",
        samples,
        index=None,
        placeholder="Your own text",
        help="The samples are fictional and model-written.",
        key="sample",
        on_change=show_sample,
        persist_state="session",
    )
    with editor, st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area(
            "Or paste an article, in English or Chinese",
            height=112,
            key="article",
            on_change=leave_sample,
            persist_state="session",
        )
        st.button("Analyse", type="primary")  # clicking it takes the focus from the box, which submits the text
    return text or ""


def cached_reading(text: str, language: Language, parser: str) -> Reading:
    """Kept in the visitor's own session, so that moving a control parses nothing again."""
    request = (text, language, resolve_parser(language, parser))
    if st.session_state.get("reading-request") != request:
        with st.spinner("Reading the article…"), progress_line() as progress:
            st.session_state["reading"] = read_article(*request, progress)
        st.session_state["reading-request"] = request
    return st.session_state["reading"]
