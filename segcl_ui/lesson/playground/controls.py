"""The Playground's controls. Each is kept in the page's address, also those that are inside the picture."""

from contextlib import suppress
from typing import Any

import streamlit as st

from segcl_core.config import Config
from segcl_core.teaching.playground import DEFAULTS, SIZE, STEPS, TEXTS, Descent, descend
from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.common.controls import slider
from segcl_ui.lesson.playground.questions import QUESTIONS

RANGES = (1.5, 2.5, 5.0)
"""How far the picture may reach above and below its centre."""

_SETTINGS = DEFAULTS | {"texts": 4, "seed": 0, "shuffled": False}
_HIGHEST, _SEEDS = 3.0, 100
_SWITCH = {"0": False, "false": False, "1": True, "true": True}


def key_of(name: str) -> str:
    return f"playground-{name}"


def settings_choice(address: Address) -> dict[str, Any]:
    for name, default in DEFAULTS.items():
        key = address.bind(name, _slider_values(address, name), default)
        slider(name, None, key, max_value=_HIGHEST, step=0.05)
    first, second = st.columns(2)
    key = address.bind("texts", range(2, len(TEXTS) + 1), _SETTINGS["texts"])
    first.number_input(_("Texts"), 2, len(TEXTS), help=_("One graph each."), key=key, persist_state="session")
    key = address.bind("seed", range(_SEEDS), _SETTINGS["seed"])
    second.number_input(_("Seed"), 0, _SEEDS - 1, help=_("Sets the random start."), key=key, persist_state="session")
    st.toggle(
        _("Shuffled negatives"),
        help=_("On: each step draws a few new negatives, as in training. Off: all nodes of other texts are negatives."),
        key=address.bind("shuffled", _SWITCH, _SETTINGS["shuffled"]),
        persist_state="session",
    )
    return {name: st.session_state[key_of(name)] for name in _SETTINGS}


def descent_of(chosen: dict[str, Any]) -> tuple[Descent, Config]:
    config = Config.from_preset(seed=chosen["seed"], **{name: chosen[name] for name in DEFAULTS})
    return descend(config, chosen["texts"], chosen["shuffled"]), config


def view_choice(address: Address, texts: int) -> dict[str, Any]:
    """What the picture shows. The picture has the controls for these."""
    keys = {
        "frame": address.bind("frame", range(STEPS + 1), 0),
        "anchor": address.bind("anchor", {str(node + 1): node for node in range(texts * SIZE)}, SIZE - 1),
        "rings": address.bind("rings", ("event", "structure"), "event"),
        "range": address.bind("range", RANGES, RANGES[1]),
    }
    return {name: st.session_state[key] for name, key in keys.items()}


def show_questions() -> None:
    def set_up(settings: dict[str, Any]) -> None:
        chosen = _SETTINGS | settings
        view = {"anchor": SIZE - 1, "frame": descent_of(chosen)[0].last_false_negative(SIZE - 1) or STEPS}
        for name, value in (chosen | view).items():
            st.session_state[key_of(name)] = value
        st.session_state[key_of("tries")] = (
            st.session_state.get(key_of("tries"), 0) + 1
        )  # the picture scrolls into view

    for name, question in QUESTIONS.items():
        with st.container(horizontal=True, wrap=False):
            st.button(
                _("Try it"),
                help=_("Sets the controls for this question, and goes to a step that shows the answer."),
                key=f"try-{name}",
                on_click=set_up,
                args=[question.settings],
            )
            st.expander(_(question.question)).markdown(_(question.answer))


def _slider_values(address: Address, name: str) -> list[float]:
    """A link may hold any number in the slider's range, not only one of its steps."""
    values = [st.session_state.get(key_of(name), DEFAULTS[name])]
    with suppress(KeyError, ValueError):
        values.append(float(address.opened[name]))
    return [value for value in values if 0 <= value <= _HIGHEST]
