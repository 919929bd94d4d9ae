"""Playground: tiny graphs in the plane, moved by the three losses."""

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import begin_page
from segcl_ui.lesson.playground import controls, show_descent

begin_page(
    _("Playground"),
    _("The triplet loss keeps a negative at least η further away than the positive; the upper bound, at most η + θ."),
)

left, right = st.columns([1, 4], gap="medium")
with Address("playground") as address, left, st.container(gap="xsmall"):
    chosen = controls.settings_choice(address)
    view = controls.view_choice(address, chosen["texts"])

with right:
    show_descent(*controls.descent_of(chosen), view)

st.subheader(_("Things to try"), anchor=False)
controls.show_questions()
st.caption(
    _(
        "There is no encoder here: each node is a free point, and gradient descent on the training loss moves it. "
        "d⁺ is the squared distance from the anchor to its positive, so a ring’s radius is the square root of its "
        "label. The event positive is the mean of the text’s skeleton, and the structure positive is a weighted mean "
        "of the node’s neighbours. The address of this page holds the settings and the view."
    )
)
