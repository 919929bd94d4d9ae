"""Widgets made from the engine's settings, and the choice of a run."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from segcl_core.config import SETTINGS, Config
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.parsing.ltp_model import fetch_ltp_model, ltp_installed, ltp_model_present
from segcl_core.translation import N_, _, pgettext
from segcl_ui.common.language import remember_labels
from segcl_ui.common.messages import progress_line, showing_errors

_WEIGHTS = [*(float(f"{digit}e{power}") for power in range(-3, 3) for digit in (1, 2, 5)), 1000.0]
_NAMES = {
    "auto": N_("Automatic"),
    "spacy": N_("Fast"),
    "accurate": N_("Accurate"),
    "cpu": "CPU",
    "cuda": "CUDA",
    "mps": "MPS",
}
_NAMES |= {str(code): name for code, name in LANGUAGE_NAMES.items()}


def _widget(name: str, key: str) -> dict[str, Any]:
    """The arguments that the widgets of all settings share. The value is kept when the visitor changes pages."""
    return {"label": _(SETTINGS[name].title), "help": _(SETTINGS[name].help), "key": key, "persist_state": "session"}


def _limits(name: str) -> dict[str, Any]:
    kind = type(getattr(Config, name))
    return {"min_value": kind(SETTINGS[name].low), "max_value": kind(SETTINGS[name].high)}


def slider(name: str, value: Any, key: str, **options: Any) -> Any:
    return st.slider(value=value, **_widget(name, key), **_limits(name) | options)


def log_slider(name: str, value: float, key: str, disabled: bool) -> Any:
    widget, options = _widget(name, key), sorted({*_WEIGHTS, value})
    widget["help"] += " " + _("The scale is logarithmic.")
    return st.select_slider(options=options, value=value, disabled=disabled, format_func="{:g}".format, **widget)


def number(name: str, value: Any, key: str) -> Any:
    step, form = (1, None) if isinstance(value, int) else (0.001 if value < 0.1 else 0.05, "%g")
    return st.number_input(value=value, step=step, format=form, **_widget(name, key), **_limits(name))


def text(name: str, value: str, key: str) -> str:
    return st.text_input(value=value, **_widget(name, key)).strip() or value


def switch(label: str, options: Sequence[str], key: str, help: str) -> str:
    """A row of buttons, of which one is selected. The first option is the default. They are shown translated."""
    return st.segmented_control(
        label, options, default=options[0], format_func=_, required=True, help=help, key=key, persist_state="session"
    )


def choice(name: str, key: str, options: Sequence[str] = (), value: str = "") -> str:
    options = options or SETTINGS[name].choices
    index = options.index(value) if value else 0
    remember_labels(key, options, _choice_title)
    return st.selectbox(options=options, index=index, format_func=_choice_title, **_widget(name, key))


def _choice_title(value: str) -> str:
    """A preset keeps its name, which links and the command line use."""
    titles = {
        "mined": pgettext("skeleton", "mined"),
        "random": pgettext("skeleton or edges", "random"),
        "all": pgettext("skeleton", "all"),
        "extracted": pgettext("edges", "extracted"),
        "full": pgettext("word vectors", "full"),
        "parser": pgettext("word vectors", "the parser’s"),
    }
    return _(_NAMES[value]) if value in _NAMES else titles.get(value, value)


def parser_choice(key: str) -> str:
    return choice("parser", key, ("auto", "spacy", "accurate"))


def ltp_offer(key: str) -> None:
    """For Chinese text: one line about LTP and its licence, with a button that downloads its model."""
    if ltp_installed() and ltp_model_present():
        return
    with st.container(horizontal=True, vertical_alignment="center", key=key):
        offer = _(
            "LTP is the accurate parser for Chinese. It is free for universities and individual researchers; "
            "other use is paid."
        )
        st.caption(offer + ("" if ltp_installed() else ' `pip install ".[ltp]"`'), width="content")
        is_asked = ltp_installed() and st.button(
            _("Download LTP’s model"), f"{key}-download", type="tertiary", icon=":material/download:"
        )
    if is_asked:
        with showing_errors(), progress_line() as progress:
            fetch_ltp_model(progress)
            st.rerun()


def encoding_choice(key: str, on_change: Callable[[], None] | None = None) -> str:
    """The encoding of a text file, or "" to have it guessed."""
    chosen = st.selectbox(
        _("Encoding"),
        ("utf-8", "gb18030", "big5", "utf-16", "cp1252"),
        index=None,
        placeholder=_("Guessed"),
        accept_new_options=True,
        help=_("Choose or type one if the text looks garbled. gb18030 also reads GBK and GB2312."),
        key=key,
        on_change=on_change,
        persist_state="session",
    )
    return chosen or ""


def setting_text(name: str, value: Any) -> str:
    if name.startswith("w_") and not value:
        return _("off")
    return f"{value:g}" if isinstance(value, float) else _choice_title(str(value))
