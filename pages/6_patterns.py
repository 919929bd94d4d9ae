"""Patterns: the script of each kind of story in a run's corpus, and all its frequent patterns."""

from math import ceil

import streamlit as st

from segcl_core.maps.pattern_statistics import has_quotes, search_terms, select
from segcl_core.translation import N_, _, pgettext
from segcl_ui.article.pattern_cards import show_cards, summaries_of
from segcl_ui.article.script_cards import show_scripts
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import PAGES, begin_page
from segcl_ui.common.run_choice import prefer_new_run, run_choice
from segcl_ui.common.visitor import runs_with_embeddings

ORDERS = {"class": N_("Most typical of a class"), "information": N_("Most informative"), "support": N_("Most frequent")}
VIEWS = {"scripts": N_("Scripts"), "patterns": N_("All patterns")}
CARDS = 12  # on a page

begin_page(
    _("Patterns"),
    _("How each kind of story usually goes: the steps and the parties that gSpan found in many of its texts."),
)

runs = runs_with_embeddings()
prefer_new_run(runs, "patterns-run")
run_column, view_column, words_column = st.columns([5, 4, 8])
with run_column, Address("patterns") as address:
    run = run_choice(
        pgettext("a stored training", "Run"),
        runs,
        "patterns-run",
        _("Your runs, newest first."),
        (address, "run"),
    )
    view = view_column.segmented_control(
        _("Show"),
        VIEWS,
        format_func=lambda view: _(VIEWS[view]),
        required=True,
        help=_("A script is the usual steps of one kind of story. The patterns are those of the whole corpus."),
        key=address.bind("view", list(VIEWS), "scripts"),
    )
words = words_column.text_input(
    _("Search"),
    placeholder=_("A word, or PERSON"),
    help=_("Show what contains all of these words. For patterns, any form of a word will do: “said” finds “say”."),
    max_chars=100,
    key="patterns-words",
    persist_state="session",
)
if view == "scripts":
    show_scripts(run, words)
    st.stop()

with st.spinner(_("Counting the patterns…")):
    summaries = summaries_of(run)
if not summaries:
    st.info(
        _(
            "No pattern occurs in {min_support} or more of this run’s training texts. Choose another run, or train on "
            "more texts or with a lower minimum support."
        ).format(min_support=run.library.min_support)
    )
    st.page_link(PAGES["train"], label=_("Go to Train"), help=_("Train another run."))
    st.stop()

classes = sorted({share.label for summary in summaries for share in summary.classes if share.is_favoured})
class_column, size_column, order_column = st.columns([5, 4, 8])
label = class_column.selectbox(
    _("Favouring"),
    classes,
    index=None,
    placeholder=_("Any class") if classes else _("No class is favoured"),
    disabled=not classes,
    help=_(
        "A pattern favours a class if chance would put so many of its texts there less than once in 100 times. Among "
        "hundreds of patterns, a few pass by luck. Mining never sees the labels."
    ),
    key="patterns-class",
    persist_state="session",
)
fewest_edges = size_column.selectbox(
    _("Edges"),
    sorted({len(summary.code) for summary in summaries}),
    format_func=lambda count: _("{count} or more").format(count=count),
    help=_("Two edges make a whole event: actor, verb and target."),
    key="patterns-edges",
    persist_state="session",
)
order = order_column.selectbox(
    _("Order"),
    [order for order in ORDERS if classes or order != "class"],
    format_func=lambda order: _(ORDERS[order]),
    help=_("An informative pattern recurs although its words are uncommon. The most frequent patterns say little."),
    key="patterns-order",
    persist_state="session",
)

found = select(summaries, order, search_terms(words, run.manifest.config.language), label, fewest_edges)
if not found:
    st.info(_("No pattern passes these filters. Clear the search or the class, or allow fewer edges."))
    st.stop()

cards = st.container()
with st.container(horizontal=True, vertical_alignment="center"):
    page = st.pagination(
        ceil(len(found) / CARDS),
        key=f"patterns-page-{hash((str(run.folder), order, words, label, fewest_edges))}",
        persist_state="session",
    )
    st.caption(
        _(
            "{count:,} of {total:,} patterns, each in at least {min_support} training texts. Classes and examples come "
            "from all {texts:,} texts of the run."
        ).format(count=len(found), total=len(summaries), min_support=run.library.min_support, texts=len(run.documents))
    )
with cards:
    if not has_quotes(summaries):
        st.caption(
            _(
                "This run stores only one sentence of each match, so a quote may show only a part of its pattern. "
                "Train the run again to see whole matches with their words marked."
            )
        )
    show_cards(found[(page - 1) * CARDS : page * CARDS], run, label, page)
