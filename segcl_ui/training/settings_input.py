"""The Train page's controls for every setting."""

from dataclasses import asdict
from itertools import cycle
from typing import Any

import streamlit as st

from segcl_core.config import SETTINGS
from segcl_core.parsing.languages import Language
from segcl_core.support.devices import available_devices
from segcl_core.translation import N_, _
from segcl_ui.common import controls
from segcl_ui.common.links import Link

_LOSSES = {
    "w_event": (N_("Event loss"), N_("Pulls each node towards its text’s skeleton.")),
    "w_structure": (N_("Structure loss"), N_("Pulls each node towards its neighbours in the graph.")),
    "w_upper": (N_("Upper bound"), N_("Pulls back the negatives that lie further than η + θ beyond the positive.")),
}
_FIRST = ("epochs", "seed", "skeleton", "edges")  # these come first under Other settings


class SettingsInput:
    """The controls start from a link's settings. Another preset or link resets them; another corpus does not."""

    def __init__(self, link: Link, number: int, preset: str, demo: Language | None) -> None:
        self._number = number
        self._demo = demo
        self._last = st.session_state.setdefault(f"last-settings-{number}-{preset}", {})
        self._usual = asdict(Link(demo, preset).config())
        self._start = self._usual | (link.settings if preset == link.preset else {})
        self.settings: dict[str, Any] = {}

    def margins(self) -> None:
        for column, name in zip(st.columns(2, gap="medium"), ("eta", "theta"), strict=True):
            with column:
                self.settings[name] = controls.slider(name, self._start[name], self._key(name), step=0.05)

    def losses(self) -> None:
        for column, (name, (title, purpose)) in zip(st.columns(3), _LOSSES.items(), strict=True):
            with column.container(gap="xxsmall"):
                key, weight = self._key(name), self._start[name]
                is_on = st.toggle(_(title), weight > 0, help=_(purpose), key=f"{key}-on", persist_state="session")
                weight = controls.log_slider(name, weight or self._usual[name] or 1.0, key, disabled=not is_on)
                self.settings[name] = weight if is_on else 0.0

    def others(self) -> None:
        """Show every setting that `margins` and `losses` did not show."""
        self.settings["language"] = self._demo or controls.choice("language", "train-language")
        self.settings["parser"] = controls.parser_choice("train-parser")
        if self.settings["language"] != "en":
            controls.ltp_offer("train-ltp")
        taken = {*self.settings, "preset", "parser"}
        names = [name for name in dict.fromkeys((*_FIRST, *SETTINGS)) if name not in taken]
        for column, name in zip(cycle(st.columns(2)), names):
            with column:
                self.settings[name] = self._control(name)

    def _control(self, name: str) -> Any:
        """A demo corpus has its own usual values. A value that the visitor has typed is kept when those change."""
        start = self._start[name]
        last_start, first, last = self._last.get(name, (start, start, start))
        if last_start != start:
            first = start if last == last_start else last
        value = self._widget(name, first, self._key(name) + (f"-{first}" if first != start else ""))
        self._last[name] = start, first, value
        return value

    def _widget(self, name: str, value: Any, key: str) -> Any:
        if name == "device":
            return controls.choice(name, name, ["auto", *available_devices()])
        if SETTINGS[name].choices:
            return controls.choice(name, key, value=value)
        return controls.text(name, value, key) if isinstance(value, str) else controls.number(name, value, key)

    def _key(self, name: str) -> str:
        return f"{name}-{self._start[name]}-{self._number}"
