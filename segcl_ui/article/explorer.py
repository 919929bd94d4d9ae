"""Show an article's story, graph, text and tables on a page."""

from pathlib import Path

import streamlit as st

from segcl_core.export.article_view import explorer_sources, vis_network
from segcl_core.export.article_view.content import article_id, explorer_content
from segcl_core.export.article_view.view import View
from segcl_core.pipeline.article import Inspection
from segcl_ui.common.scripts import LOAD_SCRIPT, script_address

STYLE = Path(__file__).with_name("inspect.css")
_START = "export default function (given) { loadScript(given.data[1]).then(() => draw(given)); }"


def current_view(inspection: Inspection, skeleton_only: bool, with_context: bool, date: str) -> View:
    """The view, at the step that the visitor chose for this article. Switching "Skeleton only" forgets the step."""
    match st.session_state.get("explorer-step"):
        case [article, only, int(step)] if [article, only] == [article_id(inspection), skeleton_only]:
            return View(inspection, skeleton_only, with_context, step, date)
    st.session_state["explorer-step"] = None
    return View(inspection, skeleton_only, with_context, date=date)


def show_explorer(view: View) -> None:
    def keep_step() -> None:
        st.session_state["explorer-step"] = st.session_state["explorer"].get("step")

    sources = explorer_sources()
    script = LOAD_SCRIPT + sources["js"].replace("export default function", "function draw") + _START
    explorer = st.components.v2.component("explorer", **sources | {"js": script})
    # The data is in a list, because Streamlit imports pandas to look for tables in a dict.
    explorer(data=[explorer_content(view), script_address(vis_network())], key="explorer", on_step_change=keep_step)
