"""Choose a benchmark, see how long it would take, and start it."""

from dataclasses import asdict

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segcl_core.config import PRESETS, Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.registry import METHODS, QUICK, BertOptions, usual_methods
from segcl_core.evaluation.results import EXPERIMENTS
from segcl_core.evaluation.task import task_of
from segcl_core.jobs import benchmarks
from segcl_core.support.folders import is_classroom
from segcl_core.support.wording import duration
from segcl_core.translation import _, pgettext, translated
from segcl_ui.common.address import Address
from segcl_ui.common.links import Link
from segcl_ui.common.messages import literal, show_error, showing_errors
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.training.corpus_input import corpus_input, own_corpora
from segcl_ui.training.job_view import show_progress

_COLUMNS = 3


def benchmark_form(address: Address, side: DeltaGenerator, main: DeltaGenerator) -> Corpus | None:
    """The methods go in `main`, and the other controls in `side`. Returns the chosen corpus."""
    with st.spinner(_("Loading PyTorch…")):
        from segcl_core.support.devices import available_devices

    with side:
        corpus, demo_language = corpus_input(own_corpora(), address)
        experiments, preset, seeds = _experiments(address)
        config = Link(demo_language, preset).config()
        usual = usual_methods(available_devices() == ["cpu"])
        methods_key = address.bind_list("methods", METHODS, usual)
        methods = st.session_state[methods_key]
        bert = _bert_options(address) if "bert" in methods else BertOptions()

        plan = {
            "experiments": experiments,
            "seeds": seeds,
            "contextual": False,
            "methods": methods,
            "bert": asdict(bert),
        }
        scored = None
        with showing_errors():
            if corpus and experiments and (methods or "methods" not in experiments):
                task_of(corpus)  # raises if it has no labels to score against
                scored = corpus
        seconds = _buttons(scored, config, plan)
    if {"methods", "time"}.intersection(experiments):
        with main:
            _method_boxes(methods_key, usual, {name: duration(own) for name, own in seconds.items()})
    return corpus


def _experiments(address: Address) -> tuple[list[str], str, int]:
    experiments = st.multiselect(
        _("Experiments"),
        list(EXPERIMENTS),
        format_func=lambda name: _(EXPERIMENTS[name]),
        help=_("Each experiment trains several models for every seed. The corpus needs labels."),
        placeholder=_("Choose an experiment"),
        key=address.bind_list("experiments", EXPERIMENTS, ["methods"]),
        persist_state="session",
    )
    first, second = st.columns(2)
    preset = first.selectbox(
        _("Preset"),
        list(PRESETS),
        help=_("Ablations and sweeps start from this preset."),
        key=address.bind("preset", list(PRESETS), "default"),
        persist_state="session",
    )
    seeds = second.number_input(
        _("Seeds"),
        1,
        10,
        help=_("Each model is trained once per seed."),
        key=address.bind("seeds", range(1, 11), 3),
        persist_state="session",
    )
    return experiments, preset, seeds


def _bert_options(address: Address) -> BertOptions:
    """In a classroom, a visitor cannot make the server download a model of their choice."""
    usual, (first, second) = BertOptions(), st.columns(2)
    epochs = first.number_input(
        _("BERT’s epochs"),
        1,
        10,
        help=_("Passes over the training texts. Its paper uses 2 to 4."),
        key=address.bind("bert-epochs", range(1, 11), usual.epochs),
        persist_state="session",
    )
    pieces = second.selectbox(
        _("Word pieces"),
        lengths := (64, 128, 256, 512),
        help=_("How much of each text BERT reads."),
        key=address.bind("bert-pieces", lengths, usual.pieces),
        persist_state="session",
    )
    if is_classroom():
        return BertOptions(epochs=epochs, pieces=pieces)
    model = st.text_input(
        _("BERT’s model"),
        help=_("A hub name or a folder. 'auto' is the base model of the corpus’s language, a download of 0.4 GB."),
        key=address.bind_text("bert", usual.model),
        persist_state="session",
    )
    return BertOptions(model.strip() or usual.model, epochs, pieces)


def _buttons(corpus: Corpus | None, config: Config, plan: dict[str, object]) -> dict[str, float]:
    """Returns the estimated times, once they are known."""
    running, row = benchmarks.running(visitor_folder()), st.container(horizontal=True)
    is_ready = corpus is not None and running is None
    if row.button(_("Start"), type="primary", disabled=not is_ready, help=_("Runs in the background.")) and corpus:
        benchmarks.start(corpus, config, plan, visitor_folder())
        st.session_state["benchmark-boxes"] = False
        st.rerun()
    if row.button(_("Stop"), disabled=running is None, help=_("The results so far are kept.")) and running:
        running.stop()
    is_asked = row.button(_("Estimate"), disabled=not is_ready, help=_("Times each method on a sample of the texts."))
    if not corpus or not (job := benchmarks.estimate_job(corpus, config, plan, visitor_folder(), is_asked)):
        return {}
    if (status := job.status()).state == "running":
        st.fragment(show_progress, run_every=1)(job)
    elif status.error:
        show_error(status.error)
    seconds = benchmarks.estimated_seconds(job) if status.state == "done" else {}
    if seconds:
        text = _("About {time} on this machine, with parsing. What is cached takes no time.")
        st.caption(literal(text.format(time=duration(sum(seconds.values())))))
    return seconds


def _method_boxes(key: str, usual: list[str], times: dict[str, str]) -> None:
    """A box for each method, with its time if that is known. The session's `key` lists those that are ticked."""

    def keep() -> None:
        st.session_state[key] = [method for method in METHODS if st.session_state[f"method-{method}"]]

    st.session_state.setdefault("benchmark-boxes", not benchmarks.jobs(visitor_folder()))
    with st.expander(_("Methods"), key="benchmark-boxes", on_change="rerun"):
        with st.container(horizontal=True):
            for title, methods in ((_("Quick"), [*QUICK]), (_("Usual"), usual), (pgettext("methods", "None"), [])):
                st.button(title, on_click=st.session_state.update, args=[{key: methods}])
        columns, per_column = st.columns(_COLUMNS), -(-len(METHODS) // _COLUMNS)
        for number, (method, entry) in enumerate(METHODS.items()):
            st.session_state[f"method-{method}"] = method in st.session_state[key]
            time = f" :gray[· {times[entry.name]}]" if entry.name in times else ""
            columns[number // per_column].checkbox(
                translated(entry.name) + time, key=f"method-{method}", on_change=keep
            )
        st.caption(_("On a CPU, Usual leaves out the slow methods. Estimate shows the time that each needs."))
