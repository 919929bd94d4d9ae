"""Shows the progress and the outcome of a background job."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segcl_core.jobs.job import Job
from segcl_core.translation import N_, _, translated
from segcl_ui.common.messages import literal, progress_text, show_error
from segcl_ui.training.run_view import show_curves, show_run

_ENDINGS = {
    "failed": N_("Training failed"),
    "interrupted": N_("Training was interrupted"),
    "stopped": N_("Training was stopped"),
}


def show_progress(job: Job, prefix: str = "") -> None:
    """Call this in a fragment that repeats. When the job ends, the whole page runs again."""
    status = job.status()
    if status.state != "running":
        st.rerun()
    share = status.done / status.total if status.total else 0
    st.progress(share, literal(prefix) + progress_text(status.stage, status.done, status.total))


def in_view() -> DeltaGenerator:
    """A container that the page scrolls to when it appears. Start may lie a screen below the progress."""
    script = 'document.querySelector(".st-key-progress")?.scrollIntoView({ block: "nearest" })'
    place = st.container(key="progress")
    place.container(key="scroll").html(f"<div><script>{script}</script></div>", unsafe_allow_javascript=True)
    return place


@st.fragment(run_every=0.7)
def show_running(job: Job) -> None:
    heading = _("Stopping…") if job.stop_requested else _("In the queue…") if job.status().ahead else _("Training…")
    with in_view():
        st.subheader(heading, anchor=False)
        st.caption(literal(_("Running on {corpus}").format(corpus=job.request["corpus"])))
        show_progress(job)
    show_curves(job.history(), job.config, is_live=True)


def show_ended(job: Job) -> None:
    state = job.status().state
    if state in ("failed", "interrupted") or job.can_resume:
        st.subheader(_(_ENDINGS[state]), anchor=False)
        show_unfinished(job)
        if history := job.history():
            show_curves(history, job.config)
    elif state == "stopped":
        st.info(_("The job was stopped before training began, so nothing was saved. Press Start to try again."))
    elif job.run.has_embeddings:
        show_run(job.run)
    else:
        st.info(_("The last run’s folder has been moved or deleted. Press Start to train another."))


def show_unfinished(job: Job) -> None:
    """Say why a job has no result, and offer to resume or discard it."""
    status, key = job.status(), job.folder.name
    if status.state == "failed":
        show_error(status.error)
    elif status.error:
        st.warning(literal(translated(status.error)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.can_resume and st.button(
            _("Try again") if status.state == "failed" else _("Resume"),
            type="primary",
            key=f"resume-{key}",
            help=_("Training continues from its last finished epoch, and no text is parsed again."),
        ):
            job.resume()
            st.rerun()
        if st.button(_("Discard"), key=f"discard-{key}", help=_("Deletes the job, with its copy of the corpus.")):
            job.delete()
            st.rerun()
        if log := job.log():
            st.popover(_("Log"), key=f"log-{key}", help=_("What the job printed.")).code(log, language=None)
