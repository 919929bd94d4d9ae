"""Benchmark: stored results of the paper's experiments, or the same experiments on any labelled corpus."""

import streamlit as st

from segcl_core.evaluation.results import stored_reports
from segcl_core.translation import _, translated
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import begin_page
from segcl_ui.training.benchmark_form import benchmark_form
from segcl_ui.training.benchmark_view import show_jobs, show_report

begin_page(_("Benchmark"), _("Does training improve the scores? Is SE-GCL better than counting words?"))

with Address("benchmark") as address:
    tabs = {"results": _("Measured results"), "run": _("Run on a corpus")}
    ours, yours = st.tabs(list(tabs.values()), key=address.bind("tab", tabs, tabs["results"]), on_change="rerun")

    if ours.open:
        with ours:
            reports = stored_reports()
            titles = {same[0].corpus.partition(".")[0]: title for title, same in reports.items()}
            choices = st.container(horizontal=True, key="toolbar")
            chosen = choices.selectbox(
                _("Corpus"),
                list(reports),
                format_func=translated,
                help=_("The paper’s four corpora, labelled by topic, and two corpora labelled by kind of event."),
                key=address.bind("corpus", titles, next(iter(reports)), "stored-corpus"),
                persist_state="session",
                width=220,
            )
            show_report(reports[chosen], "stored", choices, address)

    if yours.open:
        left, right = yours.columns([1, 3], gap="medium")
        corpus = benchmark_form(address, left, right)
        with right:
            show_jobs(corpus, address)
