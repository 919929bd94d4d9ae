"""The map's search box, and the box for placing a new article on the map."""

import streamlit as st

from segcl_core.errors import DownloadNeededError
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.new_article import embed_article
from segcl_core.support.folders import is_classroom
from segcl_core.translation import _, translated
from segcl_ui.common.messages import literal, progress_line, showing_errors
from segcl_ui.map.focus import Selection, current_focus, set_focus


def search_input(embedded: EmbeddedTexts) -> None:
    def search() -> None:
        query = st.session_state["map-search"].strip()
        set_focus(embedded.run, Selection(f"“{query}”", embedded.search(query), is_search=True) if query else None)

    if not (isinstance(focus := current_focus(embedded.run), Selection) and focus.is_search):
        st.session_state["map-search"] = ""  # or Enter would do nothing, as the words have not changed
    st.text_input(
        _("Search"),
        placeholder=_("Words, then Enter"),
        icon=":material/search:",
        help=_("Finds the texts that have all of these whole words, in any of their columns."),
        key="map-search",
        on_change=search,
    )


def new_article_input() -> str | None:
    """The article's text if the visitor has just pressed the button, otherwise None."""

    def close() -> None:
        st.session_state["new-article"] = False

    popover = st.popover(
        _("Place an article"), help=_("Shows a new text on the map."), key="new-article", on_change="rerun"
    )
    with popover.container(width=440):
        text = st.text_area(
            _("Your article"),
            height=200,
            placeholder=_("Paste an article in the run’s language."),
            help=_("This run’s model embeds the article. The article is not saved."),
            key="article-to-place",
            persist_state="session",
        )
        is_pressed = st.button(
            _("Place it"), type="primary", help=_("Draws a star on the trained map."), on_click=close
        )
    return (text or "") if is_pressed else None


def place_article_on_map(text: str | None, embedded: EmbeddedTexts) -> None:
    if is_allowed := bool(st.session_state.get("download-encoder")):
        text = st.session_state["article-to-place"]
    if text is None:
        return
    with showing_errors():
        try:
            with st.spinner(_("Reading the article…")), progress_line() as progress:
                set_focus(embedded.run, embed_article(text, embedded, progress, is_allowed))
        except DownloadNeededError as error:
            st.warning(literal(translated(str(error))))
            if not is_classroom():  # a visitor must not fill the teacher's disk
                about = _("Fetches it from the Hugging Face hub, and places the article.")
                st.button(_("Download it"), icon=":material/download:", help=about, key="download-encoder")
