"""Runs: rename, delete, export and import them."""

import streamlit as st

from segcl_core.export.of_run import exports_of
from segcl_core.support.folders import is_classroom
from segcl_core.translation import _
from segcl_ui.common.downloads import show_downloads
from segcl_ui.common.messages import literal, show_notes
from segcl_ui.common.navigation import begin_page
from segcl_ui.common.run_choice import run_title
from segcl_ui.common.visitor import visible_runs, visitor_folder
from segcl_ui.training import run_list
from segcl_ui.training.run_view import run_line

begin_page(_("Runs"), _("Each training is saved as a run. Here you can rename, export, delete and import runs."))

left, right = st.columns([2, 3], gap="large")
with left:
    run_list.show_open_jobs()
    run = run_list.run_list(visible_runs()[0])
    run_list.show_damaged()
    run_list.import_input()
    if is_classroom():
        st.caption(_("Only this browser sees your runs. If its cookie is deleted, you lose them, so export them."))
    else:
        st.caption(literal(_("Your runs are kept in {folder}").format(folder=visitor_folder())))

with right:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(literal(run_title(run)), anchor=False)
        run_list.show_actions(run)
    st.caption(f"{run_line(run)} · {literal(f'{run.manifest.parser} · {run.manifest.device}')}")
    with st.container(gap="xsmall"):
        show_downloads(run, exports_of(run, visitor_folder()), f"{run.folder.name}-")
    if run.has_embeddings:
        with st.expander(_("Repeat this run")):
            st.caption(_("Unpack `run.zip`. Then run one of these scripts in the folder where you unpacked it."))
            for name, language in (("repeat.sh", "bash"), ("repeat.py", "python")):
                st.code(exports_of(run)[name].make(run).decode(), language, wrap_lines=True)
    show_notes([*run.manifest.notes, *run.change_notes()])
