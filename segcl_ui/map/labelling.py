"""Labelling on the map: the user labels a few texts, and the others get the labels that follow from those."""

import html
from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from segcl_core.corpus.labels import SEPARATOR, labelled_rows
from segcl_core.events.event import Event
from segcl_core.export.text_sheet import label_sheet
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.labelled_map import LabelledMap
from segcl_core.maps.labeller import Prediction
from segcl_core.maps.new_article import NewArticle
from segcl_core.runs.labels import read_labels, store_labels
from segcl_core.translation import N_, _, ngettext
from segcl_ui.charts.scatter import NO_CLASS, Group, class_group, headline, shortened
from segcl_ui.common.downloads import show_sheet_downloads
from segcl_ui.common.messages import literal, showing_errors
from segcl_ui.common.visitor import visitor_folder
from segcl_ui.map.focus import Focus, Selection
from segcl_ui.map.panel import list_texts, show_link, swatch_of

MY_LABELS = N_("My labels")
_NEAREST = 3


def labelled_map(embedded: EmbeddedTexts) -> LabelledMap:
    given = read_labels(embedded.run, visitor_folder())
    if not (known := st.session_state.get("labelled-map")) or (known.embedded, known.given) != (embedded, given):
        st.session_state["labelled-map"] = LabelledMap(embedded, given)
    return st.session_state["labelled-map"]


def predicted_groups(labelled: LabelledMap) -> list[Group]:
    """A text has the colour of its first label. A predicted one is faint."""
    groups = [Group(_("no label"), labelled.rows_with(""), NO_CLASS, "circle-open")]
    for group in _groups(labelled):
        is_given = np.isin(group.rows, [*labelled.given])
        groups.insert(1, Group("", group.rows[~is_given], group.colour, group.symbol, is_faint=True))
        groups.append(Group(group.name, group.rows[is_given], group.colour, group.symbol))
    return [group for group in groups if len(group.rows)]


def show_selected(embedded: EmbeddedTexts, focus: Focus, colouring: str) -> None:
    """A cluster can be labelled where it is seen. One text is labelled only among the user's labels."""
    if colouring == MY_LABELS or (colouring == "Cluster" and isinstance(focus, Selection)):
        _label_input(embedded, focus)
    if colouring == MY_LABELS:
        _show_prediction(labelled_map(embedded), focus)


def _label_input(embedded: EmbeddedTexts, focus: Focus) -> None:
    rows = [focus] if isinstance(focus, int) else focus.rows.tolist() if isinstance(focus, Selection) else []
    if not rows:
        return
    if isinstance(focus, int):
        st.text(shortened(" ".join(embedded.documents[focus].text.split()), 220))
    given = read_labels(embedded.run, visitor_folder())
    own = given.get(rows[0], []) if all(given.get(row) == given.get(rows[0]) for row in rows) else []
    st.session_state[key := f"labels-{hash((embedded.run.folder, *rows))}"] = own
    st.multiselect(
        ngettext("Your label for this text", "Your label for these {count:,} texts", len(rows)).format(count=len(rows)),
        sorted({label for labels in given.values() for label in labels}),
        placeholder=_("Type a label, then Enter"),
        help=_("One label or several. They are saved with the run, and the other texts are labelled from them."),
        accept_new_options=True,
        key=key,
        on_change=lambda: _store(embedded, dict.fromkeys(rows, st.session_state[key])),
    )


def _show_prediction(labelled: LabelledMap, focus: Focus) -> None:
    embedded = labelled.embedded
    if (
        not labelled.labeller
        or not isinstance(focus, int | NewArticle)
        or (isinstance(focus, int) and focus in labelled.given)
    ):
        return
    events: list[Event] | None
    if isinstance(focus, NewArticle):
        embedding, text, events = focus.embedding, focus.text, focus.events
    else:
        embedding, text, events = labelled.embeddings[focus], embedded.documents[focus].text, embedded.events(focus)
    if not (prediction := labelled.labeller.predict(embedding[None])[0]).labels:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(html.escape(_("Predicted: {labels}").format(labels=_told(prediction))))
        if isinstance(focus, int):
            _accept_button(labelled, focus, "accept-focus")
    st.caption(_("The nearest texts that you have labelled, and what they share with it:"))
    rows = [row for row, _cosine in labelled.labeller.nearest(embedding, _NEAREST)]
    labels = [shortened(SEPARATOR.join(labelled.given[row]), 16) for row in rows]
    list_texts(embedded, np.array(rows), labels, "example", embedded.reasons(text, events, rows), with_swatches=False)
    st.space("xsmall")


def show_labelling(labelled: LabelledMap) -> None:
    embedded, labeller = labelled.embedded, labelled.labeller
    st.markdown(
        _("**You have labelled {count:,} of {total:,} texts.**").format(
            count=len(labelled.given), total=len(embedded.documents)
        )
    )
    if not labeller:
        st.caption(_("Select a text, a cluster or a region, and label it. With two labels, all texts get one."))
    elif labeller.accuracy is None:
        st.caption(_("The faint points are predictions. Give a label to a second text to see how good they are."))
    else:
        told = _("The faint points are predictions. Cross-validated accuracy: {share:.0%} of {count:,} texts.")
        how = _(
            "Each labelled text is predicted from all the others, and must get exactly its labels. A label's only "
            "example is not tested. The figure is too high if you labelled whole clusters, or accepted wrong labels."
        )
        st.caption(told.format(share=labeller.accuracy, count=labeller.tested), help=how)
    suggested, labels, sheet = st.tabs([_("Label next"), _("Labels"), _("Download")])
    with suggested, st.container(gap="xxsmall"):
        _show_suggestions(labelled)
    with labels:
        _show_labels(labelled)
    with sheet:
        st.caption(_("Each text with its labels, their confidence, and whether you gave them."))
        show_sheet_downloads("labels", lambda: label_sheet(embedded.documents, labelled.predictions, labelled.given))


def _show_suggestions(labelled: LabelledMap) -> None:
    st.caption(_("These would teach the most. Click one to read and label it."))
    for row in labelled.suggestions:
        title = headline(labelled.embedded.documents[row])
        show_link(labelled.embedded, "", title, "", row, f"suggested-{row}")
        if labelled.predictions[row].labels:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"row-accept-{row}"):
                st.caption(literal(_told(labelled.predictions[row])))
                _accept_button(labelled, row, f"accept-{row}")


def _show_labels(labelled: LabelledMap) -> None:
    embedded = labelled.embedded
    with st.container(gap="xxsmall"):
        for number, group in enumerate(_groups(labelled)):
            selection = Selection(N_("Labelled {label}").format(label=group.name), group.rows)
            show_link(embedded, swatch_of(group), group.name, f"{len(group.rows):,}", selection, f"mine-{number}")
    if rows := [row for row in labelled_rows(embedded.documents) if row not in labelled.given]:
        about = _("For the texts that you have not labelled. If the corpus has a split, only its training part.")
        changes = {row: embedded.documents[row].labels for row in rows}
        st.button(_("Take the corpus’s labels"), help=about, on_click=_store, args=[embedded, changes])
    if labelled.given:
        with st.popover(_("Remove all my labels"), help=_("Asks you to confirm.")):
            removed: dict[int, list[str]] = {row: [] for row in labelled.given}
            st.button(_("Delete permanently"), type="primary", on_click=_store, args=[embedded, removed])


def _accept_button(labelled: LabelledMap, row: int, key: str) -> None:
    arguments = [labelled.embedded, {row: labelled.predictions[row].labels}]
    about = _("Makes the prediction your label.")
    st.button(_("Accept"), key, about, _store, arguments, type="tertiary", icon=":material/check:")


def _groups(labelled: LabelledMap) -> list[Group]:
    return [class_group(number, label, labelled.rows_with(label)) for number, label in enumerate(labelled.classes)]


def _told(prediction: Prediction) -> str:
    return f"{SEPARATOR.join(prediction.labels)} ({prediction.confidence:.0%})"


def _store(embedded: EmbeddedTexts, changes: Mapping[int, Sequence[str]]) -> None:
    with showing_errors():
        store_labels(embedded.run, changes, visitor_folder())
        st.session_state[f"colouring-{bool(embedded.classes)}"] = MY_LABELS
