"""A Plotly map that reports both clicks and lasso selections, and keeps its zoom when it is redrawn.

`st.plotly_chart` does neither. This component uses the plotly package's copy of plotly.js, so it works offline.
"""

import json
from collections.abc import Callable, Sequence
from importlib.resources import files

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from segcl_core.corpus import Document
from segcl_core.exploring.neighbours import Rows
from segcl_core.runs.run import Run
from segcl_core.support.cache import digest
from segcl_core.support.translation import N_, _, current_language
from segcl_ui.charts.live import LOAD_PLOTLY, plotly_address
from segcl_ui.charts.scatter import hover_cards
from segcl_ui.common.visitor import RUN_HASH

_SCRIPT = LOAD_PLOTLY + files(__name__).joinpath("map.js").read_text(encoding="utf-8")
_CARDS_SCRIPT = files(__name__).joinpath("cards.js").read_text(encoding="utf-8")
_STYLE = files(__name__).joinpath("map.css").read_text(encoding="utf-8")


def send_cards(run: Run, documents: Sequence[Document]) -> str:
    """Hand a run's hover cards to the browser, and return their name for `show_map`.

    They have a component of their own, because Streamlit does not send a large element again while it is unchanged.
    """
    name = digest(RUN_HASH[Run](run))[:16]
    component = st.components.v2.component("map_cards", js=_CARDS_SCRIPT)
    with st.container(key=f"cards-{name}"):
        component(data=_cards(name, current_language(), documents))
    return name


@st.cache_resource(max_entries=4, show_spinner=False)
def _cards(name: str, language: str, _documents: Sequence[Document]) -> bytes:
    return json.dumps({"name": name, "cards": hover_cards(_documents)}).encode()


def show_map(figure: go.Figure, cards: str, key: str, view: str, on_pick: Callable[[Rows], None], height: int) -> None:
    """`on_pick` gets the selected rows, or no rows on a double click. The zoom is reset when `view` changes."""
    figure.update_layout(template="none", uirevision=view, height=height)
    component = st.components.v2.component(
        "map", html='<div class="text-map"></div>', css=_STYLE, js=_SCRIPT, isolate_styles=False
    )
    component(
        data={
            "figure": json.loads(figure.to_json()),
            "cards": cards,
            "library": plotly_address(),
            "tools": _tools(),
        },
        key=key,
        height=height,
        on_picked_change=lambda: on_pick(np.unique(np.array(st.session_state[key]["picked"]["rows"], dtype=np.intp))),
    )


def _tools() -> dict[str, str]:
    """The tooltips of the map's tools, by Plotly's own wording."""
    names = (
        N_("Lasso Select"),
        N_("Pan"),
        N_("Autoscale"),
        N_("Download plot as a PNG"),
        N_("Reset camera to default"),
    )
    return {name: _(name) for name in names}
