"""The panel beside the table of events."""

import html
from collections.abc import Callable

import streamlit as st

from segcl_core.export.article_view.content import event_tags
from segcl_core.search.actors import commonest
from segcl_core.search.table import EventTable, Mask, Query
from segcl_core.translation import _, pgettext
from segcl_ui.article.input import open_in_inspect
from segcl_ui.charts.scatter import headline, shortened
from segcl_ui.common.messages import literal, progress_line, show_table, showing_errors
from segcl_ui.common.navigation import PAGES
from segcl_ui.common.stored_corpora import corpus_key
from segcl_ui.events.filters import set_filter
from segcl_ui.events.source import Source
from segcl_ui.events.table import heading

_SIMILAR = 10


def show_commonest(table: EventTable, query: Query, find: Callable[[Query], Mask], with_names: bool) -> None:
    st.markdown(_("**Click** an event to read its sentence and open its article."))
    lists = {"actor": _("Names as actor"), "action": _("Actions"), "target": _("Names as target")}
    for column, title in lists.items():
        if counts := ((with_names or column == "action") and commonest(table, query, column, find, 5)) or {}:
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
                        args=[column, name],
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
            open_in_inspect(document, source.parser.name)
        about = _("Finds similar events in other texts, by the embeddings of a run on this corpus.")
        is_asked = st.toggle(_("Events like this one"), help=about, key=f"like-{event}")
    if is_asked:
        with showing_errors():
            _show_similar(source, table, event)
        return
    cells = {"id": str(document.id), "label": document.label, **document.columns}
    rows = [(heading(name), fields[name]) for name in ("actor", "action", "target", "other", "when", "claimed_by")]
    rows.append((heading("stance"), ", ".join(event_tags(table.events_at([event])[0]))))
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
            line = table.events_at([other])[0].line
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"row-like-{other}"):
                if st.button(literal(line), f"open-{other}", type="tertiary", width="stretch", wrap=True):
                    open_in_inspect(table.documents[table.rows[other]], source.parser.name)
                st.caption(f"{cosine:.2f}", width="content")
    how = _(
        "The number is the cosine of the run’s vectors for action, actor and target; the action counts half. "
        "The events come from the {count} nearest texts, and the {count} nearest that have this action. "
        "Click one to open its article."
    )
    st.caption(how.format(count=TEXTS_SEARCHED) if found else _("The run finds no similar event."))
