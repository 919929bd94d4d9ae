"""The widgets for entering an article, and a cache of its analysis that only the visitor's session can read."""

from datetime import date

import streamlit as st

from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.corpus.articles import ARTICLE_ENDINGS, LARGEST_ARTICLE_MB, article_date, article_text
from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.events.extraction import Extraction
from segcl_core.graph.structure import Graph
from segcl_core.parsing.choice import article_parser, language_of
from segcl_core.parsing.languages import Language
from segcl_core.parsing.models import current_spacy
from segcl_core.parsing.parser import parser_identity, resolve_parser, spacy_model
from segcl_core.pipeline.article import check_article, read_article
from segcl_core.pipeline.article_graphs import loosest_graph, stored_sample
from segcl_core.pipeline.dates import dateline_date
from segcl_core.support.cache import digest
from segcl_core.translation import _, current_language
from segcl_ui.common.controls import encoding_choice
from segcl_ui.common.messages import progress_line, show_error
from segcl_ui.common.navigation import PAGES

STAND_IN = "article-stand-in"  # session key: the sample that is shown until the visitor chooses, and then False
_AFTER_OPENING = "article-after-opening"  # session key: what the box held when a file had been opened
_OPENED = "article-opened"  # session key: the last text that was opened from a corpus, and its parser
_DATED = "article-dated"  # session key: the last text that came from a corpus or a file, and its date there
_OPENING_SAMPLES = {"en": 1, "zh": 10}  # by number; their first sentences parse well


def offer_sample(follows_language: bool) -> None:
    """Until the visitor chooses an article, a sample in their language stands in for it."""
    state = st.session_state
    if state.get("article") != state.get(STAND_IN):
        state[STAND_IN] = False
        return
    if STAND_IN in state and not follows_language:
        return
    samples = sample_articles()
    headline = list(samples)[_OPENING_SAMPLES[current_language()] - 1]
    state["sample"], state["article"], state[STAND_IN] = headline, samples[headline], samples[headline]


def open_in_inspect(document: Document, parser: str) -> None:
    """A text of a corpus is read with that corpus's parser, so that it has the same events there."""
    text = document.text
    st.session_state.update({"article": text, "sample": None, _OPENED: (text, parser), _DATED: (text, document.date)})
    st.switch_page(PAGES["inspect"])


def corpus_parser(text: str) -> str:
    """Empty unless this text was opened from a corpus."""
    opened, parser = st.session_state.get(_OPENED, ("", ""))
    return parser if opened == text else ""


def date_input(text: str) -> str:
    """The article's date, from its corpus, its saved page or its dateline, until the visitor gives another."""
    dated, known = st.session_state.get(_DATED, ("", ""))
    known = (known if dated == text else "") or dateline_date(text)
    day = st.date_input(
        _("Date of the article"),
        date.fromisoformat(known) if len(known) == 10 else None,
        date.min.replace(year=1000),
        date.max,
        help=_("With it, a time such as “on Monday” or “last year” is shown as a date."),
        format="YYYY-MM-DD",
        key=f"article-date-{digest(text)[:12]}-{known}",
        persist_state="session",
    )
    return str(day) if day else known * (len(known) < 10)


def article_input() -> str:
    """`offer_sample` comes first."""
    samples = sample_articles()

    def show_sample() -> None:
        st.session_state["article"] = samples.get(st.session_state["sample"], "")

    def leave_sample() -> None:
        st.session_state["sample"] = None

    st.html("<style>.st-key-article-row > .st-key-article { flex: 1 1 25rem; }</style>")  # or the buttons squeeze it
    with st.container(horizontal=True, key="article-row"):
        st.selectbox(
            _("Pick a sample"),
            samples,
            index=None,
            placeholder=_("Your own text"),
            help=_("The samples are fictional and model-written."),
            key="sample",
            on_change=show_sample,
            persist_state="session",
            width=260,
        )
        text = st.text_area(
            _("Or paste an article, in English or Chinese"),
            key="article",
            on_change=leave_sample,
            persist_state="session",
        )
        st.button(_("Analyse"), type="primary")  # clicking it takes the focus from the box, which submits the text
        opening = st.popover(_("Open a file"), icon=":material/upload_file:", help=_("An article on your computer."))
        opening.file_uploader(
            _("Text, Markdown or a saved web page"),
            ARTICLE_ENDINGS,
            help=_("Only the main text of a web page is used."),
            key="article-file",
            on_change=_open_file,
            max_upload_size=LARGEST_ARTICLE_MB,
        )
        with opening:
            encoding_choice("article-encoding", _reopen_file)
    if problem := st.session_state.pop("article-problem", ""):
        show_error(problem)
    return text or ""


def _open_file() -> None:
    """A file that cannot be used leaves the text in the box as it is."""
    if file := st.session_state["article-file"]:
        try:
            encoding = st.session_state.get("article-encoding") or ""
            check_article(text := article_text(file.getvalue(), file.name, encoding))
            st.session_state["sample"], st.session_state["article"] = None, text
            st.session_state[_DATED] = text, article_date(file.getvalue(), file.name, encoding)
        except SEGCLError as error:
            st.session_state["article-problem"] = str(error)
        st.session_state[_AFTER_OPENING] = st.session_state["article"]


def _reopen_file() -> None:
    """The encoding is the file's, so it does nothing once another article has taken the file's place."""
    if st.session_state.get(_AFTER_OPENING) == st.session_state["article"]:
        _open_file()


def article_language(text: str, given: str) -> Language:
    """A sample's language is stored, so the first screen does not have to load the language identifier."""
    stored = stored_sample(text) if given == "auto" else None
    return stored[0].parse.language if stored else language_of([text], given)


def cached_extraction(text: str, language: Language, parser: str, vectors: str) -> Extraction:
    parser = resolve_parser(language, article_parser(text, language, parser))
    request = (text, parser_identity(language, parser))
    if st.session_state.get("extraction-request") != request:
        stored = stored_sample(text, parser)
        if stored and stored[0].parse.parser == current_spacy(spacy_model(language, parser) or language):
            extraction, graphs = stored[0], {(False, "full"): stored[1]}
        else:
            with st.spinner(_("Reading the article…")), progress_line() as progress:
                extraction, graphs = read_article(text, language, parser, progress, vectors), {}
        st.session_state.update({"extraction": extraction, "extraction-graphs": graphs, "extraction-request": request})
    return st.session_state["extraction"]


def cached_graph(extraction: Extraction, config: Config) -> Graph:
    """The graph of `cached_extraction` at y = 0, so that moving a control only selects the skeleton again."""
    graphs = st.session_state["extraction-graphs"]
    if (kind := (config.is_paper, config.vectors)) not in graphs:
        graphs[kind] = loosest_graph(extraction, config)
    return graphs[kind]
