"""gSpan beside `gspan-mining` on a graph database, or mining and matching beside parsing on a corpus.

python benchmarks/gspan.py graphs DATABASE --min-support N    (needs `pip install gspan-mining`)
python benchmarks/gspan.py corpus CORPUS [--every N]

Times are process CPU seconds.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.events.reading import read
from segcl_core.graph.building import build_graph
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.parser import Parser
from segcl_core.skeleton.graph_file import parse_graphs
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.patterns import mine_corpus
from segcl_core.skeleton.selection import find_skeleton

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def against_peer(database: Path, min_support: int) -> dict[str, float]:
    """Both read the file and collect each pattern's support. Ours is the median of five runs."""
    from gspan_mining import gSpan

    theirs: list[int] = []

    class Peer(gSpan):
        def _report(self, projected: Any) -> None:  # its own prints every pattern, and fails on pandas 3
            theirs.append(self._support)

    _, peer_seconds = timed(Peer(database, min_support, min_num_vertices=2).run)
    runs = [timed(lambda: mine(parse_graphs(database.read_text()), min_support)) for _ in range(5)]
    if sorted(runs[0][0].supports.values()) != sorted(theirs):
        raise SystemExit("The two miners disagree.")
    seconds = median(seconds for _, seconds in runs)
    return {"patterns": len(theirs), "ours": seconds, "gspan_mining": peer_seconds, "speed_up": peer_seconds / seconds}


def against_parsing(corpus: Path, every: int) -> dict[str, float]:
    texts, config = read_corpus(corpus).texts[::every], Config()
    parser = Parser(language_of(texts), "spacy")
    parser.parse(texts[0])  # loading the model is not parsing
    parses, parsing = timed(lambda: list(parser.parse_all(texts)))
    graphs = [build_graph(read(parse), parser.vectors, config.y) for parse in parses]
    del parses
    library, mining = timed(lambda: mine_corpus(graphs, config))
    _, matching = timed(lambda: [find_skeleton(graph, library, config).nodes for graph in graphs])
    return {
        "texts": len(texts),
        "patterns": len(library.supports),
        "parsing": parsing,
        "mining": mining,
        "matching": matching,
        "share_of_parsing": (mining + matching) / parsing,
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("kind", choices=("graphs", "corpus"))
    arguments.add_argument("file", type=Path)
    arguments.add_argument("--min-support", type=int, default=84, help="graphs that must hold a pattern")
    arguments.add_argument("--every", type=int, default=1, help="take every Nth text")
    options = arguments.parse_args()
    if options.kind == "graphs":
        figures = against_peer(options.file, options.min_support)
    else:
        figures = against_parsing(options.file, options.every)
    print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
