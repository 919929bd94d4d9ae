"""Compare our gSpan with `gspan-mining`, and the time for mining and matching with the time for parsing."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measuring import Figure, medians, timed
from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.graph.building import build_graph
from segcl_core.graph.structure import Graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.parser import Parser
from segcl_core.skeleton.graph_file import parse_graphs
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.patterns import mine_corpus
from segcl_core.skeleton.scripts import Scripts
from segcl_core.skeleton.scripts.acts import acts_of
from segcl_core.skeleton.scripts.kinds import kinds_of
from segcl_core.skeleton.scripts.mining import mine_scripts
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.extras import require_extra

_SUPPORT = 84


def against_peer(database: Path, scratch: Path) -> Iterator[Figure]:
    """Both miners read the file and collect each pattern's support."""
    require_extra("bench", "gspan_mining", "The gspan benchmark")
    from gspan_mining import gSpan

    theirs: list[int] = []

    class Peer(gSpan):
        def _report(self, projected: Any) -> None:  # the original prints every pattern, and fails on pandas 3
            theirs.append(self._support)

    def ours() -> list[int]:
        return sorted(mine(parse_graphs(database.read_text()), _SUPPORT).supports.values())

    _, seconds = timed(Peer(database, _SUPPORT, min_num_vertices=2).run)
    if ours() != sorted(theirs):
        raise SystemExit("The two miners disagree.")
    yield Figure(f"gSpan, {database.stem} at support {_SUPPORT}", medians([ours])[0], "`gspan-mining`", seconds, 0.1)


def against_parsing(corpus: Path, scratch: Path) -> Iterator[Figure]:
    documents, config = read_corpus(corpus).documents, Config()
    texts = [document.text for document in documents]
    parser = Parser(language_of(texts), "spacy")
    parser.parse(texts[0])  # load the model before the clock starts
    gc.collect()  # and again below, so that neither clock pays for the garbage of the work before it
    parses, parsing = timed(lambda: list(parser.parse_all(texts)))
    graphs = [build_graph(extract(parse), parser.vectors, config.y) for parse in parses]
    del parses
    gc.collect()
    library, mining = timed(lambda: mine_corpus(graphs, config))
    _, matching = timed(lambda: [find_skeleton(graph, library, config).nodes for graph in graphs])
    _, scripts = timed(lambda: _scripts(graphs, [document.label for document in documents]))
    work = f"Mining patterns and scripts, and matching, {len(texts):,} articles"
    yield Figure(work, mining + matching + scripts, "parsing them", parsing, 0.2)


def _scripts(graphs: list[Graph], labels: list[str]) -> Scripts:
    acts = [*map(acts_of, graphs)]
    return mine_scripts(acts, kinds_of(acts, labels), {})
