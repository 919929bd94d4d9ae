"""The table of events. It is drawn here, because Streamlit's own table cannot mark words inside a cell."""

import math
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from segcl_core.events.event import Event
from segcl_core.events.stance import TITLES
from segcl_core.export.article_view import source_of
from segcl_core.export.article_view.content import event_tags
from segcl_core.export.article_view.texts import mark_titles
from segcl_core.export.palette import ROLES
from segcl_core.search.table import EventTable
from segcl_core.translation import N_, _, current_language
from segcl_ui.charts.scatter import shortened

ROWS_ON_PAGE = 200
_HEADINGS = {
    "quote": N_("Quote"),
    "actor": N_("Actor"),
    "lemma": N_("Lemma"),
    "target": N_("Target"),
    "other": N_("Other"),
    "time": N_("Time"),
    "when": N_("When"),
    "place": N_("Place"),
    "denied": N_("Denied"),
    "planned": N_("Planned"),
    "uncertain": N_("Uncertain"),
    "stance": N_("Stance"),
    "claimed_by": N_("Claimed by"),
    "in_skeleton": N_("In skeleton"),
    "action": N_("Action"),
    "sentence_number": N_("Sentence number"),
}


def heading(column: str) -> str:
    """The sheet's heading, which a Chinese screen shows beside its own."""
    if column not in _HEADINGS:
        return column
    return _(_HEADINGS[column]) + f" {column}" * (current_language() == "zh")


def show_rows(table: EventTable, found: pd.DataFrame, key: str, height: int) -> int | None:
    """Returns the selected event. `key` changes when the rows do."""
    state, place, page = st.session_state.get(f"rows-{key}") or {}, st.container(key="event-rows"), 1
    column, is_falling = state.get("order") or ("", False)
    if column in found.columns:
        found = found.sort_values(column, ascending=not is_falling, kind="stable")
    if len(found) > ROWS_ON_PAGE:
        page = st.pagination(math.ceil(len(found) / ROWS_ON_PAGE), key=f"page-{key}")
    shown = found.iloc[(page - 1) * ROWS_ON_PAGE : page * ROWS_ON_PAGE].drop(columns=["sentence", "start", "end"])
    picked = state.get("picked") if state.get("picked") in found.index else None
    data = {
        "columns": [(name, heading(name)) for name in shown.columns],
        "rows": [*map(_row, shown.index.tolist(), table.events_at(shown.index), shown.to_dict("records"))],
        "order": (column, is_falling),
        "picked": picked,
        "height": height - 56 * (len(found) > ROWS_ON_PAGE),
        "colours": ROLES,
        "titles": mark_titles(),
    }
    own = {ending: Path(__file__).with_name(f"table.{ending}").read_text(encoding="utf-8") for ending in ("css", "js")}
    sources = {"css": source_of("quote.css") + own["css"], "js": source_of("dom.js", "quote.js") + own["js"]}
    with place:
        component = st.components.v2.component("event_table", html='<div class="frame"></div>', **sources)  # type: ignore[arg-type]
        component(data=[data], key=f"rows-{key}", on_picked_change=lambda: None, on_order_change=lambda: None)
    return picked


def _row(position: int, event: Event, cells: dict[str, Any]) -> dict[str, Any]:
    cells["stance"] = _(TITLES[event.stance]) if event.stance else ""
    texts = ["✓" * cell if isinstance(cell, bool) else "" if pd.isna(cell) else str(cell) for cell in cells.values()]
    return {
        "id": position,
        "quote": event.parts,
        "tags": event_tags(event),
        "cells": [shortened(t, 120) for t in texts[1:]],
    }
