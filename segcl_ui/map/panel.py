"""The panel beside the map. It describes the selected texts or, if nothing is selected, the map's colours."""

import html
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

import numpy as np
import streamlit as st

from segcl_core.corpus import Document
from segcl_core.events.event import Event
from segcl_core.events.stance import TITLES
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.neighbours import NEAREST, Rows
from segcl_core.maps.new_article import NewArticle
from segcl_core.maps.shared_events import Reason
from segcl_core.maps.typical_terms import TypicalTerm
from segcl_core.pipeline.event_roles import MOST_EVENTS
from segcl_core.translation import N_, _, ngettext, pgettext, translated
from segcl_ui.article.input import open_in_inspect
from segcl_ui.charts.scatter import Group, headline, label_groups, shortened
from segcl_ui.common.messages import literal, show_table
from segcl_ui.map.focus import Focus, Selection, go_back, set_focus

_LISTED = 10  # texts on one page of a selection
_MOST_CONFUSIONS = 30
_LONGEST_SHOWN = 5000  # characters
_GLYPHS = {"circle": "●", "diamond": "◆", "square": "■", "cross": "✚", "circle-open": "○"}
_COSINE = N_(
    "What the texts share explains only a part of the cosine. Words that are similar but not equal also count. So do "
    "the related texts that are mixed into each embedding, if the run uses them."
)
_SHARED = {
    "both": N_("both:"),
    "exchanged roles": N_("exchanged roles:"),
    "actor": N_("actor:"),
    "action": N_("action:"),
    "target": N_("target:"),
    "time": N_("time:"),
    "place": N_("place:"),
    "words": N_("words:"),
}
_NO_ROLES = N_("An earlier release stored this run. Train it again to see shared events and roles.")
_HOW_TO_READ = N_("""\
- **both: police → arrest → driver** is an event in both texts, as actor → action → target. The actor does the action,
  and the target is who or what it is done to. “…” stands for an actor that is different or not named.
- **exchanged roles: A ⇄ B** means that A acts on B in one text, and B acts on A in the other.
- **actor**, **action**, **target**, **time** and **place** have that role in both texts, maybe in different events.
- **words** are in both texts, in any role.

Events come before roles, and rare things before common things. Up to {count} events of each text are compared.
""")


def show_focus(embedded: EmbeddedTexts, focus: Focus, show_more: Callable[[], None]) -> None:
    """`show_more` draws what stands below the heading."""
    with st.container(horizontal=True, gap="medium"):
        button = partial(st.button, type="tertiary")
        back, clear = partial(go_back, embedded.run), partial(set_focus, embedded.run, None)
        button(_("Back"), icon=":material/arrow_back:", help=_("Returns to your previous selection."), on_click=back)
        button(
            _("Clear"), icon=":material/close:", help=_("Shows all texts. You can also double-click."), on_click=clear
        )
        if isinstance(focus, int | NewArticle):
            article = Document(0, focus.text) if isinstance(focus, NewArticle) else embedded.documents[focus]
            if button(
                _("Open in Inspect"), icon=":material/hub:", help=_("Shows this text’s events, graph and skeleton.")
            ):
                open_in_inspect(article, embedded.run.trusted_parser())
    if isinstance(focus, int):
        _show_text(embedded, focus, show_more)
    elif isinstance(focus, Selection):
        _show_selection(embedded, focus, show_more)
    elif isinstance(focus, NewArticle):
        st.markdown("**★ " + _("Your article") + "**")
        st.caption(_("The trained model embedded your article. The star lies among its nearest neighbours."))
        show_more()
        _list_neighbours(embedded, focus.text, focus.events, focus.neighbours, "", "new")


def show_labels(embedded: EmbeddedTexts) -> None:
    st.markdown(
        _("**Click** a point to see its text and neighbours. **Drag** around points to see their typical words.")
    )
    if not embedded.classes:
        st.caption(_("These texts have no classes. Choose Cluster under “Colour by” to find and name their topics."))
        return
    st.caption(_("Training never sees the labels. Click a label to see what its texts have in common:"))
    with st.container(gap="xxsmall"):
        for group in label_groups(embedded.labelled):
            selection = Selection(N_("Labelled {label}").format(label=group.name), group.rows)
            show_link(embedded, swatch_of(group), group.name, f"{len(group.rows):,}", selection, f"label-{group.name}")


def show_mistakes(embedded: EmbeddedTexts) -> None:
    before, after = (int(embedded.is_mistake(trained).sum()) for trained in (False, True))
    judged = int((embedded.votes(True) != "").sum())
    st.markdown(
        _("**{before:,} mistakes before training, {after:,} after**, in {judged:,} texts").format(
            before=before, after=after, judged=judged
        )
    )
    st.caption(
        _("✕ marks a text if the most common label of its {nearest} nearest neighbours is not its own label.").format(
            nearest=NEAREST
        )
    )
    groups = {group.name: group for group in label_groups(embedded.labelled)}
    with st.container(gap="xxsmall"):
        for number, (label, voted, rows) in enumerate(embedded.confusions(True)[:_MOST_CONFUSIONS]):
            selection = Selection(N_("{label} mistaken for {other}").format(label=label, other=voted), rows)
            title = translated(selection.title)
            show_link(embedded, swatch_of(groups[label]), title, f"{len(rows):,}", selection, f"confusion-{number}")


def _show_text(embedded: EmbeddedTexts, row: int, show_more: Callable[[], None]) -> None:
    document = embedded.documents[row]
    st.html(f"<b>{html.escape(shortened(headline(document), 90))}</b>")
    st.caption(literal(" · ".join(filter(None, (document.label, document.split, f"id {document.id}")))))
    show_more()
    neighbours, skeleton, text = st.tabs([_("Neighbours"), _("Skeleton"), _("Text")])
    with neighbours:
        trained = st.session_state.get("map-shown") != "Before"
        found = embedded.neighbours(row, trained)
        if not found:
            st.caption(_("The run knows none of this text’s words, so it has no neighbours. Open it in Inspect."))
        else:
            _list_neighbours(
                embedded, document.text, embedded.events(row), found, _agreement(embedded, row), "neighbour"
            )
    with skeleton:
        events = [
            (quote, _(TITLES.get(stance, stance)) if stance else "") for quote, stance in embedded.matches[row].told
        ]
        show_table((_("Quote"), _("Stance")), events)
        if not events:
            st.caption(_why_no_skeleton(embedded))
    with text:
        show_table((_("Column"), _("Value")), [(name, shortened(cell, 200)) for name, cell in document.columns.items()])
        st.text(shortened(document.text, _LONGEST_SHOWN))


def _why_no_skeleton(embedded: EmbeddedTexts) -> str:
    config = embedded.run.manifest.config
    if not config.skeleton_share:
        return _("The run’s skeleton size is 0, so this text has no skeleton.")
    if embedded.events(0) is None:  # a run of an earlier release, in which a skeleton needed a frequent pattern
        return _("No frequent pattern was matched, so this text has no skeleton.")
    if config.is_paper:
        return _("No event with an entity or a repeated element was found, so this text has no skeleton.")
    return _("No event was found, so this text has no skeleton.")


def _agreement(embedded: EmbeddedTexts, row: int) -> str:
    if not embedded.classes or not (label := embedded.labels[row]):
        return ""
    before, after = (
        sum(embedded.labels[n] == label for n, _cosine in embedded.neighbours(row, t)) for t in (False, True)
    )
    return _("Neighbours with the same label: {before} before training, {after} after.").format(
        before=before, after=after
    )


def _list_neighbours(
    embedded: EmbeddedTexts,
    text: str,
    events: Sequence[Event] | None,
    neighbours: Sequence[tuple[int, float]],
    remark: str,
    key: str,
) -> None:
    ranking = _("Ranked by the cosine of the embeddings, not by distance on the map.")
    if embedded.events(0) is None:
        shown, tip = _("This run holds no roles, so only shared words are listed."), _(_NO_ROLES) + " "
    else:
        shown, tip = _("Under each title is what both texts share."), _(_HOW_TO_READ).format(count=MOST_EVENTS)
    st.caption(f"{ranking} {shown} {remark}", help=tip + _(_COSINE))
    rows = [row for row, _cosine in neighbours]
    cosines = [f"{cosine:.2f}" for _row, cosine in neighbours]
    list_texts(embedded, np.array(rows), cosines, key, embedded.reasons(text, events, rows))
    st.caption(_(_COSINE))


def _show_selection(embedded: EmbeddedTexts, selection: Selection, show_more: Callable[[], None]) -> None:
    rows = selection.rows
    title = selection.title if selection.is_search else translated(selection.title)
    heading = ngettext("{title}: {count:,} text", "{title}: {count:,} texts", len(rows))
    st.html(f"<b>{html.escape(heading.format(title=shortened(title, 60), count=len(rows)))}</b>")
    if not len(rows):
        st.caption(_("No text contains all of these whole words. Try fewer words, or another form of a word."))
        return
    if counts := embedded.label_counts(rows):
        st.caption(literal(" · ".join(f"{label} {count:,}" for label, count in counts[:6]) + " …" * (len(counts) > 6)))
    show_more()
    tabs = [_("Words"), _("Patterns"), pgettext("a list of them", "Texts")]
    first = tabs[2] if selection.is_search else tabs[0]
    words, patterns, texts = st.tabs(tabs, default=first, key=f"region-{first}", on_change="rerun")
    if words.open:  # counting takes a moment, so only the open tab does it
        with words:
            empty = _("No word is more common here than in the corpus. Select other texts.")
            _show_terms(_("Word"), embedded.words.typical(rows, 12), empty)
    if patterns.open:
        with patterns:
            empty = _("No pattern is more common here than in the corpus. Select other texts.")
            _show_terms(_("Pattern"), embedded.patterns.typical(rows, 12), empty)
    with texts:
        page = 1
        if len(rows) > _LISTED:
            st.caption(_("The texts nearest to the centre of the selection come first."))
            page = st.pagination(
                math.ceil(len(rows) / _LISTED), max_visible_pages=5, key=f"page-{hash(rows.tobytes())}"
            )
        listed = embedded.central_first(rows)[(page - 1) * _LISTED :][:_LISTED]
        list_texts(embedded, listed, [""] * len(listed), "member")


def _show_terms(kind: str, terms: Sequence[TypicalTerm], when_empty: str) -> None:
    show_table(
        (kind, _("These texts"), _("All texts")), [(t.name, f"{t.in_group:.0%}", f"{t.in_corpus:.1%}") for t in terms]
    )
    if not terms:
        st.caption(when_empty)


def list_texts(
    embedded: EmbeddedTexts,
    rows: Rows,
    asides: Sequence[str],
    key: str,
    reasons: Sequence[Reason] = (),
    with_swatches: bool = True,
) -> None:
    swatches = {group.name: swatch_of(group) for group in label_groups(embedded.labelled) if with_swatches}
    with st.container(gap="xxsmall"):
        for row, aside, reason in zip_longest(rows.tolist(), asides, reasons):
            document = embedded.documents[row]
            swatch = swatches.get(document.label, "")
            show_link(embedded, swatch, headline(document), aside, row, f"{key}-{row}")
            if reason:
                _show_reason(reason, is_indented=bool(swatch))


def _show_reason(reason: Reason, is_indented: bool) -> None:
    parts = [f"<span>{html.escape(reason.remark)}</span>"] if reason.remark else []
    parts += (f"<span>{html.escape(_(_SHARED[kind]))}</span> {html.escape(value)}" for kind, value in reason.shared)
    st.html(f'<p class="shared{" indented" * is_indented}">{" · ".join(parts)}</p>')


def show_link(embedded: EmbeddedTexts, swatch: str, text: str, aside: str, target: Focus, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key=f"row-{key}"):
        if swatch:
            st.html(swatch, width=14)
        label = literal(shortened(text, 70))
        st.button(
            label,
            type="tertiary",
            width="stretch",
            wrap=False,
            key=key,
            on_click=set_focus,
            args=[embedded.run, target],
        )
        if aside:
            st.html(f'<span class="aside">{html.escape(aside)}</span>', width="content")  # drawn sooner than a caption


def swatch_of(group: Group) -> str:
    return f'<span style="color:{group.colour}" title="{html.escape(group.name)}">{_GLYPHS[group.symbol]}</span>'
