"""A Plotly map that reports both clicks and lasso selections, and keeps its zoom when it is redrawn.

`st.plotly_chart` does neither. This component uses the plotly package's copy of plotly.js, so it works offline.
"""

import json
from collections.abc import Callable, Sequence
from importlib.resources import files

import numpy as np
import streamlit as st
from plotly.io.json import to_json_plotly

from segcl_core.corpus import Document
from segcl_core.maps.neighbours import Rows
from segcl_core.runs.run import Run
from segcl_core.support.cache import digest
from segcl_core.translation import N_, _, current_language
from segcl_ui.charts.live import plotly_address
from segcl_ui.charts.scatter import OPACITY, Highlight, Picture, hover_cards
from segcl_ui.common.scripts import LOAD_SCRIPT
from segcl_ui.common.visitor import RUN_HASH

_SCRIPTS = {name: files(__name__).joinpath(f"{name}.js").read_text("utf-8") for name in ("highlight", "map", "parts")}
_SCRIPT = LOAD_SCRIPT + _SCRIPTS["highlight"] + _SCRIPTS["map"]
_STYLE = files(__name__).joinpath("map.css").read_text(encoding="utf-8")


def send_cards(run: Run, documents: Sequence[Document]) -> str:
    """Hand a run's hover cards to the browser, and return their place for `show_map`."""
    place = f"cards-{digest(RUN_HASH[Run](run))[:16]}"
    _send_part(place, f"{place}-{current_language()}", lambda: json.dumps(hover_cards(documents)))
    return place


def show_map(
    picture: Picture,
    highlight: Highlight | None,
    cards: str,
    key: str,
    view: str,
    on_pick: Callable[[Rows], None],
    height: int,
) -> None:
    """`on_pick` gets the selected rows, or no rows on a double click. The zoom is reset when `view` changes."""
    name = picture.fingerprint()
    _send_part(key, name, lambda: picture.figure().update_layout(template="none").to_json())
    component = st.components.v2.component(
        "map", html='<div class="text-map"></div>', css=_STYLE, js=_SCRIPT, isolate_styles=False
    )
    component(
        data={
            "place": key,
            "picture": name,
            "cards": cards,
            "layout": {"uirevision": view, "height": height},
            "highlight": to_json_plotly(highlight and vars(highlight)),
            "opacity": OPACITY,
            "library": plotly_address(),
            "tools": _tools(),
        },
        key=key,
        height=height,
        on_picked_change=lambda: on_pick(np.unique(np.array(st.session_state[key]["picked"]["rows"], dtype=np.intp))),
    )


def _send_part(place: str, name: str, make_json: Callable[[], str]) -> None:
    """A large part of a map has its own component, because Streamlit does not send an unchanged element again."""
    component = st.components.v2.component("map_part", js=_SCRIPTS["parts"])
    with st.container(key=f"map-part-{place}"):
        component(data=_part(place, name, make_json), key=f"part-of-{place}")


@st.cache_resource(max_entries=24, show_spinner=False)
def _part(place: str, name: str, _make_json: Callable[[], str]) -> bytes:
    return f"{place}\n{name}\n{_make_json()}".encode(errors="replace")


def _tools() -> dict[str, str]:
    """The tooltips of the map's tools, by Plotly's own wording."""
    names = (
        N_("Lasso Select"),
        N_("Pan"),
        N_("Autoscale"),
        N_("Reset camera to default"),
    )
    return {name: _(name) for name in names} | {"download": _("Download plot as a PNG")}
