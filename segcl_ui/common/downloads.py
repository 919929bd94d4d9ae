"""Buttons that download exports."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from segcl_core.export import Export, Source
from segcl_core.export.sheets import SHEETS
from segcl_core.translation import _, current_language, speaking

if TYPE_CHECKING:
    from pandas import DataFrame


def show_downloads(source: Source, exports: Mapping[str, Export[Source]], prefix: str = "") -> None:
    """A file is made only when its button is pressed, in a thread that does not know the visitor."""
    for name, export in exports.items():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.download_button(
                name,
                speaking(current_language())(partial(export.make, source)),
                prefix + name,
                on_click="ignore",
                icon=":material/download:",
                width=190,
            )
            st.caption(_(export.about))


def show_sheet_downloads(stem: str, table: Callable[[], "DataFrame"]) -> None:
    """A button for each format of a table, which is made only when a button is pressed."""
    with st.container(horizontal=True):
        for ending, write in SHEETS.items():
            make = partial(lambda write: write(table()), write)
            st.download_button(stem + ending, make, stem + ending, on_click="ignore", icon=":material/download:")
