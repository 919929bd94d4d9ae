"""The graphs of many texts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from segcl_core.config import Config
from segcl_core.graph.building import build_graph
from segcl_core.graph.structure import Graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.document import Parse
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors
from segcl_core.pipeline.packing import pack_graph, unpack_graph
from segcl_core.pipeline.shards import PARSING_CODE, Results
from segcl_core.support.progress import Progress

GRAPH_CODE = (*PARSING_CODE, "events", "names", "graph")


class Graphs(Sequence[Graph]):
    """The graphs of some texts. Each is unpacked only when it is read, so a large corpus need not fit in memory."""

    def __init__(self, texts: Sequence[str], results: Results) -> None:
        self.texts = texts
        self._results = results

    def at(self, rows: Iterable[int]) -> "Graphs":
        return Graphs([self.texts[row] for row in rows], self._results)

    def packed(self) -> list[tuple[bytes, str]]:
        """The arguments of `unpack_graph` for each text, to send to another process."""
        return [*zip(self._results.of(self.texts), self.texts, strict=True)]

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, row: Any) -> Any:
        return Graphs(self.texts[row], self._results) if isinstance(row, slice) else next(iter(self.at([row])))

    def __iter__(self) -> Iterator[Graph]:
        return map(unpack_graph, self._results.of(self.texts), self.texts)


def build_graphs(
    texts: Sequence[str], parser: Parser, config: Config, progress: Progress, cached: bool = False
) -> Graphs:
    """With `cached`, each shard is kept on disk as it finishes, so no text is parsed twice."""
    return Graphs(texts, graph_results(parser, config, cached).compute(texts, config, progress))


def graph_results(parser: Parser, config: Config, cached: bool) -> Results:
    y, wide = config.y, not config.is_paper
    return Results(partial(packed_graph, y=y, wide=wide), GRAPH_CODE, [y, wide], parser, cached)


def packed_graph(parse: Parse, vectors: WordVectors, y: float, wide: bool) -> bytes:
    return pack_graph(build_graph(extract(parse), vectors, y, wide))
