"""The playground's picture. All frames are sent at once, so the browser plays them without the server."""

from string import ascii_uppercase
from typing import Any

import streamlit as st
from torch import Tensor

from segcl_core.config import Config
from segcl_core.teaching.playground import EDGES, SIZE, SKELETON_SIZE, TEXTS, Descent
from segcl_core.translation import _, current_language
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lesson.playground.controls import RANGES, key_of


def show_descent(descent: Descent, config: Config, view: dict[str, Any]) -> None:
    """The picture reports each change of its `view`, which is then kept in the session."""

    def keep() -> None:
        if reported := st.session_state["playground"].get("view"):
            st.session_state[key_of("reported")] = reported
            st.session_state.update({key_of(name): reported[name] for name in view})

    data = {
        "language": current_language(),
        "identity": f"{hash(config)} {descent.sources.shape} {current_language()}",
        "view": view,
        "isReported": view == st.session_state.pop(key_of("reported"), None),
        "tries": st.session_state.get(key_of("tries"), 0),
        "ranges": RANGES,
        "labels": _labels(),
        "outcome": outcome(descent, config),
        "texts": [_(text).split() for text in TEXTS[: descent.anchors.shape[1] // SIZE]],
        "edges": EDGES,
        "skeletonSize": SKELETON_SIZE,
        "eta": config.eta,
        "theta": config.theta,
        "weights": {"event": config.w_event, "structure": config.w_structure, "upper": config.w_upper},
        "anchors": _rounded(descent.anchors),
        "positives": _rounded(descent.positives),
        "sources": descent.sources.mT.tolist(),
        "positive": _rounded(descent.positive),
        "negative": _rounded(descent.negative.mT),
        "losses": {name: _rounded(loss) for name, loss in descent.losses._asdict().items()},
        "nodeLosses": {name: _rounded(loss) for name, loss in descent.node_losses._asdict().items()},
    }
    show_drawing(__name__, data, on_view_change=keep)


def outcome(descent: Descent, config: Config) -> str:
    """How this descent ends."""
    if merged := descent.merged(config.eta):
        pairs = ", ".join(f"{ascii_uppercase[a]} + {ascii_uppercase[b]}" for a, b in merged)
        message = _(
            "At the end, texts have merged: {pairs}. The squared distance of their centres is at most {distance:.2f}."
        )
        return message.format(pairs=pairs, distance=max(merged.values()) + 0.005)  # rounds up
    nearest = min(float(distances.min()) for distances in descent.between_texts().values())
    message = _("At the end, the smallest squared distance between nodes of two texts is {distance:.2f}.")
    return message.format(distance=nearest)


def _labels() -> dict[str, Any]:
    return {
        "plane": _("The nodes in the plane"),
        "curves": _("The losses at each step"),
        "counter": _("Step {frame} of {last}"),
        "range": _("Axes"),
        "rangeHelp": _("The scale changes only when you change it here."),
        "outside": _("Nodes outside the picture: {count}"),
        "anchor": _("anchor"),
        "positives": {"event": _("event positive"), "structure": _("structure positive")},
        "moved": _("true place of a crowded mark"),
        "texts": _("Pick the anchor. The skeletons are in bold."),
        "choose": _("Make this node the anchor."),
        "rings": _("Rings from"),
        "ringHelp": {
            "event": _("Measure the rings from the event positive: the mean of the text’s skeleton."),
            "structure": _("Measure the rings from the structure positive: the mean of the node’s neighbours."),
        },
        "negatives": _("The anchor’s negatives (false negatives: {count})"),
        "zones": {
            "close": _("too close, inside the margin"),
            "fine": _("between the rings, no loss"),
            "far": _("too far, beyond the upper bound"),
        },
        "heads": [_("Loss"), _("anchor"), _("all nodes")],
        "losses": {
            "event": _("Event triplet loss ζₑ"),
            "structure": _("Structure triplet loss ζₛ"),
            "upper": _("Upper bound ζᵤ"),
            "total": _("Weighted total ζ"),
        },
    }


def _rounded(values: Tensor) -> list[Any]:
    return values.double().round(decimals=3).tolist()
