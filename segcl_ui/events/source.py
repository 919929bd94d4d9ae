"""The choice of the texts, and the job that finds their events."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import streamlit as st

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.corpus.checks import unreadable_notes
from segcl_core.corpus.dates import Dates, dated, dates_in
from segcl_core.corpus.samples import dated_demo
from segcl_core.jobs.job import Job, jobs_of, start
from segcl_core.parsing.choice import parser_for
from segcl_core.parsing.parser import Parser, parser_identity
from segcl_core.runs.corpora import KeptCorpus, keep_corpus
from segcl_core.runs.corrections import Corrections, Identity
from segcl_core.runs.managing import delete_corpus
from segcl_core.runs.run import Run
from segcl_core.search.store import events_file, read_events
from segcl_core.search.table import EventTable
from segcl_core.support.progress import silent
from segcl_core.translation import N_, _
from segcl_ui.common.address import Address
from segcl_ui.common.date_order import date_order_input
from segcl_ui.common.language import remember_labels
from segcl_ui.common.messages import literal, show_error
from segcl_ui.common.stored_corpora import Origin, corpus_in, corpus_title, stored_corpora
from segcl_ui.common.visitor import RUN_HASH, runs_with_embeddings, visitor_folder
from segcl_ui.training.corpus_input import LOADED, corpus_input
from segcl_ui.training.job_view import show_progress

_KEY, _UPLOAD = "events-corpus", "/upload"


@dataclass(frozen=True)
class Source:
    corpus: Corpus
    config: Config  # how it is parsed
    file: Path  # of its events
    texts: Identity
    identity: str  # differs for another corpus, even one with the same texts
    origin: Origin

    @property
    def corrections(self) -> Corrections:
        return Corrections(self.texts, visitor_folder())

    @cached_property
    def parser(self) -> Parser:
        return parser_for(self.corpus.texts, self.config, silent)

    @cached_property
    def notes(self) -> list[str]:
        return unreadable_notes(self.corpus.documents)

    @cached_property
    def open_dates(self) -> Dates | None:
        """The dates in its columns, if it was stored before anyone said in which order they are."""
        dates = dates_in(documents := self.corpus.documents)
        is_open = dates.doubt and [document.date for document in documents] == dates.days
        return dates if is_open else None

    def trained_run(self) -> Run | None:
        """The run that it comes from, or else the newest one with the same texts."""
        named = (run for run in runs_with_embeddings() if run.manifest.corpus == self.corpus.name)
        same = (run for run in named if corpus_in(run).texts == self.corpus.texts)
        return self.origin if isinstance(self.origin, Run) else next(same, None)


def source_input(address: Address) -> Source:
    if st.session_state.get(_KEY) == _UPLOAD:
        _keep(st.session_state[LOADED])
    offered = stored_corpora(runs_with_embeddings())
    titles = {key: corpus_title(origin) for key, origin in offered.items()}
    if upload := st.session_state.get(LOADED):  # on another page
        titles = {_UPLOAD: _("{name} (uploaded)").format(name=upload.name)} | titles
    address.bind("corpus", offered.keys(), next(iter(offered)), _KEY)
    remember_labels(_KEY, titles, titles.__getitem__)
    chosen = st.selectbox(
        _("Corpus"),
        titles,
        format_func=titles.__getitem__,
        help=_("The corpora that you have added, and the texts of each run."),
        key=_KEY,
        persist_state="session",
        width=300,
    )
    _add_input(offered)
    if isinstance(origin := offered[chosen], KeptCorpus):
        _remove_input(origin)
    parser = "auto"
    if isinstance(origin, KeptCorpus) or origin.is_built_in:  # a user's run keeps its own parser
        about = _(
            "Reads the corpus with the slower, more accurate parser. That takes about a second for each 300 words."
        )
        key = address.bind("accurate", {"0": False, "1": True}, False)
        parser = "accurate" if st.toggle(_("Accurate parser"), help=about, key=key, persist_state="session") else parser
    return _opened(origin, parser, parser_identity("zh", "auto"))  # this names the models of both languages


def offer_dated_demo(source: Source) -> None:
    """The built-in runs' texts have no dates, and each tells of another happening."""
    if isinstance(source.origin, Run) and source.origin.is_built_in:
        about = _("Adds a few fictional, model-written reports of the same happenings.")
        demo = dated_demo(source.origin.manifest.config.language)
        st.button(_("Try the dated demo"), type="primary", help=about, on_click=_keep, args=[demo])


def event_table(source: Source, address: Address) -> EventTable | None:
    """None while the events are still being found. The job's progress is then shown."""
    job = next((job for job in jobs_of("events", visitor_folder()) if job.request["file"] == str(source.file)), None)
    if job and job.status().state == "done":
        job.discard()
        job = None
    corrections = json.dumps(source.corrections.read(), sort_keys=True)
    order = ""
    if dates := source.open_dates:
        key = address.bind("dates", dict(dates.choices).keys(), None, f"dates-{source.identity}")
        order = date_order_input(dates, key)
    if source.file.exists() and (table := _table(source, corrections, order, source.file.stat().st_mtime_ns)):
        return table
    request = {"file": str(source.file), "source": source.identity}
    job = job or start("events", source.corpus, source.config, visitor_folder(), **request)
    if (status := job.status()).state in ("running", "done"):
        _show_running(job)
    else:
        if status.error:
            show_error(status.error)
        st.info(_("The events have not all been found. The texts that were read are not read again."))
        st.button(_("Continue"), type="primary", help=_("Reads the remaining texts."), on_click=job.discard)
    return None


def _keep(corpus: Corpus) -> None:
    kept = keep_corpus(corpus, visitor_folder())
    st.session_state.update({_KEY: kept.key, "corpus": kept.key, "add-corpus": False, LOADED: None})


def _add_input(offered: dict[str, Origin]) -> None:
    about = _("A file, a folder or a public corpus. No training is needed.")
    popover = st.popover(_("Add a corpus"), icon=":material/add:", help=about, key="add-corpus", on_change="rerun")
    if popover.open:
        with popover.container(width=640):
            if st.session_state.get("corpus", "") in ("", *offered):
                st.session_state["corpus"] = N_("Your own file")
            corpus, _language = corpus_input({})
            about = _("Keeps a copy of the corpus beside your runs, and parses it.")
            st.button(
                _("Find the events"), type="primary", disabled=not corpus, help=about, on_click=_keep, args=[corpus]
            )


def _remove_input(kept: KeptCorpus) -> None:
    def remove() -> None:
        """Its job has a copy of the corpus too."""
        for job in jobs_of("events", visitor_folder()):
            if job.request["source"] == str(kept.file):
                job.delete()
        delete_corpus(kept)

    about = _("Asks you to confirm.")
    with st.popover(_("Remove"), icon=":material/delete:", type="tertiary", help=about, key=f"remove-{kept.key}"):
        question = _("Delete the app’s copy of **{name}**? This cannot be undone. Your corrections are kept.")
        st.markdown(question.format(name=literal(corpus_title(kept))))
        st.button(_("Delete permanently"), type="primary", on_click=remove)


@st.fragment(run_every=0.7)
def _show_running(job: Job) -> None:
    st.subheader(_("Finding the events…"), anchor=False)
    st.caption(_("Each text is parsed once. You can leave this page and come back."))
    show_progress(job)
    st.button(_("Stop"), help=_("The texts that were read are kept."), on_click=job.stop, disabled=job.stop_requested)


@st.cache_resource(max_entries=4, show_spinner=False, hash_funcs=RUN_HASH)
def _opened(origin: Origin, parser: str, models: list[str]) -> Source:
    if isinstance(origin, KeptCorpus):
        config, identity = Config(parser=parser), str(origin.file)
    else:
        own = origin.trusted_parser() if parser == "auto" else parser
        config, identity = Config(language=origin.manifest.config.language, parser=own), RUN_HASH[Run](origin)
    corpus = corpus_in(origin)
    return Source(corpus, config, events_file(corpus.texts, config), Identity.of(corpus.texts), identity, origin)


@st.cache_resource(
    max_entries=3, show_spinner=False, hash_funcs={Source: lambda source: (source.identity, source.file)}
)
def _table(source: Source, corrections: str, date_order: str, written: int) -> EventTable | None:
    stored, documents = read_events(source.file), [*source.corpus.documents]
    documents = dated(documents, dates_in(documents, date_order)) if date_order else documents
    return None if stored is None else EventTable(stored, documents, json.loads(corrections))
