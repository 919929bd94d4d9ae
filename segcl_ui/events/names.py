"""Merge names that are one entity, and split a spelling off that is not."""

import streamlit as st

from segcl_core.names.across_texts import likely_spellings
from segcl_core.runs.corrections import Corrections
from segcl_core.search.table import EventTable
from segcl_core.translation import _
from segcl_ui.common.messages import literal

_MOST_OFFERED = 5000  # names; any other can be typed


def names_input(table: EventTable, corrections: Corrections, actor: str) -> None:
    about = _("Merge or split the names that were joined across the texts.")
    popover = st.popover(_("Names"), help=about, key="names", on_change="rerun")
    if not popover.open:
        return
    first = table.name_of(actor)
    names = [*dict.fromkeys([*filter(None, [first]), *table.name_counts.index[:_MOST_OFFERED]])]
    with popover.container(width=420):
        about = _("The commonest names come first.")
        typed = st.selectbox(_("Name"), names, help=about, accept_new_options=True, key=f"name-{first}")
        if not (name := table.name_of(typed or "")):
            st.caption(_("No event of this corpus has such a name."))
            return
        spellings = table.spellings(name)
        st.caption(_("Its spellings in the texts:"))
        for spelling in spellings:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"row-name-{spelling}"):
                st.markdown(literal(spelling))
                if len(spellings) > 1:
                    st.button(
                        _("Split off"),
                        type="tertiary",
                        icon=":material/call_split:",
                        help=_("Makes this spelling a name of its own."),
                        key=f"split-{spelling}",
                        on_click=corrections.split,
                        args=[table.names, spelling],
                    )
        likely, phrases = likely_spellings(name, names), table.parties["text"].to_numpy()
        others = st.multiselect(
            _("Also known as"),
            [other for other in dict.fromkeys((*likely, *names)) if other != name],
            placeholder=_("Choose other names"),
            help=_("Other names of the same person, organisation or place."),
            accept_new_options=True,
            key=f"merged-{name}-{len(spellings)}",
        )
        merged = [table.name_of(other) or other for other in others if table.name_of(other) or other in phrases]
        with st.container(horizontal=True):
            st.button(
                _("Merge"),
                type="primary",
                disabled=not merged,
                help=_("Gives them all the name above. This is saved for these texts."),
                on_click=corrections.merge,
                args=[table.names, merged, name],
            )
            about = _("Undoes all of your merges and splits in this corpus.")
            st.button(_("Reset all names"), disabled=not corrections.read(), help=about, on_click=corrections.reset)
