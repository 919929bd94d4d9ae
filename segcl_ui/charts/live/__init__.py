"""A chart that is redrawn in place. `st.plotly_chart` is built anew for each new figure, and is blank meanwhile."""

import json
from importlib.resources import files
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from segcl_ui.common.scripts import LOAD_SCRIPT, script_address

_SCRIPT = LOAD_SCRIPT + files(__name__).joinpath("live.js").read_text(encoding="utf-8")
_STYLE = ".live-chart { color: var(--st-text-color); font-family: var(--st-font); }"


def plotly_address() -> str:
    return script_address(Path(str(files("plotly") / "package_data" / "plotly.min.js")))


def show_live_chart(figure: go.Figure, key: str) -> None:
    component = st.components.v2.component(
        "live_chart", html='<div class="live-chart"></div>', css=_STYLE, js=_SCRIPT, isolate_styles=False
    )
    data = {"figure": json.loads(figure.update_layout(template="none").to_json()), "library": plotly_address()}
    component(data=data, key=key, height=figure.layout.height)
