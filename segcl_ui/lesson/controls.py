"""The lesson's controls. Each control is kept in the page's address.

They have no tooltips, which would cover the equations above them.
"""

import streamlit as st

from segcl_core.config import SETTINGS
from segcl_core.teaching.excerpt import Excerpt
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.search import MOST_CANDIDATES
from segcl_core.teaching.small_settings import SMALL
from segcl_core.translation import _, pgettext
from segcl_ui.common.address import Address
from segcl_ui.lesson.steps import STEPS
from segcl_ui.lesson.steps.search_step import LABELLINGS
from segcl_ui.lesson.steps.slide import Slide, node_name

_MARGINS, _MARGIN_STEP = ("eta", "theta"), 0.05
_SHUFFLES = 100


def step_choice(address: Address) -> int:
    """The number of the chosen step. Step 0, the idea, stands apart from the steps that follow the article."""
    key, last = address.bind("step", range(len(STEPS)), 0), len(STEPS) - 1
    step = st.session_state[key]
    st.session_state["learn-steps"] = step or None

    def move(by: int) -> None:
        st.session_state[key] = min(max(st.session_state[key] + by, 0), last)

    def name(number: int) -> str:
        return f"{number} {_(STEPS[number])}"

    st.button(pgettext("step", "Back"), shortcut="Left", disabled=step == 0, on_click=move, args=[-1], key="back")
    st.container(key="step-0" if step else "step-0-current", width="content").button(
        name(0), on_click=move, args=[-last], key="first"
    )
    st.segmented_control(
        _("Step of the lesson"),
        range(1, last + 1),
        required=True,
        format_func=name,
        label_visibility="collapsed",
        key="learn-steps",
        on_change=lambda: st.session_state.update({key: st.session_state["learn-steps"] or 0}),
    )
    label = pgettext("step", "Next")
    st.button(label, type="primary", shortcut="Right", disabled=step == last, on_click=move, args=[1], key="next")
    return step


def lesson_keys(address: Address, excerpt: Excerpt) -> dict[str, str]:
    """The session keys of the controls that only some steps show. Their values apply to every step."""
    own = hash((excerpt.inspection.extraction.parse.text, excerpt.article.run))
    nodes = {str(node + 1): node for node in range(len(excerpt.labels))}
    earlier, key = st.session_state.get("learn-last", (excerpt, ""))
    if earlier.sentences != excerpt.sentences and earlier.article == excerpt.article:
        st.session_state[f"learn-node-{own}"] = excerpt.node_like(
            earlier, st.session_state.get(key, earlier.usual_node)
        )
    st.session_state["learn-last"] = excerpt, f"learn-node-{own}"
    keys = {
        "node": address.bind("node", nodes, excerpt.usual_node, key=f"learn-node-{own}"),
        "view": address.bind("view", ("graph", "matrix"), "graph"),
        "labels": address.bind("labels", LABELLINGS, LABELLINGS[0], key=f"learn-labels-{own}"),
        "frame": address.bind("frame", range(MOST_CANDIDATES + 2), 0, key=f"learn-frame-{own}"),
        "shuffle": address.bind("shuffle", range(_SHUFFLES), 0),
    }
    for name in _MARGINS:
        values = [round(i * _MARGIN_STEP, 2) for i in range(round(SETTINGS[name].high / _MARGIN_STEP) + 1)]
        keys[name] = address.bind(name, values, getattr(SMALL, name))
    return keys


def slide_controls(lesson: Lesson, slide: Slide, keys: dict[str, str]) -> None:
    def shuffle() -> None:
        st.session_state[keys["shuffle"]] = (st.session_state[keys["shuffle"]] + 1) % _SHUFFLES

    if margins := [name for name in slide.controls if name in _MARGINS]:
        for name, column in zip(margins, st.columns(len(margins)), strict=True):
            title, high = _(SETTINGS[name].title), float(SETTINGS[name].high)
            column.slider(title, 0.0, high, step=_MARGIN_STEP, key=keys[name], persist_state="session")
    if "node" in slide.controls:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(
                _("Selected node i"),
                range(len(lesson.excerpt.labels)),
                format_func=lambda node: node_name(lesson, node),
                key=keys["node"],
                persist_state="session",
            )
            if "shuffle" in slide.controls:
                st.button(_("Shuffle again"), on_click=shuffle, key="shuffle")
