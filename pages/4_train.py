"""Train: set the losses' margins and weights, and watch the model learn."""

from dataclasses import asdict
from itertools import cycle

import streamlit as st

from segcl_core.config import Config
from segcl_core.learning.devices import available_devices, choose_device, describe_device
from segcl_core.runs import built_in_run
from segcl_core.samples import DEMO_SETTINGS
from segcl_ui import controls
from segcl_ui.corpus_input import corpus_input
from segcl_ui.job_view import current_job, show_ended, show_running, start_job
from segcl_ui.navigation import begin_page
from segcl_ui.run_view import show_run

OTHER_NUMBERS = (
    *("epochs", "seed", "learning_rate", "batch_size", "dimensions", "dropout", "negatives", "rho", "related_texts"),
    *("y", "min_support", "sentence_support", "max_edges", "skeleton_share", "min_count"),
)

begin_page(
    "Train", "Pull each node towards its skeleton and its neighbours, and push it from shuffled ones. No labels."
)

left, right = st.columns([2, 3], gap="large")
job = current_job()
is_running = job is not None and job.status().state == "running"

with left:
    corpus, demo_language = corpus_input()
    margins, weights = st.columns(2, gap="medium"), st.columns(2, gap="medium")
    buttons = st.container(horizontal=True, vertical_alignment="center")
    fold = st.expander("Other settings")
    with fold:
        preset = controls.choice("preset", "preset")
    usual = asdict(Config.from_preset(preset, **(DEMO_SETTINGS if demo_language and preset == "default" else {})))
    keys = {name: f"{name}-{value}" for name, value in usual.items()}  # so that another preset brings its own values

    settings = {}
    for column, name in zip(margins, ("eta", "theta"), strict=True):
        with column:
            settings[name] = controls.slider(name, usual[name], keys[name], max_value=2.0, step=0.05)
    for column, name in zip(weights, ("w_event", "w_structure"), strict=True):
        with column:
            settings[name] = controls.log_slider(name, usual[name], keys[name])
    with fold:
        for column, name in zip(cycle(st.columns(2)), OTHER_NUMBERS):
            with column:
                settings[name] = controls.number(name, usual[name], keys[name])
        settings["device"] = controls.choice("device", "device", ["auto", *available_devices()])
        settings["language"] = demo_language or controls.choice("language", "train-language")
        if settings["language"] != "en":
            settings["parser"] = controls.parser_choice("train-parser")

    if buttons.button("Start", type="primary", disabled=is_running or corpus is None) and corpus and not is_running:
        start_job(corpus, Config.from_preset(preset, **settings))
        st.rerun()
    if buttons.button("Stop", disabled=not is_running, help="What has been learned so far is kept.") and job:
        job.stop()
    buttons.caption(f"Device: **{describe_device(choose_device(settings['device']))}**")

with right:
    if job is None:
        show_run(built_in_run(demo_language or "en"))
    elif is_running:
        show_running(job)
    else:
        show_ended(job)
