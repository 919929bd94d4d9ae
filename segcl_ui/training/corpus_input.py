"""The choice of a corpus: a demo corpus, one that is stored, an upload, or a public corpus that the paper uses."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

import streamlit as st

from segcl_core.corpus import Corpus, read_corpus
from segcl_core.corpus.checks import corpus_warnings
from segcl_core.corpus.formats import read_files, read_table
from segcl_core.corpus.public import PUBLIC, fetch_public, public_file
from segcl_core.corpus.samples import demo_corpus
from segcl_core.jobs.job import Job
from segcl_core.parsing.languages import Language
from segcl_core.translation import N_, _, current_language
from segcl_ui.common.address import Address
from segcl_ui.common.language import remember_labels
from segcl_ui.common.messages import literal, showing_errors
from segcl_ui.common.stored_corpora import Origin, corpus_in, corpus_title, stored_corpora
from segcl_ui.common.visitor import RUN_HASH, visible_runs
from segcl_ui.training.corpus_preview import Upload, previewed_corpus

_DEMOS: dict[str, Language] = {N_("English demo"): "en", N_("Chinese demo"): "zh"}
_FILE, _FOLDER = N_("Your own file"), N_("Your own folder")
_PUBLIC = {corpus.title: name for name, corpus in PUBLIC.items()}
_SAMPLES = (1000, 5000)  # texts
LOADED = "loaded-corpus"  # the session key of the last upload that could be read


def own_corpora() -> dict[str, Origin]:
    """The stored corpora, without the demos. Of several runs on the same texts, the newest stands for all."""
    demos = [demo_corpus(language).name for language in _DEMOS.values()]
    runs = [run for run in visible_runs()[0] if run.has_embeddings and run.manifest.corpus not in demos]
    chosen = st.session_state.get("corpus")
    runs.sort(key=lambda run: run.folder.name == chosen, reverse=True)
    distinct = {run.manifest.checksums.get("texts.json", run.folder): run for run in reversed(runs)}
    return stored_corpora([run for run in runs if run in distinct.values()])


def corpus_input(stored: dict[str, Origin], address: Address | None = None) -> tuple[Corpus | None, Language | None]:
    """The chosen corpus, and its language if it is a demo. An `address` keeps the choice."""
    titles = {title: _(title) for title in _DEMOS} | {key: corpus_title(origin) for key, origin in stored.items()}
    titles |= {title: _(title) for title in (_FILE, _FOLDER, *_PUBLIC)}
    remember_labels("corpus", titles, titles.__getitem__)
    if address:
        choices = {language: title for title, language in _DEMOS.items()} | {"file": _FILE, "folder": _FOLDER}
        choices |= {name: title for title, name in _PUBLIC.items()} | {key: key for key in stored}
        address.bind("corpus", choices, choices[current_language()], "corpus")
    chosen = st.selectbox(
        _("Corpus"),
        titles,
        index=int(current_language() == "zh" and not address),
        format_func=titles.__getitem__,
        help=_(
            "The demo corpora are fictional and model-written. The last two are from the paper and need a download."
        ),
        key="corpus",
        persist_state="session",
    )
    if language := _DEMOS.get(chosen):
        st.caption(literal(demo_corpus(language).summary))
        return demo_corpus(language), language
    with showing_errors():
        if chosen in _PUBLIC:
            return _public_corpus(_PUBLIC[chosen], address), None
        if chosen in stored:
            st.caption(literal((corpus := _with_warnings(stored[chosen])).summary))
            return corpus, None
        st.session_state[LOADED] = None
        if upload := _file() if chosen == _FILE else _folder():
            st.session_state[LOADED] = previewed_corpus(upload)
        return st.session_state[LOADED], None
    return None, None


def choose_corpus_of(job: Job) -> None:
    """After a reload, go back to the corpus of the last job. An upload that has given no run must be given again."""
    name = job.request["corpus"]
    chosen = job.run.folder.name if job.run.has_embeddings else _FILE if PurePosixPath(name).suffix else _FOLDER
    for title, language in _DEMOS.items():
        chosen = title if name == demo_corpus(language).name else chosen
    for title, public in _PUBLIC.items():
        size, _of, whole = name.rpartition("-of-")
        if whole == public_file(public).name and public_file(public).is_file():
            chosen = title
            st.session_state["texts-of-last-job"] = int(size) if size.isdecimal() else 0
    st.session_state["corpus"] = chosen


def _kept(key: str, is_in_uploader: bool) -> Upload | None:
    """Streamlit empties an uploader on a page switch, so the session keeps the upload, and the page says so."""
    if (upload := st.session_state.get(key)) and not is_in_uploader:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(":material/draft: " + literal(_("{name} is still loaded.").format(name=upload.name)))
            st.button(
                _("Remove"), type="tertiary", help=_("Forgets this upload."), on_click=st.session_state.pop, args=[key]
            )
    return upload


def _file() -> Upload | None:
    def keep() -> None:
        file = st.session_state["corpus-file"]
        upload = file and Upload(file.file_id, file.name, lambda layout: read_table(file.getvalue(), file.name, layout))
        st.session_state["file-upload"] = upload

    shown = st.file_uploader(
        _("CSV, TSV, JSON, JSON Lines, Parquet, xlsx, a feed, or a zip of .txt files"),
        help=_("Only a text column is required. Labels colour the map. With a split, training uses only `train` rows."),
        key="corpus-file",
        on_change=keep,
    )
    return _kept("file-upload", bool(shown))


def _folder() -> Upload | None:
    def keep() -> None:
        st.session_state["folder-upload"] = None
        if files := st.session_state["corpus-folder"]:
            contents = {PurePosixPath(file.name): file.getvalue() for file in files}
            key, name = f"{files[-1].file_id}-{len(files)}", next(iter(contents)).parts[0]
            st.session_state["folder-upload"] = Upload(key, name, lambda layout: read_files(contents, name, layout))

    shown = st.file_uploader(
        _("A folder of .txt files, with a sub-folder for each class"),
        accept_multiple_files="directory",
        help=_("For more than a few hundred files, a zip of the folder is much quicker: choose Your own file."),
        key="corpus-folder",
        on_change=keep,
    )
    return _kept("folder-upload", bool(shown))


def _public_corpus(name: str, address: Address | None) -> Corpus | None:
    st.caption(literal(_(PUBLIC[name].about)))
    if not public_file(name).is_file():
        if st.button(
            _("Download {title}").format(title=PUBLIC[name].title),
            icon=":material/download:",
            help=_("Needed only once."),
        ):
            with st.spinner(_("Downloading…"), show_time=True):
                fetch_public(name)
            st.rerun()
        return None
    with st.spinner(_("Reading the corpus…")):
        whole = _read_cached(public_file(name))
    total = len(whole.documents)
    sizes = [*(size for size in _SAMPLES if size < total), total]
    last = st.session_state.get("texts-of-last-job", sizes[0])
    size = st.segmented_control(
        _("Texts"),
        sizes,
        default=None if address else last if last in sizes else total,
        required=True,
        format_func=lambda size: _("All {size:,}").format(size=size) if size == total else f"{size:,}",
        help=_("The random sample is the same every time. Parsing takes most of the time."),
        key=address.bind("texts", sizes, sizes[0], f"texts-{name}") if address else f"texts-{name}",
        persist_state="session",
    )
    return whole.sample(size or sizes[0])


@st.cache_resource(max_entries=2, show_spinner=False, hash_funcs=RUN_HASH)
def _with_warnings(origin: Origin) -> Corpus:
    return replace(corpus := corpus_in(origin), notes=(*corpus_warnings(corpus.documents),))


@st.cache_resource(show_spinner=False)
def _read_cached(file: Path) -> Corpus:
    return read_corpus(file)
