"""SVG drawing code for the lesson, the playground and the pattern cards. It follows Streamlit's theme."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from segcl_core.export import article_view
from segcl_core.export.palette import CONTRAST, KINDS, LOSSES, ROLES
from segcl_core.translation import _, pgettext

_SHARED = (
    *((article_view.__name__, name) for name in ("dom.js", "quote.js", "quote.css")),
    *((__name__, name) for name in ("shapes.js", "player.js", "dots.js")),
)
_COLOURS = KINDS | ROLES | LOSSES | CONTRAST


def show_drawing(package: str, data: dict[str, Any], **callbacks: Callable[[], None]) -> None:
    """Show a package's scripts and styles as a component. The package's name is its key and its root's CSS class."""
    name = package.rpartition(".")[2]
    drawing = st.components.v2.component(name, html=f'<div class="drawing {name}"></div>', **drawing_sources(package))
    drawing(data=data | {"playerTexts": player_texts()}, key=name, **callbacks)  # type: ignore[arg-type]


def player_texts() -> dict[str, str]:
    return {
        "play": pgettext("player", "Play"),
        "pause": pgettext("player", "Pause"),
        "step": pgettext("player", "Step"),
        "undo": pgettext("player", "Undo"),
        "reset": pgettext("player", "Reset"),
        "playTip": _("Play one step after another, or pause."),
        "stepTip": _("Go forward one step."),
        "undoTip": _("Go back one step."),
        "resetTip": _("Go back to the start."),
        "sliderTip": _("Drag to any step."),
    }


@cache
def drawing_sources(package: str) -> dict[str, Any]:
    shared = [*(files(owner) / name for owner, name in _SHARED), files(__name__) / "drawing.css"]
    paths = [*shared, *sorted(files(package).iterdir(), key=lambda path: path.name)]
    js, css = (
        "\n".join(path.read_text(encoding="utf-8") for path in paths if path.name.endswith(ending))
        for ending in (".js", ".css")
    )
    # Each colour of the palette becomes a variable, and a class that sets --colour.
    palette = (f".drawing {{ --{name}: {rgb}; }} .{name} {{ --colour: {rgb}; }}" for name, rgb in _COLOURS.items())
    return {"js": js, "css": "\n".join([*palette, css])}
