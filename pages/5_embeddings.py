"""Embeddings: a run's texts on a map, before and after training."""

from functools import partial

import streamlit as st

from segcl_core.translation import N_, _, ngettext, pgettext
from segcl_ui.common.address import Address
from segcl_ui.common.controls import switch
from segcl_ui.common.messages import literal, show_notes
from segcl_ui.common.navigation import begin_page
from segcl_ui.common.run_choice import prefer_new_run, run_choice
from segcl_ui.common.visitor import runs_with_embeddings
from segcl_ui.map import panel
from segcl_ui.map.clusters import cluster_count_input, show_clusters, show_sheet
from segcl_ui.map.focus import (
    cluster_groups,
    current_focus,
    embedded_texts,
    highlight,
    map_picture,
    mistake_groups,
    pick,
    read_ahead,
    unclustered_groups,
)
from segcl_ui.map.labelling import MY_LABELS, labelled_map, predicted_groups, show_labelling, show_selected
from segcl_ui.map.map_view import send_cards, show_map
from segcl_ui.map.projection import available_projection, projection_input
from segcl_ui.map.toolbar import new_article_input, place_article_on_map, search_input
from segcl_ui.training.run_view import run_line, show_if_outdated

MAPS = {N_("Both"): (False, True), N_("Before"): (False,), N_("After"): (True,)}
PANEL_HEIGHT = 460  # pixels; the whole page then fits a screen that is 720 pixels high

begin_page(_("Embeddings"), _("Each point is a text, and texts with similar embeddings lie close together."))

runs = runs_with_embeddings()
prefer_new_run(runs, "map-run")
with st.container(horizontal=True, vertical_alignment="bottom", key="toolbar"):
    with Address("embeddings") as address:
        label = pgettext("a stored training", "Run")
        run = run_choice(label, runs, "map-run", _("Your runs, newest first."), (address, "run"))
    embedded = embedded_texts(run)
    shown = switch(
        pgettext("before or after", "Training"),
        list(MAPS),
        "map-shown",
        _("The map before training, after it, or both."),
    )
    colouring = switch(
        _("Colour by"),
        [
            *([N_("Label"), N_("Cluster"), N_("Mistake")] if embedded.classes else [N_("Cluster"), N_("Label")]),
            MY_LABELS,
        ],
        f"colouring-{bool(embedded.classes)}",
        _(
            "Label: the corpus’s labels. Cluster: k-means. Mistake: texts whose nearest neighbours have another label. "
            "My labels: label a few texts, and all the others get a label too."
        ),
    )
    search_input(embedded)
    article = new_article_input()
    with st.popover(pgettext("map settings", "View"), help=_("2-D or 3-D, and the projection’s settings.")):
        view = switch(_("Dimensions"), [N_("2-D"), N_("3-D")], "view", _("Drag a 3-D map to turn it."))
        dimensions = 3 if view == "3-D" else 2
        wanted = projection_input()
    sheet = st.popover(_("Sheet"), help=_("Downloads the texts with their clusters."))

with st.container(gap="xsmall"):
    place_article_on_map(article, embedded)
    show_if_outdated(run)
    projection = available_projection(run, wanted)
focus, cards = current_focus(run), send_cards(run, embedded.documents)

maps, side = st.columns([7, 3])
with side.container(height=PANEL_HEIGHT, gap="xsmall", key="panel"), st.spinner(_("Analysing the texts…")):
    if focus is not None:
        panel.show_focus(embedded, focus, partial(show_selected, embedded, focus, colouring))
    clusters = []
    if colouring == "Cluster":
        count = cluster_count_input(embedded)
        clusters = cluster_groups(embedded, count)
        if focus is None:
            show_clusters(embedded, count, clusters)
        clusters += unclustered_groups(embedded)
    elif colouring == MY_LABELS:
        clusters = predicted_groups(labelled := labelled_map(embedded))
        if focus is None:
            show_labelling(labelled)
    elif focus is None:
        (panel.show_mistakes if colouring == "Mistake" else panel.show_labels)(embedded)

for column, trained in zip(maps.columns(len(MAPS[shown])), MAPS[shown], strict=True):
    with column.container(border=True, height=PANEL_HEIGHT, gap=None):
        st.markdown(projection.heading(_("After training") if trained else _("Before training"), embedded))
        groups = mistake_groups(embedded, trained) if colouring == "Mistake" else clusters
        positions = projection.positions(trained, dimensions)
        show_map(
            map_picture(embedded, positions, trained, groups, named=colouring == "Cluster"),
            highlight(embedded, positions, trained, focus),
            cards,
            f"map-{trained}-{dimensions}",
            repr(projection),
            partial(pick, run),
            PANEL_HEIGHT - 58,
        )

with sheet:
    show_sheet(embedded, projection.positions(True, dimensions), focus)

texts = ngettext("{count:,} text", "{count:,} texts", len(embedded.documents))
if len(embedded.drawn) < len(embedded.documents):
    texts = _("{drawn:,} random texts are drawn. Search, neighbours and clusters use all {count:,} texts")
texts = texts.format(drawn=len(embedded.drawn), count=len(embedded.documents))
st.caption(f"{texts} · {run_line(run)} · {literal(run.manifest.parser)}  \n{projection.describe()}")
show_notes([*run.manifest.notes, *run.change_notes()])
read_ahead(run)
