"""The choice of what the lab trains on."""

from dataclasses import replace
from typing import Any

import streamlit as st

from segcl_core.config import Config
from segcl_core.runs.run import Run
from segcl_core.support.progress import Progress
from segcl_core.teaching.lab import graphs
from segcl_core.teaching.lab.data import MOST_TEXTS, OPENING, LabData, corpus_data, demo_data
from segcl_core.teaching.lab.edge_lists import File, read_graph
from segcl_core.translation import N_, _, current_language
from segcl_ui.common.address import Address
from segcl_ui.common.language import remember_labels
from segcl_ui.common.messages import progress_line, show_notes
from segcl_ui.common.stored_corpora import Origin, corpus_in, corpus_title, stored_corpora
from segcl_ui.common.visitor import RUN_HASH, visible_runs

GRAPHS = {
    "communities": N_("Communities"),
    "karate": N_("Karate club"),
    "cora": N_("Cora (citations)"),
    "edges": N_("Your own edge list…"),
}
DEMOS = {"en": N_("English demo"), "zh": N_("Chinese demo")}
_HOMOPHILIES = [twentieths / 20 for twentieths in range(21)]
_FILE_TYPES = ["csv", "tsv", "txt", "edges", "edgelist", "cites", "xlsx"]


class DataChoice:
    """Binds the address. `show_controls` then belongs in the toolbar, and `loaded` below it."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._own = stored_corpora([run for run in visible_runs()[0] if not run.is_built_in])
        is_of_texts = "demo" not in address.opened and "a" in address.opened  # all presets can train on texts
        if is_of_texts:
            address.opened["demo"] = current_language()
        self.name: str = st.session_state[address.bind("demo", [*GRAPHS, *DEMOS, *self._own], "communities")]
        address.bind("homophily", _HOMOPHILIES, graphs.HOMOPHILY, omit_default=True)
        address.bind("noise", range(17), graphs.NOISE, omit_default=True)
        self.has_events = self.name not in GRAPHS

    def show_controls(self) -> None:
        def widget(name: str) -> dict[str, Any]:
            return {"key": f"lab-{name}", "persist_state": "session"}

        titles = {name: _(title) for name, title in (GRAPHS | DEMOS).items()}
        titles |= {name: corpus_title(origin) for name, origin in self._own.items()}
        remember_labels("lab-demo", titles, titles.__getitem__)
        help = _(
            "One ordinary graph, whose nodes are the points; or a corpus, whose texts are. Your runs are here too."
        )
        st.selectbox(_("Train on"), titles, format_func=titles.__getitem__, help=help, width=210, **widget("demo"))
        if self.name == "communities":
            help = _(
                "The share of edges that join two nodes of one class. At 33%, the edges say nothing of the classes."
            )
            form = "{:.0%}".format
            st.select_slider(
                _("Homophily"), _HOMOPHILIES, format_func=form, help=help, width=150, **widget("homophily")
            )
            help = _("A node’s features are its class’s mean plus noise. This is how many times longer the noise is.")
            st.slider(_("Feature noise"), 0, 16, help=help, width=150, **widget("noise"))

    def loaded(self) -> LabData | None:
        """None while an upload is awaited."""
        if self.name == "edges":
            return _uploaded(self._address)
        if self.name in GRAPHS:
            settings = (st.session_state["lab-homophily"], st.session_state["lab-noise"])
            with st.spinner(_("Loading the graph")):
                return _graph(self.name, *settings if self.name == "communities" else ())
        if self.name in self._own:
            with progress_line() as progress:
                data = _own_corpus(self._own[self.name], progress)
            text = _("The lab reads at most {texts} texts, and the first {characters:,} characters of each.")
            st.caption(text.format(texts=MOST_TEXTS, characters=OPENING))
            return data
        return demo_data("zh" if self.name == "zh" else "en")


@st.cache_resource(max_entries=16, show_spinner=False)
def _graph(name: str, *settings: float) -> LabData:
    makers: dict[str, Any] = {"communities": graphs.communities, "karate": graphs.karate_club, "cora": graphs.cora}
    return LabData.of_graph(makers[name](*settings))


def _own_corpus(origin: Origin, progress: Progress) -> LabData:
    """It is kept in the session, because a cached function may not draw its progress."""
    key = RUN_HASH[Run](origin) if isinstance(origin, Run) else origin.key
    if st.session_state.get("lab-corpus", [None])[0] != key:
        config = Config()
        if isinstance(origin, Run):
            config = replace(origin.manifest.config, parser=origin.trusted_parser(), preset="default")
        st.session_state["lab-corpus"] = key, corpus_data(corpus_in(origin), config, progress)
    return st.session_state["lab-corpus"][1]


def _uploaded(address: Address) -> LabData | None:
    first, second = st.columns(2)
    help = _("A row for each edge, with the names of its two nodes: source,target. Directions are ignored.")
    edges = first.file_uploader(_("Edge list"), _FILE_TYPES, help=help, key="lab-edge-file")
    help = _("A header row, and a row for each node: its id, its label if it has one, and any columns of numbers.")
    tables = second.file_uploader(
        _("Labels and features (optional)"), _FILE_TYPES, accept_multiple_files=True, help=help, key="lab-node-files"
    )
    address.watch("lab-edge-file", "lab-node-files")
    if edges is None:
        st.caption(_("An edge list has two nodes in each row, such as: Ann,Bob. The files are not stored."))
        return None
    data, notes = _read(*(File(file.name, file.getvalue()) for file in (edges, *tables)))
    show_notes(notes)
    return data


@st.cache_resource(max_entries=4, show_spinner=False)
def _read(edges: File, *tables: File) -> tuple[LabData, list[str]]:
    graph, notes = read_graph(edges, tables)
    return LabData.of_graph(graph), notes
