"""Events: who did what to whom, across a whole corpus."""

from functools import partial

import numpy as np
import streamlit as st

from segcl_core.search.actors import actor_of, undergone
from segcl_core.search.table import Query
from segcl_core.translation import _, ngettext
from segcl_ui.common.address import Address
from segcl_ui.common.downloads import show_sheet_downloads
from segcl_ui.common.messages import literal, show_notes
from segcl_ui.common.navigation import begin_page
from segcl_ui.events.actor import show_network, show_timeline
from segcl_ui.events.filters import grouping_input, query_input, show_like_verbs, show_other_spellings, view_input
from segcl_ui.events.names import names_input
from segcl_ui.events.occurrences import (
    bind_occurrence,
    listed_occurrences,
    regroup_input,
    report_button,
    show_occurrences,
)
from segcl_ui.events.panel import show_commonest, show_event
from segcl_ui.events.source import event_table, offer_dated_demo, source_input
from segcl_ui.events.table import show_rows

HEIGHT = 370  # pixels; the whole page then fits a screen that is 720 pixels high

begin_page(_("Events"), _("Who did what to whom, across a whole corpus."))

with Address("events") as address:
    first_row = st.container(horizontal=True, vertical_alignment="bottom", key="toolbar")
    with first_row:
        source = source_input(address)
        is_grouped = grouping_input(address)
        if is_grouped:
            offer_dated_demo(source)
    query, view, chosen = Query(), "did", None
    if (table := event_table(source, address)) is None:
        address.query = address.opened | address.query  # a link's filters wait for the table
    else:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            query = query_input(table, address)
            names_input(table, source.corrections, query.actor)
            if not is_grouped:
                about = _("Downloads the events that are shown.")
                sheet = st.popover(_("Sheet"), icon=":material/download:", help=about)
            elif listed := listed_occurrences(source, table, table.matching(query) if query.is_narrowed else None):
                regroup_input(source, chosen := bind_occurrence(source, listed, address))
                report_button(source, listed)
        with first_row:
            view = view_input(table, address) if query.actor and not is_grouped else view
if table is None:
    st.stop()

show_other_spellings(table, query)
show_like_verbs(table, query)
parser = _("Parser: {parser}").format(parser=literal(source.parser.description))
doubt = _("Rules find the events in the parser’s output, and both make mistakes.")
nothing = _("No event fits these filters. Only whole words are found.")

if is_grouped:
    if chosen:
        show_occurrences(source, listed, chosen, HEIGHT)
    else:
        st.info(nothing)
    counts = _("Occurrences: {count:,} · Reported by several texts: {shared:,}").format(
        count=len(listed), shared=sum(len(occurrence.rows) > 1 for occurrence in listed)
    )
    st.caption(f"{counts} · {parser} · {doubt}")
    show_notes(source.notes)
    st.stop()

actor = actor_of(table, query) if view in ("network", "timeline") else None
find = partial(undergone, table) if view == "underwent" else table.matching
events = actor.did | actor.underwent if actor else find(query)
found = table.at(np.flatnonzero(events))
counts = _("{found:,} of {events}, in {texts:,} of {total}").format(
    found=len(found),
    events=ngettext("{count:,} event", "{count:,} events", len(table.events)).format(count=len(table.events)),
    texts=table.count_texts(events),
    total=ngettext("{count:,} text", "{count:,} texts", len(table.documents)).format(count=len(table.documents)),
)
name = table.name_of(query.actor) or query.actor

if actor and view == "network":
    show_network(name, actor, HEIGHT)
elif actor and table.dates is not None and view == "timeline":
    show_timeline(actor, HEIGHT)
elif found.empty:
    st.info(nothing)
else:
    left, right = st.columns([7, 3])
    with left:
        event = show_rows(table, found, str(hash((source.identity, source.file, events.tobytes()))), HEIGHT)
    with right.container(height=HEIGHT, gap="xsmall", key="panel"):
        if event is None:
            show_commonest(table, query, find, with_names=view == "did")
        else:
            show_event(source, table, event)
with sheet:
    st.markdown(counts)
    show_sheet_downloads("events", lambda: found)
st.caption(f"{counts} · {parser} · {doubt}")
show_notes(source.notes)
