"""Train: set the losses' margins and weights, and watch the model learn."""

from functools import partial

import streamlit as st

from segcl_core.corpus.advice import preset_advice
from segcl_core.jobs.job import latest, start_training
from segcl_core.runs.run import built_in_run
from segcl_core.support.devices import choose_device, describe_device, why_the_cpu
from segcl_core.translation import _, translated
from segcl_ui.common import controls
from segcl_ui.common.address import Address
from segcl_ui.common.language import link_to
from segcl_ui.common.links import Link
from segcl_ui.common.messages import literal, showing_errors
from segcl_ui.common.navigation import begin_page
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.training.corpus_input import choose_corpus_of, corpus_input, own_corpora
from segcl_ui.training.exercise_view import exercise_choice, show_exercise, starting_link
from segcl_ui.training.job_view import show_ended, show_running
from segcl_ui.training.run_view import show_run
from segcl_ui.training.settings_input import SettingsInput

begin_page(
    _("Train"), _("Training pulls each node towards its positives and pushes it from negatives. It uses no labels.")
)

link_warnings = st.container()
left, right = st.columns([2, 3], gap="large")
job = latest("train", visitor_folder())
is_running = job is not None and job.status().state == "running"

with left, Address("train") as address:
    if asked := address.opened.pop("corpus", ""):
        st.session_state["corpus"] = asked
    with link_warnings:
        start, link_number = starting_link(address.opened)
    if job and "corpus" not in st.session_state:
        choose_corpus_of(job)
    exercise = exercise_choice()
    corpus, demo_language = corpus_input(stored := own_corpora())
    sliders = st.container()
    buttons = st.container(horizontal=True, vertical_alignment="center")
    advice = st.container(gap="xsmall")
    other_settings = st.expander(_("Other settings"))
    with other_settings:
        preset = controls.choice("preset", f"preset-{link_number}", value=start.preset)
    if corpus and not demo_language:
        suited, why = preset_advice(corpus)
        advice.caption(why)
        if preset != suited:
            use = partial(st.session_state.update, {f"preset-{link_number}": suited})
            advice.button(_("Use {preset}").format(preset=suited), help=_("Resets the other settings."), on_click=use)
    form = SettingsInput(start, link_number, preset, demo_language)
    with sliders:
        form.margins()
        form.losses()
    with other_settings:
        form.others()
    link = Link(demo_language, preset, form.settings, exercise)
    address.query = link.query() | ({"corpus": chosen} if (chosen := st.session_state["corpus"]) in stored else {})

config = link.config()
# `show_if_outdated` compares a run with these.
st.session_state["wanted"] = (corpus.name, config, hash(corpus.documents)) if corpus else ("", config, 0)

can_start = False
with sliders, showing_errors():
    config.check_trainable()
    can_start = corpus is not None and not is_running

with buttons:
    is_pressed = st.button(
        _("Start"), type="primary", disabled=not can_start, help=_("Trains a run with these settings.")
    )
    if is_pressed and corpus and can_start:
        start_training(corpus, config, visitor_folder())
        st.rerun()
    if st.button(_("Stop"), disabled=not is_running, help=_("The model keeps what it has learned so far.")) and job:
        job.stop()
    with st.popover(_("Link"), icon=":material/link:", help=_("An address that opens this page with these settings.")):
        st.code(link_to(st.context.url or "", link.query()), language=None, wrap_lines=True)
        st.caption(_("The link holds the settings and the seed, but no texts. Send an uploaded corpus separately."))
    device = _("Device: **{device}**").format(device=describe_device(choose_device(config.device)))
    st.caption(device, help=literal(translated(why_the_cpu(config.device))) or None)

with right:
    if exercise:
        show_exercise(exercise, link)
    if job is None:
        show_run(built_in_run(demo_language or "en"))
    elif is_running:
        show_running(job)
    else:
        show_ended(job)
