"""Inspect: one article's story, with its graph, its text and the patterns of its skeleton."""

from dataclasses import replace

import streamlit as st

from segcl_core.export.article_page import ARTICLE_EXPORTS
from segcl_core.pipeline.article import check_article
from segcl_core.pipeline.article_graphs import inspect_graph
from segcl_core.runs.scripts import named_library
from segcl_core.translation import _
from segcl_ui.article.explorer import STYLE, current_view, show_explorer
from segcl_ui.article.input import (
    article_input,
    article_language,
    cached_extraction,
    cached_graph,
    corpus_parser,
    date_input,
    offer_sample,
)
from segcl_ui.article.settings import settings_sliders, show_effect
from segcl_ui.article.storage import keep_in_browser
from segcl_ui.common import controls
from segcl_ui.common.downloads import show_downloads
from segcl_ui.common.messages import show_notes
from segcl_ui.common.navigation import begin_page
from segcl_ui.common.run_choice import run_choice
from segcl_ui.common.visitor import visible_runs, visitor_folder

begin_page(
    _("Inspect"), _("Who did what, when and where: the skeleton that gSpan finds in an article’s graph of events.")
)
st.html(STYLE)

with st.container():
    offer_sample(follows_language=True)
    text = article_input()
keep_in_browser(text)
check_article(text)

with st.container(horizontal=True, vertical_alignment="center", key="settings"):
    sliders = st.container(horizontal=True, key="sliders")
    skeleton_only = st.toggle(
        _("Skeleton only"),
        help=_("Show the whole skeleton, and hide all other nodes."),
        key="skeleton-only",
        persist_state="session",
    )
    more = st.popover(_("More settings"))
    export = st.popover(_("Export"), help=_("This analysis, as files for other tools."))
messages = st.container()

with more:
    date = date_input(text)
    language = article_language(text, controls.choice("language", "inspect-language"))
    runs = [run for run in visible_runs()[0] if run.manifest.config.language == language]
    runs.sort(key=lambda run: not run.is_built_in)
    run = run_choice(
        _("Scripts from"),
        runs,
        f"inspect-run-{language}",
        _("The run whose scripts and patterns are matched. A built-in run has scripts from real news."),
    )
    config = run.manifest.config
    parser = controls.parser_choice("inspect-parser")
    if parser == "auto":
        parser = corpus_parser(text) or ("auto" if run.is_built_in else run.trusted_parser())
    sentence_support = controls.number("sentence_support", config.sentence_support, f"sentences-{run.folder}")
    with_context = st.toggle(
        _("Context nodes"),
        help=_("Words that are in no event block. The model reads them, but they are not events."),
        key="context",
        persist_state="session",
    )
with messages:
    extraction = cached_extraction(text, language, parser, config.vectors)
loosest = cached_graph(extraction, config)
with sliders:
    config = settings_sliders(extraction, loosest, run, replace(config, sentence_support=sentence_support))

inspection = inspect_graph(extraction, loosest, named_library(run, visitor_folder()), config)
view = current_view(inspection, skeleton_only, with_context, date)
with export:
    show_downloads(view, ARTICLE_EXPORTS)
with messages:
    show_effect(inspection, run, config)
    show_notes(inspection.notes())
    if language == "zh":
        controls.ltp_offer("ltp")
show_explorer(view)
