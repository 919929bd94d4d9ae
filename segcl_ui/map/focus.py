"""The focus is what the visitor has selected on a run's map. This module keeps it and draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Thread

import numpy as np
import streamlit as st

from segcl_core.maps.embedded_texts import NO_TYPICAL_WORD, EmbeddedTexts
from segcl_core.maps.neighbours import Rows, Vectors
from segcl_core.maps.new_article import NewArticle
from segcl_core.runs.run import Run
from segcl_core.translation import N_, _
from segcl_ui.charts.scatter import NO_CLASS, Group, Highlight, Picture, class_group, label_groups, text_marks
from segcl_ui.common.visitor import RUN_HASH, visitor_folder

_MOST_NAMED = 20  # clusters on the map, the largest first


@dataclass(frozen=True)
class Selection:
    title: str  # in English, since the selection outlasts a change of the language
    rows: Rows
    is_search: bool = False


Focus = int | Selection | NewArticle | None
"""The row of one text, several texts, a new article, or nothing."""


@st.cache_resource(max_entries=4, show_spinner=False, hash_funcs=RUN_HASH)
def embedded_texts(run: Run) -> EmbeddedTexts:
    return EmbeddedTexts(run)


@st.cache_resource(max_entries=4, show_spinner=False, hash_funcs=RUN_HASH)
def read_ahead(run: Run) -> None:
    """Use the time in which the browser draws the map."""
    Thread(target=embedded_texts(run).read_ahead, daemon=True).start()


def current_focus(run: Run) -> Focus:
    return history[-1] if (history := _history(run)) else None


def set_focus(run: Run, focus: Focus) -> None:
    """The history is kept for `go_back`. A focus of None clears it."""
    _history(run)[:] = [] if focus is None else [*_history(run)[-20:], focus]


def go_back(run: Run) -> None:
    del _history(run)[-1:]


def pick(run: Run, rows: Rows) -> None:
    set_focus(run, Selection(N_("In the lasso"), rows) if len(rows) > 1 else int(rows[0]) if len(rows) else None)


def cluster_groups(embedded: EmbeddedTexts, count: int) -> list[Group]:
    """A cluster is named after its typical words, unless the visitor has given it a name."""
    clusters = embedded.named_clusters(count, visitor_folder())
    names = (_(name) if name == NO_TYPICAL_WORD else name for name in clusters.names)
    return [class_group(i, name, np.flatnonzero(clusters.of_row == i)) for i, name in enumerate(names)]


def unclustered_groups(embedded: EmbeddedTexts) -> list[Group]:
    rows = embedded.space(True).zero_rows
    return [Group(_("no embedding"), rows, NO_CLASS, "circle-open")] if len(rows) else []


def mistake_groups(embedded: EmbeddedTexts, trained: bool) -> list[Group]:
    """Each text keeps its label's colour; a mistake is a solid cross, and the others are faint."""
    is_wrong, groups = embedded.is_mistake(trained), label_groups(embedded.labelled)
    right = [replace(group, rows=group.rows[~is_wrong[group.rows]], is_faint=True) for group in groups]
    wrong = [replace(group, name="", rows=group.rows[is_wrong[group.rows]], symbol="x") for group in groups]
    return [*right, *wrong]


def map_picture(
    embedded: EmbeddedTexts, positions: Vectors, trained: bool, groups: Sequence[Group] = (), named: bool = False
) -> Picture:
    """With `named`, the groups' names are written on the map instead of in a legend."""
    named = named and positions.shape[1] == 2
    return Picture(positions, groups or label_groups(embedded.labelled), not named, _MOST_NAMED * (named and trained))


def highlight(embedded: EmbeddedTexts, positions: Vectors, trained: bool, focus: Focus) -> Highlight | None:
    if isinstance(focus, Selection):
        return Highlight(np.intersect1d(focus.rows, embedded.drawn, assume_unique=True))
    if isinstance(focus, int):
        rows = [row for row, _cosine in embedded.neighbours(focus, trained)]
        return Highlight(np.array([focus, *rows]), text_marks(positions[focus], positions[rows], is_new=False))
    if isinstance(focus, NewArticle):
        rows = [row for row, _cosine in focus.neighbours]
        marks = text_marks(focus.position(positions), positions[rows], is_new=True) if trained else []
        return Highlight(np.array(rows), marks)
    return None


def _history(run: Run) -> list[Focus]:
    return st.session_state.setdefault(f"focus-{run.folder}-{run.manifest.created}", [])
