"""The app's pages, menu and shared styles."""

from contextvars import ContextVar

import streamlit as st

from segcl_core.support.folders import STUDIO
from segcl_core.translation import N_, _
from segcl_ui.common.fetching import show_fetching
from segcl_ui.common.language import choose_language
from segcl_ui.common.messages import showing_errors
from segcl_ui.common.visitor import remember_visitor

PAGES = {path.stem.partition("_")[2]: path for path in (STUDIO / "pages").glob("*.py")}
"""Each page's script by its name, which is also its address."""

MENU = {
    N_("Read news"): {"inspect": N_("Inspect"), "events": N_("Events"), "patterns": N_("Patterns")},
    N_("Train a model"): {
        "train": N_("Train"),
        "embeddings": N_("Embeddings"),
        "compare": N_("Compare"),
        "benchmark": N_("Benchmark"),
        "runs": N_("Runs"),
    },
    N_("Learn the method"): {
        "learn": N_("Learn"),
        "playground": N_("Playground"),
        "lab": N_("Lab"),
        "glossary": N_("Glossary"),
    },
}
_IS_INSIDE_APP = ContextVar("is_inside_app", default=False)
_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 4rem 2rem 3rem; }
div:has(> .st-key-language) { position: fixed; top: 0.9rem; right: 3.6rem; z-index: 999991; width: auto; }
div:has(> [class*="st-key-map-part-"]), .st-key-lang, .st-key-streamlit-words { display: none; }
[data-testid="stToolbar"] .rc-overflow { margin-right: 10rem; }
[data-testid="stStatusWidget"] { position: fixed; right: 11.5rem; }
/* In a browser without a GPU, the pulse of a loading widget and the fireworks at New Year slow the first screen. */
[data-testid="stSkeleton"] { animation: none; }
[data-testid="stStatusWidgetRunningIcon"] > img { display: none; }
[data-testid="stStatusWidgetRunningIcon"]:has(> img)::before { content: "⋯"; }
body:has(.st-key-streamlit-words) [data-testid="stStatusWidget"] { right: 21rem; }
@media (max-width: 1000px) { .st-key-language > :has([data-testid="stCaptionContainer"]) { display: none; } }
@media print { .st-key-language { display: none; } }
div:has(> .st-key-scroll) { display: none; }
.st-key-progress { scroll-margin: 16rem 0 4rem; }
.st-key-heading { gap: 0.2rem 1rem; }
.st-key-heading h1 { padding: 0 0 0.8rem; }
[class*="st-key-row-"] button { min-height: 1.6rem; padding: 0; }
[class*="st-key-row-"] button > div { justify-content: flex-start; text-align: left; }
[class*="st-key-row-"] .aside { font-size: 0.875rem; opacity: 0.6; white-space: nowrap; }
p.shared { margin: -0.3rem 0 0.15rem; font-size: 0.8rem; line-height: 1.25; opacity: 0.85; overflow-wrap: anywhere; }
p.shared.indented { margin-left: calc(14px + 0.5rem); }
p.shared span { opacity: 0.7; }
[class*="st-key-toolbar"] button[role="radio"] { height: 2.5rem; }
[data-testid="stMetricValue"] { font-size: 1.6rem; }
table.plain { width: 100%; border-collapse: collapse; font-size: 0.93rem; }
[class*="st-key-lab-side-"] { padding: 0.6rem 1rem 0.1rem; }
.st-key-figures table.plain { table-layout: fixed; }
.st-key-preview td:last-child { min-width: 6.5em; } /* a date stays on one line */
.st-key-figures th:first-child { width: 40%; }
.st-key-panel table.plain td + td { overflow-wrap: anywhere; }
.st-key-event-rows [data-testid="stElementToolbar"] { display: none; } /* its download has one page only */
table.plain th { font-weight: 600; text-align: left; }
table.plain :is(th, td) { padding: 0.2rem 0.6rem 0.2rem 0; border-bottom: 1px solid #80808033; vertical-align: top; }
</style>"""


def run_app() -> None:
    st.set_page_config(page_title="SE-GCL Studio", page_icon=STUDIO / "assets" / "icon.svg", layout="wide")
    st.logo(STUDIO / "assets" / "logo.svg", size="large")
    st.html(_STYLE)
    choose_language()
    remember_visitor()
    show_fetching()
    pages = {
        _(group): [st.Page(PAGES[name], title=_(own[name]), url_path=name, default=name == "inspect") for name in own]
        for group, own in MENU.items()
    }
    token = _IS_INSIDE_APP.set(True)
    try:
        with showing_errors():
            st.navigation(pages, position="top").run()
    finally:
        _IS_INSIDE_APP.reset(token)


def begin_page(title: str, purpose: str) -> None:
    """Show a page's heading. Every page calls this first.

    After a restart, Streamlit runs the first page that is opened by a link without app.py. This then starts the app.
    """
    if not _IS_INSIDE_APP.get():
        run_app()
        st.stop()
    st.session_state["last-pages"] = st.session_state.get("last-pages", ("",))[-1], title
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(title, anchor=False, width="content")
        st.caption(purpose)


def has_just_arrived() -> bool:
    """Whether another page was shown before this run of the script."""
    earlier, now = st.session_state["last-pages"]
    return bool(earlier != now)
