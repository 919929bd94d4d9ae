"""The corpora that a visitor has already given: those added on the Events page, and the texts of their runs."""

from collections.abc import Sequence

import streamlit as st

from segcl_core.corpus import Corpus
from segcl_core.runs.corpora import KeptCorpus, kept_corpora
from segcl_core.runs.run import Run
from segcl_core.translation import _
from segcl_ui.common.run_choice import run_title
from segcl_ui.common.visitor import RUN_HASH, visitor_folder

Origin = KeptCorpus | Run


def stored_corpora(runs: Sequence[Run]) -> dict[str, Origin]:
    offered: dict[str, Origin] = {kept.key: kept for kept in kept_corpora(visitor_folder())}
    for run in runs:
        offered.setdefault(corpus_key(run), run)
    return offered


def corpus_key(origin: Origin) -> str:
    """The name that stands for it in an address."""
    return origin.key if isinstance(origin, KeptCorpus) else origin.folder.name


def corpus_title(origin: Origin) -> str:
    if isinstance(origin, KeptCorpus):
        return origin.key.replace(".", " · ")
    return run_title(origin) if origin.is_built_in else _("Texts of the run {name}").format(name=origin.folder.name)


@st.cache_resource(max_entries=4, show_spinner=False, hash_funcs=RUN_HASH)
def corpus_in(origin: Origin) -> Corpus:
    return origin.read() if isinstance(origin, KeptCorpus) else Corpus(origin.manifest.corpus, (*origin.documents,))
