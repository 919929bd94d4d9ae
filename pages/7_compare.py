"""Compare: two runs side by side."""

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import PAGES, begin_page
from segcl_ui.common.visitor import runs_with_embeddings
from segcl_ui.map import comparison as view
from segcl_ui.training.scores import show_score_table

begin_page(_("Compare"), _("Change one setting, train again, and compare the two runs here."))

runs = runs_with_embeddings()
left, right = st.columns([1, 2], gap="medium")
with left, Address("compare") as address:
    pair = view.pair_choice(runs, address)
    with st.container(key="figures"):
        view.show_differences(pair)
        show_score_table(pair)
    if all(run.is_built_in for run in runs):
        st.page_link(PAGES["train"], label=_("Train a run of your own to compare"), icon=":material/east:")

views = {
    _("Maps"): view.show_compared_maps,
    _("Curves"): view.show_compared_curves,
    _("Distances"): view.show_compared_distances,
}
for tab, show in zip(right.tabs(list(views), key="compare-tab", on_change="rerun"), views.values(), strict=True):
    if tab.open:
        with tab:
            show(pair)
