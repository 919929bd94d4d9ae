"""The lesson's Article panel: the text, its language, the run and the number of sentences.

The address holds them all, except a pasted text, which would reach the browser's history and a proxy's log.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segcl_core.config import SETTINGS
from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import Language
from segcl_core.pipeline.article import check_article
from segcl_core.runs.run import Run
from segcl_core.teaching.excerpt import MOST_NODES, Article, Excerpt
from segcl_core.translation import N_, _
from segcl_ui.article.input import STAND_IN, article_input, article_language, cached_extraction
from segcl_ui.article.storage import FIRST_PART, RESTORED, keep_in_browser
from segcl_ui.common import controls
from segcl_ui.common.address import Address
from segcl_ui.common.language import link_to, remember_labels
from segcl_ui.common.messages import show_notes
from segcl_ui.common.run_choice import run_title
from segcl_ui.common.visitor import visible_runs
from segcl_ui.lesson.text_link import pack_text, unpack_text

_Reading = TypeVar("_Reading", Article, Excerpt)
_SAME_TEXT = 1000  # texts that agree in this many first characters share their settings
_OWN = "own"  # the address's `sample`, for a pasted text
_DISPLAY = "<style>div:has(> .st-key-article-panel) {{ display: {}; }}</style>"
_CUT = N_("The text was too long for a link, so this is only its first part.")
_UNNAMED = N_("This link carries no text, so the lesson shows a sample. To use your own text, open Article.")


@contextmanager
def article_panel(is_open: bool) -> Iterator[DeltaGenerator]:
    """The panel pushes the lesson down, so it covers nothing. It also opens if the article cannot be used."""
    if not is_open:
        st.html(_DISPLAY.format("none"))
    try:
        yield st.container(key="article-panel", border=True)
    except SEGCLError:
        st.html(_DISPLAY.format("flex !important"))  # a style that has been sent cannot be taken back
        raise


def excerpt_choice(address: Address, panel: DeltaGenerator, step: int) -> Excerpt:
    _await_own_text(address)
    notice = _open_linked_text(address)
    with panel:
        text = _text_choice(address)
        language_column, run_column, length_column = st.columns([1, 2, 3])
    if notice:
        st.session_state["learn-notice"] = (text, step), notice
    shown_for, notice = st.session_state.get("learn-notice", (None, ""))
    show_notes([notice] if shown_for == (text, step) else [])

    own = hash(text[:_SAME_TEXT])
    with language_column:
        key = address.bind("language", SETTINGS["language"].choices, "auto", key=f"learn-language-{own}")
        given = controls.choice("language", key)
    check_article(text)
    language = article_language(text, given)
    with run_column:
        run = _run_choice(address, language)
    extraction = cached_extraction(text, language, run.trusted_parser(), run.manifest.config.vectors)
    article = _kept("learn-article", Article(run, extraction))

    most, key = article.most_sentences, f"learn-sentences-{hash((own, run))}"
    address.bind("sentences", range(1, most + 1), article.usual_sentences, key=key)
    if most > 1:
        label = _("Sentences to read, of {total}").format(total=len(article.extraction.parse.sentences))
        help = _("Fewer sentences give a graph that is easier to read. The limit is about {nodes} nodes.")
        length_column.slider(label, 1, most, help=help.format(nodes=MOST_NODES), key=key, persist_state="session")
    return _kept("learn-excerpt", Excerpt(article, st.session_state[key]))


def excerpt_note(excerpt: Excerpt) -> str:
    total = len(excerpt.article.extraction.parse.sentences)
    note = _(
        "The lesson reads the first {count} of the article’s {total} sentences, so its graph and skeleton differ from "
        "Inspect’s. Open Article to read more."
    )
    return note.format(count=excerpt.sentences, total=total) if excerpt.sentences < total else ""


def show_link(address: Address) -> None:
    """Only this link carries a pasted text, and only if the visitor says so."""
    query = address.query
    if query.get("sample") == _OWN:
        about = _("Anyone who has the link can read the text. It also stays in histories and logs.")
        if st.checkbox(_("Put my text in the link"), help=about, key="link-with-text"):
            packed = pack_text(st.session_state["article"])
            query = {name: value for name, value in query.items() if name != "sample"} | {"text": packed}
            if not unpack_text(packed).is_whole:
                st.caption(_(_CUT))
    st.code(link_to(st.context.url or "", query), language=None, wrap_lines=True, height=110)


def _await_own_text(address: Address) -> None:
    """After a reload, the controls of a pasted text wait until the tab has sent that text again."""
    state = st.session_state
    if address.opened.get("sample") == _OWN:
        address.opened = {name: value for name, value in address.opened.items() if name != "sample"}
        if address.is_new and state[STAND_IN]:
            state["learn-awaited"], address.opened = address.opened, {"step": address.query["step"]}
    if state.pop(RESTORED, False):
        address.opened = state.pop("learn-awaited", address.opened)


def _open_linked_text(address: Address) -> str:
    """Take the text from a link that has just been opened. Returns a notice if the text is missing or cut."""
    state, packed = st.session_state, address.opened.get("text")
    if address.is_new and ("sample" in address.opened or packed):
        state[STAND_IN] = False
    if packed and packed != pack_text(state["article"]):
        try:
            linked = unpack_text(packed)
        except SEGCLError as error:
            state[STAND_IN] = state["article"] if address.is_new else state[STAND_IN]
            return str(error)
        state["sample"], state["article"], state[FIRST_PART] = None, linked.text, not linked.is_whole and linked.text
        return "" if linked.is_whole else _CUT
    return _UNNAMED if address.is_new and address.opened and state[STAND_IN] else ""


def _text_choice(address: Address) -> str:
    """The Learn and Inspect pages share one article. A link names a sample, or carries a pasted text."""
    samples = sample_articles()
    numbered = {str(number): headline for number, headline in enumerate(samples, start=1)}
    if headline := st.session_state[address.bind("sample", numbered, None, key="sample")]:
        st.session_state["article"] = samples[headline]
    text = article_input()
    keep_in_browser(text)
    address.watch("article")
    if not headline:
        address.query["sample"] = _OWN
    return text


def _run_choice(address: Address, language: Language) -> Run:
    runs = [run for run in visible_runs()[0] if run.manifest.config.language == language and run.has_embeddings]
    by_name = {run.folder.name: run for run in sorted(runs, key=lambda run: not run.is_built_in)}
    key = address.bind("run", list(by_name), next(iter(by_name)), key=f"learn-run-{language}")
    titles = {name: run_title(run) for name, run in by_name.items()}
    remember_labels(key, titles, titles.__getitem__)
    name = st.selectbox(
        _("Model"),
        by_name,
        format_func=titles.__getitem__,
        help=_("The lesson uses this run’s patterns and texts. Step 9 shows its trained model."),
        key=key,
        persist_state="session",
    )
    return by_name[name]


def _kept(key: str, value: _Reading) -> _Reading:
    """The session's earlier value if it is equal, because that one remembers what it has computed."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return st.session_state[key]
