"""Start the visitor's training job, and show how it is going."""

import streamlit as st

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.jobs import Job, Status, latest, start_training
from segcl_ui.messages import progress_text, show_error
from segcl_ui.run_view import show_curves, show_run


def current_job() -> Job | None:
    return latest("train")


def start_job(corpus: Corpus, config: Config) -> Job:
    return start_training(corpus, config)


@st.fragment(run_every=0.7)
def show_running(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    st.subheader("Stopping…" if job.stop_requested else "Training…", anchor=False)
    show_progress(status)
    show_curves(job.history(), Config(**job.request["config"]))


def show_progress(status: Status) -> None:
    share = status.done / status.total if status.total else 0
    st.progress(share, progress_text(status.stage, status.done, status.total))


def show_ended(job: Job) -> None:
    status = job.status()
    if status.state in ("failed", "interrupted"):
        st.subheader("Training failed", anchor=False)
        show_error(status.error)
        if log := job.log():
            st.expander("What the job printed").code(log, language=None)
    elif status.state == "stopped":
        st.info("Stopped before training began, so there was nothing to keep. Press Start to try again.")
    elif job.run.has_embeddings:
        show_run(job.run)
    else:
        st.info("The last run’s folder has been moved or deleted. Press Start to train another.")
