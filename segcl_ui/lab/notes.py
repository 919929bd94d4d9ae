"""What stands below the lab's picture: the formulas, the exercises, and how the lab differs from the full models."""

import time
from collections.abc import Sequence

import streamlit as st

from segcl_core.methods.method import Method
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.experiment import FRAMES, STEPS, WIDTH
from segcl_core.translation import _, current_language
from segcl_ui.lab.controls import SIDES, set_method
from segcl_ui.lab.data_choice import DEMOS
from segcl_ui.lab.exercises import EXERCISES, Exercise
from segcl_ui.lab.texts import DIFFERENCES, MEASURES, OBJECTIVE_TEXTS, UPPER_BOUND

_SCROLL_UP = 'document.querySelector("[data-testid=stMain]").scrollTo({ top: 0, behavior: "smooth" });'


def show_losses(methods: Sequence[Method]) -> None:
    st.subheader(_("The two losses"), anchor=False)
    st.caption(
        _(
            "a is an anchor, p its positive, and d their squared distance after each is scaled to length 1. A step’s "
            "loss is the mean over the pairs of a batch. Losses of different objectives cannot be compared."
        )
    )
    for column, method in zip(st.columns(2, gap="large"), methods, strict=True):
        texts = OBJECTIVE_TEXTS[method.objective]
        column.latex(texts.formula + UPPER_BOUND * method.bound)
        column.caption(_(texts.meaning))


def show_what_is_off(has_events: bool) -> None:
    if not has_events:
        st.caption(
            _(
                "The skeleton view is switched off, because this graph has no events: SE-GCL keeps only its "
                "neighbours. GraphCL is off too, because it compares whole graphs, and there is only one. Choose a "
                "corpus to use them."
            )
        )


def show_measures(data: LabData | None) -> None:
    st.subheader(_("The measures"), anchor=False)
    text = _(
        "h is an encoded node of the undamaged graph. An embedding z is a node’s h, or the TF-IDF-weighted mean of a "
        "text’s h, scaled to length 1. The points are the two leading principal axes of z, at a fixed scale."
    )
    st.caption(text)
    if data and data.task:
        text = _("The probe is fitted on {train:,} points and tested on {test:,}.")
        st.caption(text.format(train=len(data.task.train), test=len(data.task.test)))
    elif data:
        st.caption(_("There is no probe, because there are too few labels."))
    for measure in MEASURES.values():
        name, formula, meaning = st.columns([1, 2.4, 4.6], vertical_alignment="center")
        name.markdown(f"**{_(measure.name)}**")
        formula.markdown(rf"$\displaystyle {measure.formula}$")
        meaning.markdown(_(measure.meaning))


def show_exercises() -> None:
    st.subheader(_("Things to try"), anchor=False)
    is_pressed = False
    for name, exercise in EXERCISES.items():
        with st.container(horizontal=True, wrap=False):
            is_pressed |= st.button(_("Set up"), key=f"lab-try-{name}", on_click=_set_up, args=(exercise,))
            st.expander(_(exercise.question)).markdown(_(exercise.answer))
    if is_pressed:  # the time makes each script a new one, which the browser runs
        st.html(f'<script data-time="{time.time()}">{_SCROLL_UP}</script>', unsafe_allow_javascript=True)


def show_differences() -> None:
    st.subheader(_("How the lab differs from the full models"), anchor=False)
    for paragraph in DIFFERENCES:
        st.markdown(_(paragraph).format(width=WIDTH, steps=FRAMES * STEPS))


def _set_up(exercise: Exercise) -> None:
    for side, method in zip(SIDES, exercise.methods, strict=True):
        set_method(side, method)
    st.session_state["lab-show"] = exercise.picture
    if exercise.communities:
        st.session_state.update(
            zip(("lab-demo", "lab-homophily", "lab-noise"), ("communities", *exercise.communities), strict=True)
        )
    elif st.session_state["lab-demo"] not in DEMOS:
        st.session_state["lab-demo"] = current_language()
