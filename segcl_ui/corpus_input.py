"""The choice of a corpus."""

import streamlit as st

from segcl_core.corpus import Corpus, parse_corpus
from segcl_core.errors import SEGCLError
from segcl_core.parsing.document import Language
from segcl_core.samples import demo_corpus
from segcl_ui.messages import literal, show_error

_DEMOS: dict[str, Language] = {"English demo": "en", "Chinese demo": "zh"}
_UPLOAD = "Your own file"


def corpus_input() -> tuple[Corpus | None, Language | None]:
    """The chosen corpus, and its language if it is a demo."""
    chosen = st.selectbox(
        "Corpus",
        [*_DEMOS, _UPLOAD],
        help="The demo corpora are fictional and model-written.",
        key="corpus",
        persist_state="session",
    )
    language = _DEMOS.get(chosen)
    corpus = demo_corpus(language) if language else _uploaded_corpus()
    if corpus:
        labels = {document.label for document in corpus.documents} - {""}
        st.caption(literal(f"{corpus.name}: {len(corpus.documents):,} texts, {len(labels) or 'no'} labels"))
    return corpus, language


def _uploaded_corpus() -> Corpus | None:
    """Streamlit forgets an upload on a page switch, so the session keeps what was read from it."""
    file = st.file_uploader(
        "JSON Lines or CSV, with a `text` column",
        type=["jsonl", "ndjson", "csv", "gz"],
        help="Optional columns: `label` colours the map; with `split`, only rows marked `train` are fitted on.",
    )
    if file and st.session_state.get("upload-id") != file.file_id:
        st.session_state["upload"] = st.session_state["upload-id"] = None
        try:
            st.session_state["upload"] = parse_corpus(file.getvalue(), file.name)
            st.session_state["upload-id"] = file.file_id
        except SEGCLError as error:
            show_error(str(error))
    return st.session_state.get("upload")
