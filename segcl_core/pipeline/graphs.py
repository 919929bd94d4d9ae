"""The graphs of many texts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from segcl_core.config import Config
from segcl_core.graph.building import build_graph
from segcl_core.graph.structure import Graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.document import Parse
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors
from segcl_core.pipeline.packing import pack_graph, unpack_graph
from segcl_core.pipeline.shards import PARSING_CODE, Results
from segcl_core.support.chunks import by_size
from segcl_core.support.parallel import in_order
from segcl_core.support.progress import Progress

GRAPH_CODE = (*PARSING_CODE, "events", "names", "graph")

Result = TypeVar("Result")


class Graphs(Sequence[Graph]):
    """The graphs of some texts. Each is unpacked only when it is read, so a large corpus need not fit in memory."""

    def __init__(self, texts: Sequence[str], results: Results) -> None:
        self.texts = texts
        self._results = results

    def at(self, rows: Iterable[int]) -> "Graphs":
        return Graphs([self.texts[row] for row in rows], self._results)

    def by_shard(
        self, work: Callable[[list[Graph]], Result], size: int, config: Config, stage: str, progress: Progress
    ) -> Iterator[Result]:
        """In order, the results of `work` on shards of about `size` characters. It runs in several processes."""
        parts, done = [*by_size(self.texts, len, size)], 0
        progress(stage, done, len(self))
        packed = ([*zip(self._results.of(texts), texts, strict=True)] for texts in parts)
        for result, texts in zip(in_order(partial(_unpacked, work), packed, len(parts), config), parts, strict=True):
            progress(stage, done := done + len(texts), len(self))
            yield result

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, row: Any) -> Any:
        return Graphs(self.texts[row], self._results) if isinstance(row, slice) else next(iter(self.at([row])))

    def __iter__(self) -> Iterator[Graph]:
        return map(unpack_graph, self._results.of(self.texts), self.texts)


def _unpacked(work: Callable[[list[Graph]], Result], packed: list[tuple[bytes, str]]) -> Result:
    return work([unpack_graph(*each) for each in packed])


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
