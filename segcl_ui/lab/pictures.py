"""The lab's toolbar, and the picture that it chooses: the training, or the views of a sentence."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from segcl_core.methods.method import Method
from segcl_core.parsing.languages import Language
from segcl_core.teaching.sentence import SENTENCES, read_sentence
from segcl_core.translation import N_, _, current_language, pgettext
from segcl_ui.common.address import Address
from segcl_ui.common.messages import showing_errors
from segcl_ui.lab.copies import show_copies
from segcl_ui.lab.race import show_race

_CORPORA = {"en": N_("English demo"), "zh": N_("Chinese demo")}
_DRAWS = 1000


def show_picture(methods: Sequence[Method], address: Address) -> Language:
    """Returns the language of the chosen demo corpus."""
    pictures = {"training": pgettext("lab", "Training"), "views": _("Views")}
    corpora = {code: _(name) for code, name in _CORPORA.items()}
    keys = {
        "show": address.bind("show", list(pictures), "training"),
        "demo": address.bind("demo", list(corpora), current_language()),
        "seed": address.bind("seed", range(100), 0),
        "draw": address.bind("draw", range(_DRAWS), 0),
        "sentence": _bind_text(address, "sentence"),
    }
    for name, usual in {"show": "training", "seed": "0", "draw": "0", "sentence": ""}.items():
        if address.query[name] == usual:
            del address.query[name]

    def widget(name: str) -> dict[str, Any]:
        return {"key": keys[name], "persist_state": "session", "label_visibility": "collapsed"}

    def switch(name: str, label: str, options: dict[str, str]) -> Any:
        return st.segmented_control(
            label, list(options), format_func=options.__getitem__, required=True, **widget(name)
        )

    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        shown = switch("show", _("Picture"), pictures)
        language = switch("demo", _("Corpus"), corpora)
        if shown == "training":
            st.markdown(_("Seed"), width="content")
            seed = st.number_input(_("Seed"), 0, 99, width=130, **widget("seed"))
        else:
            own = st.text_input(_("Your own sentence"), placeholder=_("Type your own sentence"), **widget("sentence"))
            st.button(_("Draw again"), on_click=_draw_again, args=(keys["draw"],))

    if shown == "training":
        show_race(methods, language, seed)
    else:
        st.text(text := own.strip() or SENTENCES[language])
        with showing_errors():
            with st.spinner(_("Reading the sentence")):
                sentence = read_sentence(text)
            show_copies(sentence, methods, st.session_state[keys["draw"]])
    return language


def _bind_text(address: Address, name: str) -> str:
    """Any text is a valid choice."""
    return address.bind(name, [st.session_state.get(f"lab-{name}", ""), address.opened.get(name, "")], "")


def _draw_again(key: str) -> None:
    st.session_state[key] = (st.session_state[key] + 1) % _DRAWS
