"""One actor's network and timeline."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from segcl_core.export.palette import KINDS, ROLES
from segcl_core.search.actors import Actor
from segcl_core.translation import N_, _
from segcl_ui.charts import NO_TOOLBAR
from segcl_ui.charts.scatter import plain, shortened
from segcl_ui.common.messages import show_table

_MOST_PARTNERS = 14
_COLOURS = {"towards": ROLES["subject"], "from": ROLES["object"], "with": KINDS["context"]}
_LINKS = {"towards": N_("Acts on them"), "from": N_("They act on the actor"), "with": N_("In the same event")}
_PERIODS = {
    "D": N_("Events per day"),
    "W": N_("Events per week"),
    "M": N_("Events per month"),
    "Y": N_("Events per year"),
}
_TICKS = {"D": "%Y-%m-%d", "W": "%Y-%m-%d", "M": "%Y-%m", "Y": "%Y"}
_LAYOUT = {"margin": {"l": 0, "r": 0, "t": 10, "b": 0}, "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"}}


def show_network(name: str, actor: Actor, height: int) -> None:
    if actor.partners.empty:
        st.info(_("No other name takes part in this actor’s events."))
        return
    picture, numbers = st.columns([6, 4])
    picture.plotly_chart(_network(name, actor.partners.head(_MOST_PARTNERS)), height=height - 30, config=NO_TOOLBAR)
    picture.caption(_("The commonest other names in the actor’s events. A thicker line means more events."))
    with numbers.container(height=height):
        rows = [(partner, *map(str, counts)) for partner, *counts in actor.partners.head(500).itertuples()]
        show_table((_("Name"), *map(_, _LINKS.values())), rows)


def show_timeline(actor: Actor, height: int) -> None:
    if actor.timeline is None:
        st.info(_("None of this actor’s events is in a text with a date."))
        return
    bars = (("did", _("Did"), "towards", ""), ("underwent", _("Was done to them"), "from", "/"))
    figure = go.Figure(layout=_LAYOUT)
    for key, title, colour, pattern in bars:
        marker = {"color": _COLOURS[colour], "pattern_shape": pattern}
        figure.add_bar(x=actor.timeline.index, y=actor.timeline[key], name=title, marker=marker)
    figure.update_layout(barmode="stack", yaxis_title=_(_PERIODS[actor.period]), xaxis_tickformat=_TICKS[actor.period])
    figure.update_yaxes(dtick=1 if actor.timeline.sum(axis=1).max() < 8 else None)
    st.plotly_chart(figure, height=height - 30, config=NO_TOOLBAR)
    st.caption(_("Each event has the date of its text."))


def _network(name: str, partners: pd.DataFrame) -> go.Figure:
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(partners)) + 0.5) / max(3, len(partners))
    places = np.exp(1j * angles)  # a point is a complex number
    figure, most = go.Figure(layout=_LAYOUT), partners.to_numpy().max()
    for side, (link, title) in zip((1, -1, 0), _LINKS.items(), strict=True):
        shown = False
        for place, count in zip(places, partners[link], strict=True):
            if count:
                ends = (np.array([0.15 + 0.17 * place.real**2, 0.92])[:: side or 1] + 0.03j * side) * place
                line = {"color": _COLOURS[link], "width": 1 + 4 * count / most, "dash": None if side else "dot"}
                head = {"symbol": "arrow", "angleref": "previous", "size": [0, 13 * abs(side)], "opacity": 1}
                more = {"name": _(title), "legendgroup": link, "showlegend": not shown, "hoverinfo": "skip"}
                figure.add_scatter(x=ends.real, y=ends.imag, line=line, marker=head, mode="lines+markers", **more)
                shown = True
    points = np.append(places, 0)
    figure.add_scatter(
        x=points.real,
        y=points.imag,
        text=[*(plain(shortened(partner, 26)) for partner in partners.index), f"<b>{plain(shortened(name, 22))}</b>"],
        textposition=[*("middle right" if place.real > 0 else "middle left" for place in places), "middle center"],
        marker={"color": KINDS["entity"], "size": [10] * len(places) + [0]},
        mode="markers+text",
        hoverinfo="skip",
        showlegend=False,
    )
    hidden = {"visible": False, "fixedrange": True}
    return figure.update_layout(xaxis=hidden | {"range": [-1.9, 1.9]}, yaxis=hidden | {"range": [-1.1, 1.1]})
