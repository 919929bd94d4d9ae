"""Files to take to class: the whole lesson, a worksheet and its answer key. Each is one page that needs no network."""

from functools import partial

import streamlit as st

from segcl_core.export import Export
from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import N_, _
from segcl_ui.common.downloads import show_downloads
from segcl_ui.lesson.handout.lesson_page import lesson_file
from segcl_ui.lesson.handout.worksheet_page import worksheet_file

HANDOUTS = {
    "lesson.html": Export(N_("Every step on this text, to show without the app or to print."), lesson_file),
    "worksheet.html": Export(
        N_("Hand calculations for the selected node. Select another node for another version."),
        partial(worksheet_file, with_answers=False),
    ),
    "answers.html": Export(N_("The answer key to that worksheet."), partial(worksheet_file, with_answers=True)),
}


def show_handouts(lesson: Lesson) -> None:
    with st.popover(_("Take to class"), icon=":material/print:", key="handouts").container(width=480):
        show_downloads(lesson, HANDOUTS)
