"""Two methods in training. The picture asks for each next frame, so training stops when nobody is watching."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from segcl_core.methods.method import Method
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.experiment import FRAMES, STEPS, WIDTH, Experiment, epochs_in_a_frame, experiment
from segcl_core.teaching.lab.layout import layout_of
from segcl_core.translation import _, pgettext
from segcl_ui.common.address import Address
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lab.controls import method_titles
from segcl_ui.lab.dots import damage, dots
from segcl_ui.lab.texts import MEASURES

_SCALES = {  # the lowest and the highest value of a small curve, the decimals, and the unit
    "alignment": (0, 0.5, 2, ""),
    "uniformity": (-4, 0, 2, ""),
    "rank": (1, WIDTH, 1, ""),
    "smoothness": (0, 1, 2, ""),
    "probe": (0, 100, 0, "%"),
}


@st.fragment
def show_race(methods: Sequence[Method], data: LabData, seed: int, address: Address) -> None:
    # Streamlit may send a change of a control with a request for a frame, and then runs only this fragment.
    # A request that does not name this drawing of the page may have an earlier one's values, which are no change.
    if st.session_state.get("race", {}).get("more") == address.drawing and address.is_outdated:
        st.rerun()
    experiments = [experiment(method, data, seed) for method in methods]

    def advance() -> None:
        for each in experiments:
            each.advance()

    measures = {name: each for name, each in MEASURES.items() if data.task or name != "probe"}
    race = {
        "id": repr((methods, id(data), seed)),
        "drawing": address.drawing,
        "frames": FRAMES,
        "steps": STEPS,
        "epochsInFrame": epochs_in_a_frame(data),
        "sides": [*map(_frames, experiments)],
        "names": method_titles(methods, data.has_events),
        "copies": [] if data.has_events else [_copies(method, data, seed) for method in methods],
        "measures": [
            (name, _(each.name), _(each.meaning), *_SCALES[name]) for name, each in reversed(measures.items())
        ],
        "texts": {
            "play": pgettext("player", "Play"),
            "pause": pgettext("player", "Pause"),
            "epoch": _("Epoch {epoch} of {epochs}"),
            "slider": _("Drag to any epoch."),
            "loss": _("Loss"),
            "before": _("Epoch 0"),
            "now": _("Now"),
            "points": _("Embeddings"),
            "graph": _("A view of the graph"),
        },
    }
    show_drawing(__name__, dots(data) | race, on_more_change=advance)


def _copies(method: Method, data: LabData, seed: int) -> list[dict[str, Any]]:
    """Two draws of the damage, which take turns in the picture."""
    return [*map(damage, layout_of(data).copies(method, seed))]


def _frames(trained: Experiment) -> list[dict[str, Any]]:
    return [
        {"points": each.points.astype(float).round(3).tolist(), "losses": each.losses, **each.measures}
        for each in trained.snapshots
    ]
