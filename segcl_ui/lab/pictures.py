"""The lab's toolbar, and the picture that it chooses: the training, or the views."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from segcl_core.methods.method import Method
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.sentence import SENTENCES, read_sentence
from segcl_core.translation import _, current_language, pgettext
from segcl_ui.common.address import Address
from segcl_ui.common.language import LANGUAGE
from segcl_ui.common.messages import showing_errors
from segcl_ui.lab.copies import show_copies
from segcl_ui.lab.data_choice import DataChoice
from segcl_ui.lab.race import show_race

_DRAWS = 1000


def show_toolbar(address: Address) -> DataChoice:
    pictures, choice = {"training": pgettext("lab", "Training"), "views": _("Views")}, DataChoice(address)
    address.bind("show", list(pictures), "training", omit_default=True)
    address.watch(LANGUAGE)
    address.bind("seed", range(100), 0, omit_default=True)
    address.bind("draw", range(_DRAWS), 0, omit_default=True)
    any_text = [st.session_state.get("lab-sentence", ""), address.opened.get("sentence", ""), ""]
    address.bind("sentence", {text: text for text in any_text}, "", omit_default=True)

    def widget(name: str) -> dict[str, Any]:
        return {"key": f"lab-{name}", "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom", key="lab-toolbar"):
        choice.show_controls()
        shown = st.segmented_control(
            _("Picture"),
            list(pictures),
            format_func=pictures.__getitem__,
            required=True,
            label_visibility="collapsed",
            **widget("show"),
        )
        if shown == "training":
            st.number_input(_("Seed"), 0, 99, width=130, **widget("seed"))
        else:
            if choice.has_events:
                st.text_input(_("Your own sentence"), placeholder=_("Type your own sentence"), **widget("sentence"))
            st.button(_("Draw again"), on_click=_draw_again)
    return choice


def show_picture(methods: Sequence[Method], choice: DataChoice, address: Address) -> LabData | None:
    """Returns the data, if it could be loaded."""
    data, state = None, st.session_state
    with showing_errors():
        if (data := choice.loaded()) is None:
            return None
        if state["lab-show"] == "training":
            show_race(methods, data, state["lab-seed"], address)
        elif not data.has_events:
            show_copies(data, methods, state["lab-draw"])
        else:
            st.text(text := state["lab-sentence"].strip() or SENTENCES.get(choice.name, SENTENCES[current_language()]))
            with st.spinner(_("Reading the sentence")):
                sentence = read_sentence(text)
            show_copies(sentence, methods, state["lab-draw"])
    return data


def _draw_again() -> None:
    st.session_state["lab-draw"] = (st.session_state["lab-draw"] + 1) % _DRAWS
