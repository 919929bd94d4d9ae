"""The parts of the Runs page. A visitor can change only the runs in their own folder."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

import streamlit as st

from segcl_core.errors import SEGCLError
from segcl_core.jobs.job import Job, follow_run, jobs_of
from segcl_core.runs.folder_names import LONGEST_NAME
from segcl_core.runs.managing import delete_run, import_run, rename_run
from segcl_core.runs.run import Run, runs_in
from segcl_core.translation import N_, _, pgettext, translated
from segcl_ui.common.messages import literal, showing_errors
from segcl_ui.common.run_choice import differences, follow_rename, prefer_new_run, run_title
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.training.job_view import show_progress, show_unfinished

_CHOSEN = "kept-run"
_STATES = {"running": N_("running"), "stopped": N_("stopped"), "failed": N_("failed"), "interrupted": N_("interrupted")}


def run_list(runs: Sequence[Run]) -> Run:
    by_folder = {str(run.folder): run for run in runs}
    prefer_new_run(runs, _CHOSEN)
    if wanted := st.session_state.pop("next-kept-run", None):
        st.session_state[_CHOSEN] = wanted
    with st.container(border=True, height=420 if len(runs) > 7 else "content"):
        folder = st.radio(
            pgettext("a stored training", "Run"),
            by_folder,
            format_func=lambda folder: literal(run_title(by_folder[folder])),
            captions=[literal(_about(run)) for run in runs],
            help=_("Your runs come first, newest at the top."),
            key=_CHOSEN,
            persist_state="session",
        )
    return by_folder[folder]


def _about(run: Run) -> str:
    zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    when = datetime.fromisoformat(run.manifest.created).astimezone(zone).strftime(_("%d %b %Y, %H:%M"))
    origin = when if _is_own(run) else _("comes with the app") if run.is_built_in else _("shared with the class")
    return " · ".join([run.manifest.corpus or _("a model without texts"), *differences(run), origin])


def show_actions(run: Run) -> None:
    if not _is_own(run):
        return
    renaming = st.popover(
        _("Rename"), icon=":material/edit:", key=f"rename-{run.folder}", help=_("Also renames its folder.")
    )
    with renaming, st.form(f"name-{run.folder}", border=False):
        name = st.text_input(
            _("New name"), run.folder.name, LONGEST_NAME, help=_("Letters, digits, spaces and - _ . ( )")
        )
        if st.form_submit_button(_("Save"), type="primary"):
            with showing_errors():
                renamed = rename_run(run, name.strip())
                follow_run(run, renamed)
                follow_rename(run, renamed, _CHOSEN)
                _choose(renamed)
    _delete_button(run)


def _delete_button(run: Run) -> None:
    with st.popover(_("Delete"), icon=":material/delete:", key=f"delete-{run.folder}", help=_("Asks you to confirm.")):
        st.markdown(
            _("Delete **{name}**, with its copy of the texts? This cannot be undone.").format(
                name=literal(run.folder.name)
            )
        )
        if st.button(_("Delete permanently"), type="primary", key=f"really-delete-{run.folder}"):
            delete_run(run)
            follow_run(run, None)
            st.rerun()


def show_damaged() -> None:
    for run in runs_in(visitor_folder()):
        try:
            run.manifest  # noqa: B018 (reading it checks it)
        except SEGCLError as error:
            with st.container(border=True):
                st.warning(literal(translated(str(error))))
                _delete_button(run)


def import_input() -> None:
    turn = st.session_state.get("imports", 0)  # a new key empties the uploader
    if file := st.file_uploader(
        _("Import a run"), "zip", help=_("A `run.zip`, as exported here."), key=f"import-{turn}"
    ):
        with showing_errors():
            run = import_run(file.getvalue(), file.name, visitor_folder())
            st.session_state["imports"] = turn + 1
            _choose(run)


def show_open_jobs() -> None:
    """Show the training jobs that are running or can be resumed."""
    for job in jobs_of("train", visitor_folder()):
        state = job.status().state
        if state == "running" or job.can_resume:
            with st.container(border=True):
                st.markdown(f"**{literal(job.run.folder.name)}** · {_(_STATES[state])}")
                if state == "running":
                    _show_running(job)
                else:
                    show_unfinished(job)


@st.fragment(run_every=1)
def _show_running(job: Job) -> None:
    show_progress(job)
    if st.button(
        _("Stop"), key=f"stop-{job.folder}", disabled=job.stop_requested, help=_("Saves the model as it is now.")
    ):
        job.stop()


def _is_own(run: Run) -> bool:
    return run.folder.parent == visitor_folder()


def _choose(run: Run) -> None:
    st.session_state["next-kept-run"] = str(run.folder)
    st.rerun()
