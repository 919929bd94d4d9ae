"""Show a benchmark's results, and the jobs that compute them."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segcl_core.corpus import Corpus
from segcl_core.evaluation.results import EXPERIMENTS, MEASURES, RESULTS_FILE, Report, read_report
from segcl_core.evaluation.tables import Cell, table_of
from segcl_core.export.table_files import FORMATS, Format
from segcl_core.jobs import benchmarks
from segcl_core.jobs.job import Job
from segcl_core.translation import N_, _, translated
from segcl_ui.charts import NO_TOOLBAR, benchmark
from segcl_ui.common.address import Address
from segcl_ui.common.messages import literal, showing_errors
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.training.job_view import in_view, show_progress, show_unfinished

_LONG = 45  # characters; only such a cell may wrap
_MEANINGS = N_(
    "Accuracy, macro precision and macro F1: a classifier fitted on all training labels. "
    "Five-shot: the nearest class mean of five labelled texts. NMI: how well k-means finds the classes. "
    "Reversal: how often a sentence is nearer to its rewording than to the same words with the parties exchanged. "
    "The methods that learn from the labels have only the first three."
)


def show_report(reports: Sequence[Report], key: str, choices: DeltaGenerator, address: Address | None = None) -> None:
    """The reports are of one corpus, and each has other experiments. The `address` keeps the choices."""

    def bound(name: str, options: Sequence[str], default: str) -> str:
        if address:
            return address.bind(name, options, default, f"{key}-{name}")
        if st.session_state.get(f"{key}-{name}") not in options:
            st.session_state[f"{key}-{name}"] = default
        return f"{key}-{name}"

    done = {name: report for name in EXPERIMENTS for report in reports if report.of(name)}
    experiment = choices.selectbox(
        _("Experiment"),
        list(done),
        format_func=lambda name: _(EXPERIMENTS[name]),
        help=_("The tables and figures are numbered as in the paper."),
        key=bound("experiment", list(done), next(iter(done))),
        persist_state="session",
        width=240,
    )
    report, figure = done[experiment], None
    results = report.of(experiment)
    if measures := [name for name in MEASURES if any(result.mean(name) is not None for result in results)]:
        measure = choices.segmented_control(
            _("Measure"),
            measures,
            required=True,
            format_func=lambda name: translated(MEASURES[name]),
            help=_(_MEANINGS),
            key=bound("measure", measures, "accuracy" if experiment == "methods" else "five_shot"),
            persist_state="session",
        )
        is_sweep = results[0].value is not None
        figure = (benchmark.sweep_lines if is_sweep else benchmark.score_dots)(results, measure or measures[0])
    elif experiment == "time" and report.relative_times():
        figure = benchmark.time_bars(report)
    if figure:
        st.plotly_chart(figure, config=NO_TOOLBAR, key=f"{key}-figure")
    _show_table(report, experiment, key)


def _show_table(report: Report, experiment: str, key: str) -> None:
    table = table_of(report, experiment)
    heads = "".join(f"<th>{escape(head)}</th>" for head in table.heads)
    rows = ("".join(map(_cell, row)) for row in table.rows)
    body = "".join(f"<tr>{row}</tr>" for row in (heads, *rows))
    st.html(f'<div style="overflow-x: auto; white-space: nowrap"><table class="plain">{body}</table></div>')
    st.caption(literal("\n".join([*table.notes, report.summary])))
    with st.container(horizontal=True):
        for kind in FORMATS.values():
            st.download_button(
                kind.title,
                partial(_file, report, kind),
                f"benchmark.{kind.ending}",
                icon=":material/download:",
                help=_("This experiment, and the others that were run with it. The file is in English."),
                key=f"{key}-{kind.ending}",
                on_click="ignore",
            )


def _cell(cell: Cell) -> str:
    text = f"<b>{escape(cell.text)}</b>" if cell.is_best else escape(cell.text)
    return (
        f'<td style="white-space: normal; min-width: 16rem">{text}</td>'
        if len(cell.text) > _LONG
        else f"<td>{text}</td>"
    )


def _file(report: Report, kind: Format) -> bytes:
    return f"{kind.write(report)}\n".encode(errors="replace")


def show_jobs(corpus: Corpus | None, address: Address) -> None:
    """The chosen corpus's latest benchmark, and then its earlier ones. Those of other corpora are folded away."""
    jobs, running = benchmarks.jobs(visitor_folder()), benchmarks.running(visitor_folder())
    own = benchmarks.of_corpus(jobs, corpus) if corpus else []
    if running:
        st.caption(literal(_("Running on {corpus}").format(corpus=running.request["corpus"])))
        _show_running(running, _results_size(running))
    elif not own:
        st.info(_("Choose a labelled corpus and press Start. The results appear here one by one."))
    if own:
        _show_job(own[0], "own", address)
    if earlier := [job for job in own[1:] if _results_size(job)]:
        st.divider()
        _show_one_of(earlier, _("Earlier benchmark of this corpus"), "earlier")
    if others := [job for job in jobs if job not in own and (job != running or _results_size(job))]:
        folded = st.expander(_("Benchmarks of other corpora"), key="other-benchmarks", on_change="rerun")
        if folded.open:
            with folded:
                _show_one_of(others, _("Benchmark of another corpus"), "other")


def _show_one_of(jobs: Sequence[Job], label: str, key: str) -> None:
    by_name = {job.folder.name: job for job in jobs}

    def title(name: str) -> str:
        started = datetime.fromtimestamp((by_name[name].folder / "request.json").stat().st_mtime)
        return f"{by_name[name].request['corpus']}, {started:%Y-%m-%d %H:%M:%S}"

    chosen = st.selectbox(label, list(by_name), format_func=title, key=f"{key}-job-{jobs[0].folder.name}", width=400)
    _show_job(by_name[chosen], key)


def _show_job(job: Job, key: str, address: Address | None = None) -> None:
    state = job.status().state
    if state == "stopped":
        st.info(_("The benchmark was stopped. Press Start to continue: finished scores are not computed again."))
    elif state not in ("running", "done"):
        show_unfinished(job)
    if _results_size(job):
        with showing_errors():
            choices = st.container(horizontal=True, key=f"toolbar-{key}")
            show_report([read_report(job.folder / RESULTS_FILE)], key, choices, address)


@st.fragment(run_every=1)
def _show_running(job: Job, shown_size: int) -> None:
    if _results_size(job) != shown_size:
        st.rerun()
    with in_view():
        show_progress(job)


def _results_size(job: Job) -> int:
    file = job.folder / RESULTS_FILE
    return file.stat().st_size if file.exists() else 0
