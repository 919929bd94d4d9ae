"""The table of events, and the panel beside it."""

import html
import math

import pandas as pd
import streamlit as st

from segcl_core.events.blocks import marked
from segcl_core.search.actors import commonest
from segcl_core.search.table import EventTable, Mask
from segcl_core.translation import N_, _, pgettext
from segcl_ui.charts.scatter import headline, shortened
from segcl_ui.common.messages import literal, progress_line, show_table, showing_errors
from segcl_ui.common.navigation import PAGES
from segcl_ui.common.stored_corpora import corpus_key
from segcl_ui.events.filters import set_filter
from segcl_ui.events.source import Source

ROWS_ON_PAGE = 1000
_HEADINGS = {  # with the width in pixels
    "actor": (N_("Actor"), 130),
    "lemma": (N_("Action"), 100),
    "target": (N_("Target"), 150),
    "stance": (N_("Stance"), 70),
    "time": (N_("Time"), 80),
    "place": (N_("Place"), 80),
    "denied": (N_("Denied"), 64),
    "planned": (N_("Planned"), 70),
    "claimed_by": (N_("Claimed by"), 110),
    "in_skeleton": (N_("Skeleton"), 74),
    "action": (N_("Action as written"), 130),
    "other": (N_("Other parties"), 130),
    "sentence_number": (N_("Sentence number"), 60),
    "sentence": (N_("Sentence"), 500),
}
_SIMILAR = 10


def show_rows(found: pd.DataFrame, key: str, height: int) -> int | None:
    """Returns the selected event. `key` changes when the rows do."""
    place, page = st.container(key="event-rows"), 1
    if len(found) > ROWS_ON_PAGE:
        page = st.pagination(math.ceil(len(found) / ROWS_ON_PAGE), key=f"page-{key}")
    shown = found.iloc[(page - 1) * ROWS_ON_PAGE : page * ROWS_ON_PAGE]
    columns = {name: st.column_config.Column(_(title), width=width) for name, (title, width) in _HEADINGS.items()}
    picked = place.dataframe(
        shown.astype({"id": "str"}),  # the browser would round a long number
        height=height - 56 * (len(found) > ROWS_ON_PAGE),
        hide_index=True,
        column_config=columns,
        column_order=[*dict.fromkeys([*_HEADINGS, *shown.columns])],
        on_select="rerun",
        selection_mode="single-cell",
        key=f"rows-{key}-{page}",
    )
    return next((int(shown.index[row]) for row, _column in picked.selection.cells), None)


def show_commonest(table: EventTable, events: Mask) -> None:
    st.markdown(_("**Click** an event to read its sentence and open its article."))
    lists = {"actor": _("Names as actor"), "lemma": _("Actions"), "target": _("Names as target")}
    for column, title in lists.items():
        if len(counts := commonest(table, events, column, 5)):
            st.caption(title)
        with st.container(gap="xxsmall"):
            for number, (name, count) in enumerate(counts.items()):
                with st.container(horizontal=True, wrap=False, key=f"row-{column}-{number}"):
                    st.button(
                        literal(shortened(name, 40)),
                        type="tertiary",
                        width="stretch",
                        wrap=False,
                        key=f"common-{column}-{number}",
                        on_click=set_filter,
                        args=["action" if column == "lemma" else column, name],
                    )
                    st.caption(f"{count:,}", width="content")


def show_event(source: Source, table: EventTable, event: int) -> None:
    fields, document = table.events.iloc[event], table.documents[table.rows[event]]
    st.html(f"<b>{html.escape(shortened(headline(document), 90))}</b>")
    st.text(fields["sentence"])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if st.button(
            _("Open in Inspect"), icon=":material/hub:", help=_("Shows this text’s events, graph and skeleton.")
        ):
            _open(table, event)
        about = _("Finds similar events in other texts, by the embeddings of a run on this corpus.")
        is_asked = st.toggle(_("Events like this one"), help=about, key=f"like-{event}")
    if is_asked:
        with showing_errors():
            _show_similar(source, table, event)
        return
    cells = {"id": str(document.id), "label": document.label, **document.columns}
    rows = [
        (_(_HEADINGS[name][0]), fields[name]) for name in ("actor", "action", "stance", "target", "other", "claimed_by")
    ]
    rows += [(name, shortened(cell, 200)) for name, cell in cells.items()]
    show_table((_("Column"), _("Value")), [row for row in rows if row[1]])


def _show_similar(source: Source, table: EventTable, event: int) -> None:
    if (run := source.trained_run()) is None:
        st.info(_("This needs a run’s embeddings. Train on this corpus first; its texts are not parsed again."))
        label, query = pgettext("a link", "Go to Train"), {"corpus": corpus_key(source.origin)}
        st.page_link(PAGES["train"], label=label, icon=":material/arrow_forward:", query_params=query)
        return
    from segcl_core.search.similar import TEXTS_SEARCHED, similar_events  # imports torch

    key = (source.identity, run.manifest.created, event)
    if st.session_state.get("similar-events", (None,))[0] != key:
        with st.spinner(_("Comparing the events…")), progress_line() as progress:
            st.session_state["similar-events"] = key, similar_events(table, event, run, _SIMILAR, progress)
    found = st.session_state["similar-events"][1]
    with st.container(gap="xxsmall"):
        for other, cosine in found:
            like = table.events.iloc[other]
            line = " → ".join(filter(None, (like.actor, marked(like.stance, like.lemma), like.target)))
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"row-like-{other}"):
                if st.button(
                    literal(shortened(line, 70)), f"open-{other}", type="tertiary", width="stretch", wrap=False
                ):
                    _open(table, other)
                st.caption(f"{cosine:.2f}", width="content")
    how = _(
        "The number is the cosine of the run’s vectors for action, actor and target; the action counts half. "
        "The events come from the {count} nearest texts, and the {count} nearest that have this action. "
        "Click one to open its article."
    )
    st.caption(how.format(count=TEXTS_SEARCHED) if found else _("The run finds no similar event."))


def _open(table: EventTable, event: int) -> None:
    st.session_state["article"], st.session_state["sample"] = table.documents[table.rows[event]].text, None
    st.switch_page(PAGES["inspect"])
