"""The map as a Plotly figure: a point for each text, with marks and names on top."""

import html
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from segcl_core.corpus import Document
from segcl_core.export.palette import CLASSES, KINDS
from segcl_core.maps.embedded_texts import MOST_CLASSES
from segcl_core.maps.neighbours import Rows
from segcl_core.maps.projection import drawn_rows
from segcl_core.support.cache import digest
from segcl_core.support.checksums import checksum
from segcl_core.translation import _, pgettext

INK = "gray"
"""`map_view` replaces this value with the theme's text colour."""

NO_CLASS = KINDS["context"]
OPACITY = {"faint": 0.28, "strong": 0.9}
_SYMBOLS = ("circle", "diamond", "square", "cross")
_CELLS_ON_CARD = 2  # of a text's other columns
_WEBGL_FROM = 1000  # points
_CAMERA = {"eye": {"x": 1.1, "y": 1.1, "z": 0.6}, "center": {"z": -0.1}}
_AXIS = {"showticklabels": False, "zeroline": False, "title_text": ""}
_AXIS_3D = _AXIS | {"showbackground": False, "showspikes": False, "gridcolor": "rgba(128,128,128,0.3)"}
_LAYOUT = {
    "margin": {"l": 0, "r": 0, "t": 26, "b": 0},  # room for the map's tools
    "legend": {"orientation": "h", "y": 0, "yanchor": "top", "tracegroupgap": 0, "maxheight": 0.16},
    "xaxis": _AXIS | {"showgrid": False},
    "yaxis": _AXIS | {"showgrid": False},
    "scene": {"xaxis": _AXIS_3D, "yaxis": _AXIS_3D, "zaxis": _AXIS_3D, "aspectmode": "cube", "camera": _CAMERA},
}

Trace = dict[str, Any]


@dataclass(frozen=True)
class Group:
    """Texts that share a colour and a symbol on the map. A group without a name is left out of the legend."""

    name: str
    rows: Rows
    colour: str
    symbol: str = "circle"
    is_faint: bool = False


@dataclass(frozen=True)
class Picture:
    """All of a map that stays the same when the selection changes."""

    points: NDArray[np.float32]
    groups: Sequence[Group]
    has_legend: bool = True
    named: int = 0  # so many of the groups have their names written on the map

    def fingerprint(self) -> str:
        looks = [(group.name, len(group.rows), group.colour, group.symbol, group.is_faint) for group in self.groups]
        arrays = checksum([self.points.tobytes(), *(group.rows.tobytes() for group in self.groups)])
        return digest(repr((arrays, looks, self.has_legend, self.named)))[:16]

    def figure(self) -> go.Figure:
        figure = embedding_map(self.points, self.groups)
        name_groups(figure, self.points, self.groups[: self.named])
        return figure if self.has_legend else figure.update_layout(showlegend=False)


@dataclass(frozen=True)
class Highlight:
    """The texts that stay strong while all others are faint, and what is drawn on top of them."""

    rows: Rows
    marks: Sequence[Trace] = ()


def class_group(number: int, name: str, rows: Rows) -> Group:
    return Group(name, rows, CLASSES[number % len(CLASSES)], _SYMBOLS[number // len(CLASSES) % len(_SYMBOLS)])


def label_groups(labelled: Mapping[str, Rows]) -> list[Group]:
    """`labelled` comes from `rows_by_label`."""
    classes = [label for label in labelled if label]
    if not 0 < len(classes) <= MOST_CLASSES:
        return [Group("", np.arange(sum(map(len, labelled.values()))), NO_CLASS)]
    groups = [class_group(i, label, labelled[label]) for i, label in enumerate(classes)]
    return groups + ([Group(_("no label"), labelled[""], NO_CLASS, "circle-open")] if "" in labelled else [])


def hover_cards(documents: Sequence[Document]) -> dict[int, str]:
    """For each text that is drawn."""
    drawn = drawn_rows(len(documents)).tolist()
    return {row: hover_text(documents[row], brief=len(drawn) > _WEBGL_FROM) for row in drawn}


def embedding_map(points: NDArray[np.float32], groups: Sequence[Group]) -> go.Figure:
    """A 2-D or 3-D map. `map_view` adds the hover cards and the selection."""
    drawn = drawn_rows(len(points))
    is_large = len(drawn) > _WEBGL_FROM
    figure = go.Figure(layout=_LAYOUT)
    size = 3.5 if len(drawn) > 5 * _WEBGL_FROM else 5 if is_large else 8
    for number, group in enumerate(groups):
        if len(rows := group.rows[np.isin(group.rows, drawn)]):
            opacity = OPACITY["faint" if group.is_faint else "strong"]
            marker = {"color": group.colour, "symbol": group.symbol, "size": size, "opacity": opacity}
            more = {"customdata": rows.astype(np.int32), "legendgroup": str(number)}
            figure.add_trace(_trace(points[rows], is_large, marker, **more))
        if group.name:  # a separate trace keeps the legend entry from being faint
            key = {"color": group.colour, "symbol": group.symbol, "size": 9}
            name = plain(shortened(group.name, 28))
            entry = _trace(points[:1] * np.nan, False, key, name=name, legendgroup=str(number), showlegend=True)
            figure.add_trace(entry)
    return figure


def text_marks(position: NDArray[np.float32], neighbours: NDArray[np.float32], is_new: bool) -> list[Trace]:
    """A line to each of a text's nearest neighbours, and a ring on the text. A new article gets a star."""
    spokes = np.stack([np.broadcast_to(position, neighbours.shape), neighbours, neighbours * np.nan], axis=1)
    line = {"color": INK, "width": 1}
    ends = spokes.reshape(-1, len(position))
    lines = _trace(ends, False, {}, mode="lines", line=line, opacity=0.55, hoverinfo="skip")
    symbol = "circle-open" if not is_new else "star" if len(position) == 2 else "diamond"
    marker = {"color": INK, "symbol": symbol, "size": 17, "line": line | {"width": 1 if is_new else 2}}
    return [lines, _trace(position[None], False, marker, hoverinfo="skip")]


def name_groups(figure: go.Figure, points: NDArray[np.float32], groups: Sequence[Group]) -> None:
    """Write each group's name on it. `map_view` moves names that would overlap."""
    for group in groups:
        x, y = np.median(points[group.rows], axis=0).tolist()
        text = plain(shortened(group.name, 26))
        figure.add_annotation(x=x, y=y, text=text, showarrow=False, bordercolor=group.colour, borderpad=2)


def hover_text(document: Document, brief: bool = False) -> str:
    heading = f"<b>{plain(shortened(headline(document), 56))}</b> {plain(document.label[:40])}"
    if cells := [*document.columns.values()][:_CELLS_ON_CARD]:
        heading += f"<br><i>{plain(' · '.join(shortened(' '.join(cell[:99].split()), 36) for cell in cells))}</i>"
    if brief:
        return heading
    opening = " ".join(document.text[:400].split())
    lines = textwrap.wrap(opening, 56 if opening.isascii() or opening.count(" ") > 20 else 28)
    return "<br>".join([heading, *map(plain, lines[:3])]) + (" …" if len(lines) > 3 else "")


def headline(document: Document) -> str:
    return " ".join((document.title or document.text)[:200].split()) or pgettext("without a title", "Text {id}").format(
        id=document.id
    )


def shortened(text: str, width: int) -> str:
    """Cut the text to `width` columns. A Chinese character counts as two columns."""
    used = 0
    for length, character in enumerate(text):
        used += 1 if character < "\u2e80" else 2
        if used > width:
            return f"{text[:length].rstrip()}…"
    return text


def plain(text: str) -> str:
    """Escape a label, because Plotly interprets some HTML tags."""
    return html.escape(text, quote=False)


def _trace(points: NDArray[np.float32], webgl: bool, marker: dict[str, Any], **more: Any) -> Trace:
    kind = "scatter3d" if points.shape[1] == 3 else "scattergl" if webgl else "scatter"
    if kind == "scatter3d" and marker:
        marker = marker | {"size": marker["size"] / 2}
    usual = {"mode": "markers", "hoverinfo": "text", "showlegend": False}
    return {"type": kind, **dict(zip("xyz", points.T, strict=False)), "marker": marker} | usual | more
