"""Plotly figures: the loss curves and the map."""

import html
import textwrap
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray
from plotly.subplots import make_subplots

from segcl_core.corpus import Document
from segcl_ui.palette import CLASSES, LOSSES

_LOSS_TITLES = {
    "event": "Event loss ζ<sub>e</sub>",
    "structure": "Structure loss ζ<sub>s</sub>",
    "upper": "Upper bound ζ<sub>u</sub>",
    "total": "Total ζ = W<sub>e</sub>ζ<sub>e</sub> + W<sub>s</sub>ζ<sub>s</sub> + ζ<sub>u</sub>",
}
_MOST_POINTS = 500  # on a curve
_MOST_CLASSES = 40  # more labels than this are not classes, and get one colour
_SYMBOLS = ("circle", "diamond", "square", "cross")
_WEBGL_FROM = 1000  # points
_CAMERA = {"eye": {"x": 1.1, "y": 1.1, "z": 0.6}, "center": {"z": -0.1}}


def loss_curves(history: Sequence[dict[str, float]], epochs: int) -> go.Figure:
    """A panel for each loss, since the weights can put the total on a far larger scale."""
    figure = make_subplots(2, 2, subplot_titles=list(_LOSS_TITLES.values()), vertical_spacing=0.2)
    steps = history[:: len(history) // _MOST_POINTS + 1]
    for panel, name in enumerate(_LOSS_TITLES):
        curve = go.Scatter(
            x=[step["epoch"] for step in steps],
            y=[step[name] for step in steps],
            mode="lines" if len(steps) > 1 else "markers",
            line_color=LOSSES[name],
            hovertemplate="epoch %{x:.2f}: %{y:.4g}<extra></extra>",
        )
        figure.add_trace(curve, row=panel // 2 + 1, col=panel % 2 + 1)
    figure.update_xaxes(range=[0, max(epochs, 1)])
    figure.update_xaxes(title_text="epoch", row=2)
    figure.update_yaxes(rangemode="nonnegative", exponentformat="none")
    figure.update_annotations(font_size=14)
    return figure.update_layout(showlegend=False, height=440, margin={"l": 0, "r": 10, "t": 35, "b": 0})


def embedding_map(points: NDArray[np.float32], documents: Sequence[Document]) -> go.Figure:
    """A point for each text, in two or three dimensions, coloured by label."""
    labels = np.array([document.label for document in documents])
    if len(set(labels)) > _MOST_CLASSES:
        labels[:] = ""
    is_flat = points.shape[1] == 2
    trace = go.Scatter3d if not is_flat else go.Scattergl if len(points) > _WEBGL_FROM else go.Scatter
    size = (8 if len(points) <= _WEBGL_FROM else 4) / (1 if is_flat else 2)
    figure = go.Figure()
    for i, label in enumerate(np.unique(labels)):
        rows = np.flatnonzero(labels == label).tolist()
        colour, symbol = CLASSES[i % len(CLASSES)], _SYMBOLS[i // len(CLASSES)]
        figure.add_trace(
            trace(
                **dict(zip("xyz", points[rows].T, strict=False)),
                mode="markers",
                name=_plain(label) or "no label",
                marker={"color": colour, "symbol": symbol, "size": size, "opacity": 0.85},
                hovertext=[_hover(documents[row]) for row in rows],
                hoverinfo="text",
            )
        )
    bare = {"showticklabels": False, "zeroline": False, "title_text": ""}
    return figure.update_layout(
        height=410,
        hoverlabel_align="left",
        margin={"l": 0, "r": 0, "t": 10, "b": 0},
        showlegend=bool((labels != "").any()),
        legend={"orientation": "h", "y": 0, "yanchor": "top", "itemsizing": "constant"},
        xaxis=bare | {"showgrid": False},
        yaxis=bare | {"showgrid": False},
        scene={"xaxis": bare, "yaxis": bare, "zaxis": bare, "aspectmode": "cube", "camera": _CAMERA},
    )


def _hover(document: Document) -> str:
    opening = " ".join(document.text[:400].split())
    width = 60 if opening.isascii() or opening.count(" ") > 20 else 30  # Chinese characters are twice as wide
    lines = textwrap.wrap(opening, width)
    heading = f"<b>{_plain(document.title[:80] or str(document.id))}</b> {_plain(document.label[:40])}"
    return "<br>".join([heading, *map(_plain, lines[:3])]) + (" …" if len(lines) > 3 else "")


def _plain(text: str) -> str:
    """Plotly reads some HTML tags in labels."""
    return html.escape(text, quote=False)
