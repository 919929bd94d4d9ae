"""The parts of the Compare page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from segcl_core.config import SETTINGS
from segcl_core.exploring.comparison import differing_settings, same_texts, shared_neighbours
from segcl_core.exploring.space import NEAREST
from segcl_core.projection import UmapSettings
from segcl_core.runs import Run
from segcl_ui.controls import run_choice, setting_text
from segcl_ui.curves import loss_curves
from segcl_ui.figures import headline, shortened
from segcl_ui.map_focus import atlas_of, focus_on, focused_map, pick
from segcl_ui.map_view import show_map
from segcl_ui.maps import available_layout
from segcl_ui.messages import literal
from segcl_ui.plain_table import show_table
from segcl_ui.run_view import NO_TOOLBAR

Pair = dict[str, Run]
"""The two runs, by their letters."""


def pair_choice(runs: Sequence[Run]) -> Pair:
    """To begin with, B is the newest run, and A the next one on the same corpus."""
    above, below = st.container(), st.container()
    with below:
        second = run_choice("Run B", runs, "compare-second", "The run with the change. Its curves are solid.")
    folders = {str(run.folder) for run in runs}
    if st.session_state.pop("compare-anew", False) or st.session_state.get("compare-first") not in folders:
        usual = min(runs, key=lambda run: (run == second, run.manifest.corpus != second.manifest.corpus))
        st.session_state["compare-first"] = str(usual.folder)
    with above:
        first = run_choice("Run A", runs, "compare-first", "The run to measure against. Its curves are dotted.")
    return {"A": first, "B": second}


def show_differences(pair: Pair) -> None:
    first, second = (run.manifest for run in pair.values())
    rows = [("Corpus", first.corpus, second.corpus)] if first.corpus != second.corpus else []
    for name, a, b in differing_settings(first.config, second.config, ignored=("device", "workers")):
        rows.append((SETTINGS[name].title, setting_text(name, a), setting_text(name, b)))
    show_table(("Settings that differ", *pair), rows)
    if not rows:
        st.caption("No setting differs. Choose another run, or change one setting on the Train page and start again.")


def show_compared_curves(pair: Pair) -> None:
    epochs = max(run.manifest.config.epochs for run in pair.values())
    figure = loss_curves({letter: run.history for letter, run in pair.items()}, epochs)
    st.plotly_chart(figure, key="compared-curves", config=NO_TOOLBAR)
    st.caption("┅ A, ━ B. A lower loss is not a better model: each run’s losses are measured by its own margins.")


def show_compared_maps(pair: Pair) -> None:
    """On the same texts, what is picked in one map is shown in both."""
    atlases = [atlas_of(run) for run in pair.values()]
    is_linked = same_texts(*atlases)
    for column, (letter, run), atlas in zip(st.columns(2, border=True), pair.items(), atlases, strict=True):
        with column.container(gap=None):
            heading, notice = st.empty(), st.container()
            with notice:
                layout = available_layout(run, UmapSettings(), key=letter)
            heading.markdown(layout.heading(letter, atlas))
            owner = pair["B"] if is_linked else run
            figure = focused_map(atlas, layout.positions(True, 2), True, focus_on(owner), ())
            show_map(figure, f"compared-map-{letter}", repr(layout), partial(pick, owner), height=360)
    if is_linked:
        if isinstance(row := focus_on(pair["B"]), int):
            st.markdown(f"◯ {literal(shortened(headline(atlases[0].documents[row]), 90))}")
        st.caption(
            f"The runs agree on {shared_neighbours(*atlases):.0%} of a text’s {NEAREST} nearest neighbours. Click a "
            "text or drag round a region to find it in both maps, and double-click to clear. The axes mean nothing."
        )
    else:
        st.caption("These runs are on different texts, so neither their maps nor their scores can be matched.")
