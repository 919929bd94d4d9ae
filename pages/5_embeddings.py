"""Embeddings: a run's texts on a map, before and after training."""

import streamlit as st

from segcl_core.projection import MIN_DISTANCE, NEIGHBOURS, coordinates
from segcl_ui.controls import run_choice
from segcl_ui.figures import embedding_map
from segcl_ui.maps import available_method
from segcl_ui.messages import literal, show_notes
from segcl_ui.navigation import begin_page
from segcl_ui.run_view import settings_line
from segcl_ui.visitor import visible_runs

begin_page("Embeddings", "Each point is a text. The colours are its label, which training never sees.")

runs, problems = visible_runs()
for problem in problems:
    st.warning(literal(problem))

run_column, view_column = st.columns(2, vertical_alignment="bottom")
with run_column:
    run = run_choice("Run", [run for run in runs if run.has_embeddings], "map-run", "Your runs, newest first.")
dimensions = view_column.segmented_control(
    "View",
    [2, 3],
    default=2,
    required=True,
    format_func="{}-D".format,
    help="Drag a 3-D plot to turn it.",
    key="view",
    persist_state="session",
)

method = available_method(run)
for column, trained in zip(st.columns(2, border=True), (False, True), strict=True):
    column.markdown(f"**{'After' if trained else 'Before'} training · {method}**")
    figure = embedding_map(coordinates(run, method, trained, dimensions), run.documents)
    column.plotly_chart(figure, key=f"map-{trained}-{dimensions}", config={"displaylogo": False})

st.caption(f"{len(run.documents):,} texts · {settings_line(run.manifest.config)} · {literal(run.manifest.parser)}")
if method == "UMAP":
    st.caption(
        f"UMAP with up to {NEIGHBOURS} neighbours, minimum distance {MIN_DISTANCE} and the run’s seed. Each plot is "
        "fitted by itself, and only nearness has meaning: not the axes, nor the size of the gaps."
    )
show_notes(run.manifest.notes)
