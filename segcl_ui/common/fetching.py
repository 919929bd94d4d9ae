"""A line above every page, while the models of a new install arrive."""

import streamlit as st

from segcl_core.parsing.fetcher import FETCHER
from segcl_core.parsing.models import MODEL_MEGABYTES, MODEL_TITLES, find_model
from segcl_core.translation import N_, _, translated
from segcl_ui.common.messages import literal

_CLOSED = "fetching-closed"  # session key


def show_fetching() -> None:
    if not FETCHER.wanted:
        return
    with st.container(key="fetching"):  # it stays when it is empty, so the page below is not drawn anew
        failed = [model for model in [*FETCHER.failures] if not find_model(model)]  # its first use also fetches it
        if FETCHER.current:
            _progress()
        elif failed and not st.session_state.get(_CLOSED):
            message = N_("These could not be fetched: {phrases}. Check the network. The samples still open.")
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(literal(translated(message.format(phrases=[MODEL_TITLES[model] for model in failed]))))
                st.button(_("Try again"), on_click=FETCHER.start, type="primary")
                st.popover(_("Details")).markdown(literal(translated(FETCHER.failures[failed[0]])))
                st.button(_("Close"), on_click=st.session_state.update, args=({_CLOSED: True},))


@st.fragment(run_every=1)
def _progress() -> None:
    if not (model := FETCHER.current):
        st.rerun()
    text = N_("Fetching {phrase} ({megabytes} MB), {number} of {count}: {seconds} s. You can use the app meanwhile.")
    place = {"number": FETCHER.wanted.index(model) + 1, "count": len(FETCHER.wanted)}
    text = text.format(phrase=MODEL_TITLES[model], megabytes=MODEL_MEGABYTES[model], seconds=FETCHER.seconds, **place)
    st.progress(FETCHER.share_done(model), translated(text))
