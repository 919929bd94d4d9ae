"""Have a run's UMAP fitted in a child process, and say how that is going."""

from dataclasses import replace

import streamlit as st

from segcl_core.jobs import Job, umap_job
from segcl_core.projection import FEWEST_FOR_UMAP, Method, has_umap
from segcl_core.runs import Run
from segcl_ui.job_view import show_progress
from segcl_ui.messages import show_error


def available_method(run: Run) -> Method:
    """UMAP once it is stored with the run, and PCA until then."""
    if has_umap(run):
        return "UMAP"
    if len(run.documents) < FEWEST_FOR_UMAP:
        st.info(f"Showing PCA: UMAP needs at least {FEWEST_FOR_UMAP} texts.")
        return "PCA"
    job = umap_job(run)
    if (status := job.status()).state == "running":
        _wait_for(job)
    elif has_umap(run):
        return "UMAP"
    else:
        show_error(f"Showing PCA, because UMAP could not be fitted. {status.error}")
        if st.button("Try UMAP again"):
            umap_job(run, again=True)
            st.rerun()
    return "PCA"


@st.fragment(run_every=1)
def _wait_for(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    show_progress(replace(status, stage=f"Showing PCA until UMAP is ready. {status.stage}"))
