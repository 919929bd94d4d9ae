"""The map's clusters: their number, their names, and the sheet of texts."""

from collections.abc import Sequence

import streamlit as st

from segcl_core.export.text_sheet import text_sheet
from segcl_core.maps.embedded_texts import MOST_CLUSTERS, EmbeddedTexts
from segcl_core.maps.neighbours import Vectors
from segcl_core.translation import N_, _
from segcl_ui.charts.scatter import Group
from segcl_ui.common.downloads import show_sheet_downloads
from segcl_ui.common.messages import showing_errors
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.map.focus import Focus, Selection, set_focus
from segcl_ui.map.panel import swatch_of


def cluster_count_input(embedded: EmbeddedTexts) -> int:
    st.session_state.setdefault(_count_key(embedded), embedded.first_cluster_count(visitor_folder()))
    return st.slider(
        _("Clusters"),
        2,
        MOST_CLUSTERS,
        help=_("The k of k-means on the trained embeddings. By default, the number of labels or the best silhouette."),
        key=_count_key(embedded),
        persist_state="session",
    )


def show_clusters(embedded: EmbeddedTexts, count: int, groups: Sequence[Group]) -> None:
    def rename(number: int, key: str) -> None:
        with showing_errors():
            embedded.name_cluster(count, number, st.session_state[key], visitor_folder())

    st.caption(_("A cluster is named after its typical words. Type a new name, or click the number to see its texts."))
    for number, group in enumerate(groups):
        st.session_state[key := f"cluster-{embedded.run.folder}-{count}-{number}"] = group.name
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.html(swatch_of(group), width=14)
            st.text_input(
                _("Name of cluster {number}").format(number=number + 1),
                max_chars=60,
                label_visibility="collapsed",
                help=_("The name is saved with the run. An empty name brings back the typical words."),
                key=key,
                on_change=rename,
                args=[number, key],
            )
            st.button(
                f"{len(group.rows):,}",
                help=_("Shows this cluster’s texts, words and patterns."),
                width=68,
                key=f"open-cluster-{number}",
                on_click=set_focus,
                args=[embedded.run, Selection(N_("Cluster {name}").format(name=group.name), group.rows)],
            )


def show_sheet(embedded: EmbeddedTexts, positions: Vectors, focus: Focus) -> None:
    """Offer the selected texts as a sheet, or all texts if no group is selected."""
    rows = focus.rows if isinstance(focus, Selection) and len(focus.rows) else None
    home, chosen = visitor_folder(), st.session_state.get(_count_key(embedded))
    about = _("All {count:,} texts") if rows is None else _("The {count:,} selected texts")
    st.markdown(about.format(count=len(positions if rows is None else rows)))
    st.caption(_("Each text with all its columns, its cluster, its position and its neighbours."))
    show_sheet_downloads(
        "texts",
        lambda: text_sheet(
            embedded, embedded.named_clusters(chosen or embedded.first_cluster_count(home), home), positions, rows
        ),
    )


def _count_key(embedded: EmbeddedTexts) -> str:
    return f"clusters-{embedded.run.folder}"
