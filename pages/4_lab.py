"""Lab: build two methods from parts, and train them side by side."""

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import begin_page
from segcl_ui.lab import notes
from segcl_ui.lab.controls import SIDES, method_controls
from segcl_ui.lab.pictures import show_picture, show_toolbar

begin_page(_("Lab"), _("Build two contrastive methods from views, an objective and a depth, and watch them train."))

with Address("lab") as address:
    choice, picture, methods = show_toolbar(address), st.container(gap="xsmall"), []
    for side, column in zip(SIDES, st.columns(2), strict=True):
        with column:
            methods.append(method_controls(side, address, choice.has_events))
    notes.show_what_is_off(choice.has_events)
    with picture:
        data = show_picture(methods, choice, address)

notes.show_exercises()
notes.show_losses(methods)
notes.show_measures(data)
notes.show_differences()
