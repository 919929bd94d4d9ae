"""The occurrences of a corpus: their list, the timeline of one, and the user's corrections."""

import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from segcl_core.export.report import extent, occurrence_css, occurrence_html, report_page, source_name
from segcl_core.runs.folder_names import name_from
from segcl_core.search.occurrences import Occurrence, occurrences, opening, regrouped
from segcl_core.search.table import EventTable, Mask
from segcl_core.translation import _, current_language, speaking
from segcl_ui.article.input import open_in_inspect
from segcl_ui.common.address import Address
from segcl_ui.common.messages import literal
from segcl_ui.events.panel import show_event
from segcl_ui.events.source import Source

_LISTED, _OFFERED = 100, 3000  # occurrences, in the list and to merge with
_SCRIPT = Path(__file__).with_name("timeline.js").read_text(encoding="utf-8")
_PICKED = 'p:has(> [aria-current="true"]) { background: color-mix(in srgb, var(--st-primary-color) 16%, transparent); }'


def listed_occurrences(source: Source, table: EventTable, events: Mask | None) -> list[Occurrence]:
    """Those that have any of the events, or all."""
    found = _found(table, json.dumps(replace(source.corrections, kind="groups").read(), sort_keys=True))
    rows = None if events is None else {*table.rows[events].tolist()}
    return [occurrence for occurrence in found if rows is None or not rows.isdisjoint(occurrence.rows)]


def bind_occurrence(source: Source, listed: Sequence[Occurrence], address: Address) -> Occurrence:
    """An address names an occurrence by the row of any of its texts, so a link outlasts a merge or a split."""
    holding = {row: occurrence for occurrence in listed for row in occurrence.rows}
    row = st.session_state[key := address.bind("occurrence", holding.keys(), listed[0].rows[0], _key(source))]
    st.session_state[key] = holding[row].rows[0]
    address.watch(key)
    return holding[row]


def show_occurrences(source: Source, listed: Sequence[Occurrence], chosen: Occurrence, height: int) -> None:
    left, middle, right = st.columns([5, 10, 5])
    shown = _by_row([*listed[:_LISTED], chosen])
    with left.container(height=height, key="occurrences"):
        st.radio(
            _("Occurrence"),
            shown,
            format_func=lambda row: literal(f"{[*shown].index(row) + 1}. {shown[row].title(current_language())}"),
            captions=[*map(extent, shown.values())],
            label_visibility="collapsed",
            key=_key(source),
            persist_state="session",
        )
        if len(listed) > _LISTED:
            st.caption(_("These are the largest. Use the filters to find the others."))
    key = f"timeline-{hash((source.identity, source.file, chosen.rows))}"
    picked = (st.session_state.get(key) or {}).get("picked")
    picked = picked if picked in chosen.events else None
    with middle.container(height=height, gap="xxsmall", key="timeline"):
        st.html(f"<b>{html.escape(chosen.title(current_language()))}</b>")
        sources = {"html": '<div class="frame"></div>', "css": occurrence_css() + _PICKED, "js": _SCRIPT}
        component = st.components.v2.component("timeline", **sources)  # type: ignore[arg-type]
        component(data=[occurrence_html(chosen), picked], key=key, on_picked_change=lambda: None)
    with right.container(height=height, gap="xsmall", key="panel"):
        if picked is None:
            _show_texts(source, chosen)
        else:
            show_event(source, chosen.table, picked)


def regroup_input(source: Source, chosen: Occurrence) -> None:
    about = _("Merge this occurrence with another, or split texts off it.")
    popover = st.popover(_("Regroup"), help=about, key="regroup", on_change="rerun")
    if not popover.open:
        return
    corrections, table = replace(source.corrections, kind="groups"), chosen.table

    def regroup(*groups: Sequence[int]) -> None:
        corrections.change(regrouped(table, groups))
        st.session_state.update({"regroup": False, _key(source): min(groups[0])})

    others = _by_row([each for each in listed_occurrences(source, table, None)[:_OFFERED] if each != chosen])
    with popover.container(width=520):
        merged = st.multiselect(
            _("The same happening as"),
            others,
            format_func=lambda row: f"{others[row].title(current_language())} ({source_name(table.documents[row])})",
            placeholder=_("Choose other occurrences"),
            help=_("Type any words of a title."),
            key=f"merge-{hash(chosen.rows)}",
        )
        rows = [*chosen.rows, *(row for first in merged for row in others[first].rows)]
        about = _("Makes them one occurrence. This is saved for these texts.")
        st.button(_("Merge"), type="primary", disabled=not merged, help=about, on_click=regroup, args=[rows])
        if len(chosen.rows) > 1:
            split = st.multiselect(
                _("Texts about another happening"),
                chosen.rows,
                format_func=lambda row: f"{opening(table.documents[row])} ({source_name(table.documents[row])})",
                placeholder=_("Choose texts"),
                help=_("The texts of this occurrence."),
                key=f"split-{hash(chosen.rows)}",
            )
            rest = [row for row in chosen.rows if row not in split]
            about = _("Makes them an occurrence of their own. This is saved for these texts.")
            st.button(_("Split off"), disabled=not (split and rest), help=about, on_click=regroup, args=[rest, split])
        about = _("Undoes all of your merges and splits in this corpus.")
        st.button(_("Reset all occurrences"), disabled=not corrections.read(), help=about, on_click=corrections.reset)


def report_button(source: Source, listed: Sequence[Occurrence]) -> None:
    st.download_button(
        _("Report"),
        speaking(current_language())(partial(report_page, source.corpus.name, listed)),
        f"{name_from(source.corpus.name)}-report.html",
        help=_("Downloads the occurrences that fit the filters, with their articles, as one web page."),
        on_click="ignore",
        icon=":material/download:",
    )


def _show_texts(source: Source, occurrence: Occurrence) -> None:
    st.markdown(_("**Click** a quote’s source to read its sentence, or a text to open it in Inspect."))
    for row, document in zip(occurrence.rows[:_LISTED], occurrence.documents, strict=False):
        with st.container(gap=None, key=f"row-text-{row}"):
            if st.button(literal(opening(document)), f"text-{row}", type="tertiary", width="stretch", wrap=True):
                open_in_inspect(document, source.parser.name)
            st.caption(literal(source_name(document)))


def _key(source: Source) -> str:
    return f"occurrence-{source.identity}"


def _by_row(found: Sequence[Occurrence]) -> Mapping[int, Occurrence]:
    return {occurrence.rows[0]: occurrence for occurrence in found}


@st.cache_resource(max_entries=3, show_spinner=False, hash_funcs={EventTable: id})
def _found(table: EventTable, corrections: str) -> list[Occurrence]:
    return occurrences(table, json.loads(corrections))
