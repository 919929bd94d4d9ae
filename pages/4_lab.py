"""Lab: build two methods from parts, and train them side by side."""

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import begin_page
from segcl_ui.lab import notes
from segcl_ui.lab.controls import SIDES, method_controls
from segcl_ui.lab.pictures import show_picture

begin_page(_("Lab"), _("Build two contrastive methods from views, an objective and a depth, and watch them train."))

with Address("lab") as address:
    methods = []
    for side, column in zip(SIDES, st.columns(2), strict=True):
        with column:
            methods.append(method_controls(side, address))
    language = show_picture(methods, address)

notes.show_exercises()
notes.show_losses(methods)
notes.show_measures(language)
notes.show_differences()
