"""The parts of the Compare page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from segcl_core.config import SETTINGS
from segcl_core.maps.comparison import differing_settings, same_texts, shared_neighbours
from segcl_core.maps.neighbours import NEAREST
from segcl_core.maps.projection import UmapSettings
from segcl_core.runs.records import read_replay
from segcl_core.runs.run import Run
from segcl_core.translation import _
from segcl_ui.charts import NO_TOOLBAR
from segcl_ui.charts.curves import loss_curves
from segcl_ui.charts.replay import Histograms, distance_figure
from segcl_ui.charts.scatter import headline, shortened
from segcl_ui.common.address import Address
from segcl_ui.common.controls import setting_text
from segcl_ui.common.messages import literal, show_table
from segcl_ui.common.run_choice import prefer_new_run, run_choice
from segcl_ui.map.focus import current_focus, embedded_texts, highlight, map_picture, pick
from segcl_ui.map.map_view import send_cards, show_map
from segcl_ui.map.projection import available_projection
from segcl_ui.training.run_view import positive_choice

Pair = dict[str, Run]
"""The two runs, under the keys "A" and "B"."""


def pair_choice(runs: Sequence[Run], address: Address) -> Pair:
    """By default, B is the newest run, and A is the newest other run on the same corpus."""
    is_new = prefer_new_run(runs, "compare-second")
    above, below = st.container(), st.container()
    with below:
        about = _("The run with the change. Its curves are solid.")
        second = run_choice(_("Run B"), runs, "compare-second", about, (address, "b"))
    folders = {str(run.folder) for run in runs}
    if st.session_state.pop("compare-anew", False) or is_new or st.session_state.get("compare-first") not in folders:
        usual = min(runs, key=lambda run: (run == second, run.manifest.corpus != second.manifest.corpus))
        st.session_state["compare-first"] = str(usual.folder)
    with above:
        about = _("The run to compare with. Its curves are dotted.")
        first = run_choice(_("Run A"), runs, "compare-first", about, (address, "a"))
    return {"A": first, "B": second}


def show_differences(pair: Pair) -> None:
    first, second = (run.manifest for run in pair.values())
    rows = [(_("Corpus"), first.corpus, second.corpus)] if first.corpus != second.corpus else []
    for name, a, b in differing_settings(first.config, second.config, ignored=("device", "workers")):
        rows.append((_(SETTINGS[name].title), setting_text(name, a), setting_text(name, b)))
    if any(run.was_stopped for run in pair.values()):
        a, b = (f"{run.epochs_trained:.4g}" for run in pair.values())
        rows.append((_("Epochs trained"), a, b))
    show_table((_("Settings that differ"), *pair), rows)
    if not rows:
        st.caption(
            _("No setting differs. Choose another run, or change one setting on the Train page and start again.")
        )


def show_compared_curves(pair: Pair) -> None:
    epochs = max(run.manifest.config.epochs for run in pair.values())
    figure = loss_curves({letter: run.history for letter, run in pair.items()}, epochs)
    st.plotly_chart(figure, key="compared-curves", config=NO_TOOLBAR)
    st.caption(_("A is dotted and B is solid. The loss depends on the margins, so a lower loss need not be better."))


def show_compared_distances(pair: Pair) -> None:
    pictures = st.columns(2, border=True)
    kind = positive_choice()
    replays = {letter: read_replay(run) for letter, run in pair.items()}
    triplets = {key: replay.triplets(kind, pair[key].manifest.config) for key, replay in replays.items() if replay}
    for column, letter in zip(pictures, pair, strict=True):
        column.markdown(_("**{letter}, at the end of training**").format(letter=letter))
        if letter in triplets:
            figure = distance_figure(Histograms(triplets[letter], kind, list(triplets.values())))
            column.plotly_chart(figure, key=f"distances-{letter}", config=NO_TOOLBAR)
        else:
            column.info(_("This run was saved without its distances. Train it again to see them."))


def show_compared_maps(pair: Pair) -> None:
    """If both runs have the same texts, a selection in one map is shown in both maps."""
    both_runs = [embedded_texts(run) for run in pair.values()]
    cards = {embedded: send_cards(embedded.run, embedded.documents) for embedded in dict.fromkeys(both_runs)}
    is_linked = same_texts(*both_runs)
    with st.container():
        projections = [available_projection(run, UmapSettings(), key=letter) for letter, run in pair.items()]
    if len({projection.method for projection in projections}) > 1:  # a UMAP map cannot be compared with a PCA map
        projections = [available_projection(run, None) for run in pair.values()]
    for column, letter, embedded, projection in zip(
        st.columns(2, border=True), pair, both_runs, projections, strict=True
    ):
        with column.container(gap=None):
            st.markdown(projection.heading(letter, embedded))
            owner = pair["B"] if is_linked else pair[letter]
            positions = projection.positions(True, 2)
            show_map(
                map_picture(embedded, positions, True),
                highlight(embedded, positions, True, current_focus(owner)),
                cards[embedded],
                f"compared-map-{letter}",
                repr(projection),
                partial(pick, owner),
                height=350,
            )
    if is_linked:
        if isinstance(row := current_focus(pair["B"]), int):
            st.markdown(f"◯ {literal(shortened(headline(both_runs[0].documents[row]), 90))}")
        st.caption(
            _(
                "The runs agree on {share:.0%} of a text’s {nearest} nearest neighbours. Click a text or drag around "
                "several to see them in both maps. Double-click to clear. The axes mean nothing."
            ).format(share=shared_neighbours(*both_runs), nearest=NEAREST)
        )
    else:
        st.caption(_("These runs have different texts, so their maps and their scores cannot be compared."))
