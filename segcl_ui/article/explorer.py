"""Show an article's story, graph, text and tables on a page."""

from pathlib import Path

import streamlit as st

from segcl_core.exploring.article_view import explorer_sources
from segcl_core.exploring.article_view.content import article_id, explorer_content
from segcl_core.exploring.article_view.view import View
from segcl_core.pipeline.article import Inspection

STYLE = Path(__file__).with_name("inspect.css")


def current_view(inspection: Inspection, skeleton_only: bool, with_context: bool) -> View:
    """The view, at the step that the visitor chose for this article. Switching "Skeleton only" forgets the step."""
    match st.session_state.get("explorer-step"):
        case [article, only, int(step)] if [article, only] == [article_id(inspection), skeleton_only]:
            return View(inspection, skeleton_only, with_context, step)
    st.session_state["explorer-step"] = None
    return View(inspection, skeleton_only, with_context)


def show_explorer(view: View) -> None:
    def keep_step() -> None:
        st.session_state["explorer-step"] = st.session_state["explorer"].get("step")

    explorer = st.components.v2.component("explorer", **explorer_sources())
    # The data is in a list, because Streamlit imports pandas to look for tables in a dict.
    explorer(data=[explorer_content(view)], key="explorer", on_step_change=keep_step)
