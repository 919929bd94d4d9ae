"""The visitor's language: their choice, which is `?lang=` in the address, or else their browser's language."""

from collections.abc import Callable, Iterable, Mapping
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from segcl_core.translation import _, current_language, follow_visitor
from segcl_ui.common.streamlit_words import translate_streamlit

LANGUAGE = "lang"  # the query parameter, and its session key
_LANGUAGES = {"en": "EN", "zh": "中文"}
_CURRENT, _SWITCH, _LABELS = "interface-language", "language-switch", "option-labels"  # session keys


def choose_language() -> None:
    """Settle the language of this run of the page, and show the switch."""
    asked = st.query_params.get(LANGUAGE, "")
    spellings = sorted({*_LANGUAGES, *[asked] * (_code(asked) in _LANGUAGES)})  # a link may say zh-CN
    with st.container(key="language", horizontal=True, vertical_alignment="center", width="content", wrap=False):
        # Streamlit keeps a bound parameter on every page. It spells a choice as its label, so this widget is hidden.
        chosen = st.pills(LANGUAGE, spellings, key=LANGUAGE, bind="query-params")
        language = "zh" if _code(chosen or st.context.locale or "") == "zh" else "en"
        _read_old_labels()
        if st.session_state.get(_CURRENT, language) != language:
            _relabel_choices()
        st.session_state[_CURRENT] = st.session_state[_SWITCH] = language
        if language != "en":
            st.caption(_("Translated by a language model"), width="content")
        st.pills(
            _("Language of the interface"),
            list(_LANGUAGES),
            format_func=_LANGUAGES.__getitem__,
            required=True,
            key=_SWITCH,
            on_change=lambda: st.session_state.update({LANGUAGE: st.session_state[_SWITCH]}),
            label_visibility="collapsed",
        )
        translate_streamlit()


def page_query() -> dict[str, str]:
    """The address's query without `lang`, which only the switch may set."""
    return {name: value for name, value in st.query_params.to_dict().items() if name != LANGUAGE}


def link_to(address: str, query: Mapping[str, object]) -> str:
    """A link to copy or to open in a new tab. It carries the language, unless that is English."""
    language = {} if current_language() == "en" else {LANGUAGE: current_language()}
    return f"{address}?{urlencode({**query, **language})}".removesuffix("?")


def remember_labels(key: str, options: Iterable[str], label: Callable[[str], str]) -> None:
    """For a select box in a popover. While that is closed, it goes on reporting its label in the earlier language."""
    known = st.session_state.setdefault(_LABELS, {}).setdefault(key, {})
    known.update((label(option), option) for option in options)


def _read_old_labels() -> None:
    for key, known in st.session_state.get(_LABELS, {}).items():
        if (value := st.session_state.get(key)) in known and value not in known.values():
            st.session_state[key] = known[value]


def _relabel_choices() -> None:
    """The browser knows a chosen option by its label, which has now changed. Setting a value again sends the new one.

    Buttons, uploaders and components cannot be set, and none of them holds a text or a number.
    """
    for key, value in st.session_state.to_dict().items():
        items = value if isinstance(value, list) else [value]
        if key != LANGUAGE and items and all(type(item) in (str, int, float) for item in items):
            st.session_state[key] = value


def _code(locale: str) -> str:
    return locale.lower().replace("_", "-").partition("-")[0]


def _session_language() -> str:
    """Fragments, callbacks and dialogs run without app.py, but all of them have the visitor's session."""
    return st.session_state.get(_CURRENT, "en") if get_script_run_ctx(suppress_warning=True) else "en"


follow_visitor(_session_language)
