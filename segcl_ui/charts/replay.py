"""Plotly figures that replay a training: the map in one fixed projection, and histograms of the distances."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from segcl_core.corpus import Document
from segcl_core.export.palette import CONTRAST, LOSSES
from segcl_core.maps.embedded_texts import rows_by_label
from segcl_core.runs.records import Positive, Replay, Triplets
from segcl_core.translation import _
from segcl_ui.charts.scatter import NO_CLASS, hover_text, label_groups, plain, shortened

_BINS = 48
_TOP = 1.35  # of a histogram's axis, whose tallest bar is 1; the space above holds the margins' names
_BARE = {"showticklabels": False, "showgrid": False, "zeroline": False, "fixedrange": True}
_AT_ONCE = {"mode": "immediate", "frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}


class Histograms:
    """Two panels: the distances, and each triplet's gap (d⁻ − d⁺). Every frame has the same scales."""

    def __init__(self, triplets: Triplets, kind: Positive, others: Sequence[Triplets] = ()) -> None:
        """The scales also fit `others`, so that two figures can be compared."""
        self._triplets, self._kind = triplets, kind
        every = [triplets, *others]
        bound = max(each.eta + each.theta for each in every)
        far = np.max([(np.quantile(t.negative, 0.995), t.positive.mean(axis=1).max() + bound) for t in every])
        ends = np.array([np.quantile(t.gap, (0.005, 0.995)) for t in every])
        low, high = float(ends.min()), float(ends.max())
        self._distances = np.linspace(0, 1.08 * far + 1e-6, _BINS + 1)
        self._gaps = np.linspace(min(low, -0.1 * bound), 1.12 * max(high, bound) + 1e-6, _BINS + 1)

    def traces(self, frame: int) -> list[go.Bar | go.Scatter]:
        t, gap = self._triplets, self._triplets.gap[frame]
        distances = [_counts(values[frame], self._distances) for values in (t.positive, t.negative)]
        gaps = [_counts(gap[zone], self._gaps) for zone in t.zones(frame)]
        shares = [zone.mean() for zone in t.zones(frame)]
        tallest, stacked = np.max(distances), np.cumsum([np.zeros(_BINS), *gaps], axis=0)
        mean = float(t.positive[frame].mean())
        positive = _("event positive") if self._kind == "event" else _("structure positive")
        sides = {positive: LOSSES[self._kind], _("negative"): CONTRAST["negative"]}
        zones = {_("active"): CONTRAST["negative"], _("satisfied"): NO_CLASS, _("too far"): LOSSES["upper"]}
        return [
            *(
                _bars(self._distances, counts / tallest, name, colour, 2, opacity=0.75)
                for counts, (name, colour) in zip(distances, sides.items(), strict=True)
            ),
            *(
                _bars(self._gaps, counts / stacked.max(), f"{name} {share:.0%}", colour, 3, base=base / stacked.max())
                for counts, base, share, (name, colour) in zip(gaps, stacked, shares, zones.items(), strict=False)
            ),
            _margin(mean + t.eta, _("mean + η"), "left", 2),
            _margin(mean + t.eta + t.theta, "+ θ", "right", 2),
            _margin(t.eta, "η", "left", 3),
            _margin(t.eta + t.theta, "η + θ", "right", 3),
        ]

    def layout(self, panels: Sequence[tuple[list[float], list[float]]]) -> dict[str, Any]:
        """`panels` gives each panel's range of the figure's width and height."""
        layout: dict[str, Any] = {"barmode": "overlay", "bargap": 0}
        axes = {2: (self._distances, _("squared distance from the anchor")), 3: (self._gaps, _("gap: d⁻ − d⁺"))}
        for (axis, (edges, title)), (width, height) in zip(axes.items(), panels, strict=True):
            scale = {"range": [edges[0], edges[-1]], "title": {"text": title, "standoff": 4}, "fixedrange": True}
            layout[f"xaxis{axis}"] = scale | {"domain": width, "anchor": f"y{axis}", "zeroline": False}
            layout[f"yaxis{axis}"] = _BARE | {"domain": height, "anchor": f"x{axis}", "range": [0, _TOP]}
            layout[f"legend{axis}"] = _legend(width[0], height[1]) | {"itemclick": False}
        return layout


def distance_figure(histograms: Histograms) -> go.Figure:
    """The histograms at the end of training."""
    layout = histograms.layout([([0, 1], [0.66, 1]), ([0, 1], [0, 0.34])])
    figure = go.Figure(histograms.traces(-1), layout)
    return figure.update_layout(height=360, margin={"l": 0, "r": 0, "t": 30, "b": 40})


def replay_figure(replay: Replay, documents: Sequence[Document], histograms: Histograms) -> go.Figure:
    """All frames go to the browser, so the slider responds while it is dragged. It starts at the last frame."""
    sample = [documents[row] for row in replay.rows.tolist()]
    groups = [
        (group, np.flatnonzero(np.isin(replay.rows, group.rows))) for group in label_groups(rows_by_label(documents))
    ]

    def moving(frame: int) -> list[go.Bar | go.Scatter]:
        points = replay.points[frame]
        return [
            *(go.Scatter(x=points[rows, 0], y=points[rows, 1]) for _group, rows in groups),
            *histograms.traces(frame),
        ]

    frames = [go.Frame(data=moving(frame), name=f"{epoch:.3g}") for frame, epoch in enumerate(replay.epochs)]
    figure = go.Figure(moving(-1), histograms.layout([([0.5, 1], [0.66, 0.98]), ([0.5, 1], [0.04, 0.35])]), frames)
    for trace, (group, rows) in zip(figure.data, groups, strict=False):
        trace.update(
            mode="markers",
            name=plain(shortened(group.name, 14)),
            showlegend=bool(group.name) and len(groups) <= 8,
            marker={"color": group.colour, "symbol": group.symbol, "size": 6 if len(sample) < 500 else 4},
            hovertext=[hover_text(sample[row], brief=True) for row in rows],
            hoverinfo="text",
        )
    low, high = replay.points.min(axis=(0, 1)), replay.points.max(axis=(0, 1))
    x, y = np.stack([low - 0.04 * (high - low), high + 0.04 * (high - low)], axis=1).tolist()
    return figure.update_layout(
        height=380,
        margin={"l": 0, "r": 0, "t": 52, "b": 80},
        xaxis=_BARE | {"domain": [0, 0.46], "range": x},
        yaxis=_BARE | {"range": y, "domain": [0, 1]},
        legend=_legend(0, 1.09),
        **_player([frame.name for frame in frames]),
    )


def _player(epochs: Sequence[str]) -> dict[str, Any]:
    playing = _AT_ONCE | {"frame": {"duration": min(600, 6000 // len(epochs)), "redraw": True}}
    buttons = [
        {"label": _("▶ Play"), "method": "animate", "args": [None, playing]},
        {"label": _("Pause"), "method": "animate", "args": [[None], _AT_ONCE]},
    ]
    steps = [{"label": epoch, "method": "animate", "args": [[epoch], _AT_ONCE]} for epoch in epochs]
    look = {"y": -0.12, "yanchor": "top", "xanchor": "left", "bordercolor": NO_CLASS}
    menu = {"type": "buttons", "direction": "left", "showactive": False, "buttons": buttons, "font_color": NO_CLASS}
    slider = {"steps": steps, "active": len(steps) - 1, "currentvalue_prefix": _("Epoch "), "tickcolor": NO_CLASS}
    return {
        "updatemenus": [look | menu | {"x": 0, "pad_t": 8}],
        "sliders": [look | slider | {"x": 0.21, "len": 0.77, "y": -0.06, "ticklen": 3, "transition_duration": 0}],
    }


def _counts(values: NDArray[np.float32], edges: NDArray[np.floating[Any]]) -> NDArray[np.intp]:
    return np.histogram(values.clip(edges[0] + 1e-7, edges[-1] - 1e-7), edges)[0]


def _bars(edges: NDArray[Any], heights: NDArray[Any], name: str, colour: str, axis: int, **more: Any) -> go.Bar:
    marker = {"color": colour, "line_width": 0}
    where = {"xaxis": f"x{axis}", "yaxis": f"y{axis}", "legend": f"legend{axis}"}
    return go.Bar(x=(edges[:-1] + edges[1:]) / 2, y=heights, name=name, marker=marker, hoverinfo="skip", **where | more)


def _margin(at: float, name: str, side: str, axis: int) -> go.Scatter:
    return go.Scatter(
        x=[at, at, at],
        y=[0, 1.17, _TOP],
        text=["", f" {name} ", ""],
        textposition=f"middle {side}",
        mode="lines+text",
        line={"color": NO_CLASS, "dash": "dash", "width": 1.5},
        cliponaxis=False,
        hoverinfo="skip",
        showlegend=False,
        xaxis=f"x{axis}",
        yaxis=f"y{axis}",
    )


def _legend(x: float, y: float) -> dict[str, Any]:
    return {"orientation": "h", "x": x, "y": y, "yanchor": "bottom", "traceorder": "normal", "bgcolor": "rgba(0,0,0,0)"}
