"""The Train page's corpus picker, and its view of a job."""

import streamlit as st

from segcl_core.config import Config
from segcl_core.corpus import Corpus, decode, parse_corpus
from segcl_core.errors import SEGCLError
from segcl_core.jobs import Job, Status
from segcl_core.parsing.document import Language
from segcl_core.runs import Run
from segcl_core.samples import demo_corpus
from segcl_ui.controls import run_title
from segcl_ui.figures import loss_curves
from segcl_ui.messages import literal, progress_text, show_error, show_notes
from segcl_ui.navigation import EMBEDDINGS

_DEMOS: dict[str, Language] = {"English demo": "en", "Chinese demo": "zh"}
_UPLOAD = "Your own file"


def corpus_input() -> tuple[Corpus | None, Language | None]:
    """The chosen corpus, and its language if it is a demo."""
    chosen = st.selectbox(
        "Corpus",
        [*_DEMOS, _UPLOAD],
        help="The demo corpora are fictional and model-written.",
        key="corpus",
        persist_state="session",
    )
    language = _DEMOS.get(chosen)
    corpus = demo_corpus(language) if language else _uploaded_corpus()
    if corpus:
        labels = {document.label for document in corpus.documents} - {""}
        st.caption(literal(f"{corpus.name}: {len(corpus.documents):,} texts, {len(labels) or 'no'} labels"))
    return corpus, language


def _uploaded_corpus() -> Corpus | None:
    """Streamlit forgets an upload on a page switch, so the session keeps what was read from it."""
    file = st.file_uploader(
        "JSON Lines or CSV, with a `text` column",
        type=["jsonl", "ndjson", "csv", "gz"],
        help="Optional columns: `label` colours the map; with `split`, only rows marked `train` are fitted on.",
    )
    if file and st.session_state.get("upload-id") != file.file_id:
        st.session_state["upload"] = st.session_state["upload-id"] = None
        try:
            st.session_state["upload"] = parse_corpus(decode(file.getvalue(), file.name), file.name)
            st.session_state["upload-id"] = file.file_id
        except SEGCLError as error:
            show_error(str(error))
    return st.session_state.get("upload")


@st.fragment(run_every=0.7)
def show_running(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    st.subheader("Stopping…" if job.stop_requested else "Training…", anchor=False)
    show_progress(status)
    _show_curves(job.history(), Config(**job.request["config"]))


def show_progress(status: Status) -> None:
    share = status.done / status.total if status.total else 0
    st.progress(share, progress_text(status.stage, status.done, status.total))


def show_ended(job: Job) -> None:
    status = job.status()
    if status.state == "failed":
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


def show_run(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(run_title(run) if run.is_built_in else "Training finished", anchor=False)
        if st.button("See its embeddings"):
            st.session_state["map-run"] = str(run.folder)
            st.switch_page(EMBEDDINGS)
    if run.is_built_in:
        st.caption("These curves come with the app. Press Start to train a run of your own.")
    else:
        st.caption(literal(f"Saved as {run.folder.name} · {run.manifest.parser} · {run.manifest.device}"))
    show_notes(run.manifest.notes)
    _show_curves(run.history, run.manifest.config)


def settings_line(config: Config) -> str:
    weights = f"Wₑ {config.w_event:g} · Wₛ {config.w_structure:g}"
    return (
        f"Preset {config.preset} · η {config.eta:g} · θ {config.theta:g} · {weights} · "
        f"{config.epochs} epochs · seed {config.seed}"
    )


def _show_curves(history: list[dict[str, float]], config: Config) -> None:
    st.plotly_chart(loss_curves(history, config.epochs), key="losses", config={"displayModeBar": False})
    st.caption(settings_line(config))
