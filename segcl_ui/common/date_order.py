"""Ask for the order of day, month and year, where a corpus's dates do not show it."""

import streamlit as st

from segcl_core.corpus.dates import Dates
from segcl_core.translation import N_, _, translated
from segcl_ui.common.messages import literal

_TITLES = {"dmy": N_("Day first"), "mdy": N_("Month first"), "ymd": N_("Year first")}


def date_order_input(dates: Dates, key: str) -> str:
    """Empty until the visitor has chosen."""
    if not dates.doubt:
        return ""
    titles: dict[str, str] = {order: f"{_(_TITLES[order])}: {day}" for order, day in dates.choices}
    chosen = st.radio(
        literal(_("Which day is {cell}?").format(cell=dates.doubt)),
        titles,
        index=None,
        format_func=titles.__getitem__,
        horizontal=True,
        help=literal(translated(dates.question)),
        key=key,
        persist_state="session",
    )
    return chosen or ""
