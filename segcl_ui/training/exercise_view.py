"""The exercises on the Train page, and the links that set its controls."""

import streamlit as st

from segcl_core.config import Config
from segcl_core.corpus.samples import demo_corpus
from segcl_core.maps.comparison import differing_settings
from segcl_core.parsing.languages import LANGUAGE_NAMES, Language
from segcl_core.runs.run import Run
from segcl_core.translation import _, translated
from segcl_ui.common.exercises import EXERCISES
from segcl_ui.common.links import LOCAL_SETTINGS, Link, exercise_link, read_link
from segcl_ui.common.messages import literal
from segcl_ui.common.visitor import visible_runs
from segcl_ui.training.run_view import open_comparison


def starting_link(query: dict[str, str]) -> tuple[Link, int]:
    """The link that gives the controls their first values, and its number. A new number resets the controls."""
    if query:
        link, problems = read_link(query)
        _apply(link)
        if problems:
            st.warning(literal(" ".join([_("Part of the link was left out."), *map(translated, problems)])))
    return st.session_state.get("link", (Link(), 0))


def exercise_choice() -> str:
    def apply() -> None:
        name = st.session_state["experiment"]
        demo: Language = "zh" if st.session_state.get("corpus") == _corpus_option("zh") else "en"
        _apply(exercise_link(name, demo=demo) if name else Link())

    name = st.selectbox(
        _("Exercise"),
        EXERCISES,
        index=None,
        format_func=lambda name: _(EXERCISES[name].title),
        placeholder=_("Choose an exercise, or set the controls yourself"),
        help=_(
            "An exercise sets the controls and asks a question, on either demo corpus. Clear this box to reset them."
        ),
        key="experiment",
        on_change=apply,
        persist_state="session",
    )
    return name or ""


def show_exercise(name: str, current: Link) -> None:
    """An exercise compares two runs: the control run, and the run with the change."""
    exercise, demo = EXERCISES[name], current.demo or "en"
    links = exercise_link(name, True, demo), exercise_link(name, False, demo)
    control, changed = (_run_of(link, demo) for link in links)
    next_link = links[bool(control)]
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{_(exercise.question)}**")
        with st.popover(_("What to look for"), help=_("Make a guess first.")).container(width=480):
            st.markdown(_(exercise.look_for))
            if demo in exercise.on_corpus:
                st.markdown(_(exercise.on_corpus[demo]))
        if control and changed:
            if st.button(_("Compare with the control"), type="primary", help=_("Opens both runs side by side.")):
                open_comparison(control, changed)
        elif current.demo == next_link.demo and _has_settings_of(current.config(), next_link):
            advice = _("Guess, then press Start.") if control else _("Press Start to train the control.")
            st.caption(advice, width="content")
        else:
            label = _("Set up the exercise") if control else _("Set up the control")
            st.button(
                label, help=_("Sets the sliders and settings. Then press Start."), on_click=_apply, args=[next_link]
            )


def _has_settings_of(config: Config, link: Link) -> bool:
    return not differing_settings(config, link.config(), LOCAL_SETTINGS)


def _run_of(link: Link, demo: Language) -> Run | None:
    corpus = demo_corpus(demo).name
    runs = (run for run in visible_runs()[0] if run.has_embeddings and run.manifest.corpus == corpus)
    return next((run for run in runs if _has_settings_of(run.manifest.config, link)), None)


def _apply(link: Link) -> None:
    st.session_state["link"] = link, st.session_state.get("link", (link, 0))[1] + 1
    st.session_state["experiment"] = link.exercise or None
    if link.demo:
        st.session_state["corpus"] = _corpus_option(link.demo)


def _corpus_option(demo: Language) -> str:
    return f"{LANGUAGE_NAMES[demo]} demo"
