"""gSpan: mine the connected patterns that many graphs share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from segcl_core.errors import SEGCLError
from segcl_core.skeleton.codes import FEW_EDGES, Code, Frontier, LabelledGraph, is_minimum, step_order
from segcl_core.skeleton.growth import Database, Extensions, GrowthPoints, Projection
from segcl_core.support.progress import Progress, silent, tracked
from segcl_core.translation import N_

_MOST_CANDIDATES = 10_000_000  # edges to follow at once, which take about 0.5 GB; a large database may have more
_Batch = tuple[list[Code], list[GrowthPoints], Projection]
_Largest = dict[int, tuple[str, str]]  # by vertex, the (edge, target) labels of its largest frequent forward edge


@dataclass(frozen=True, slots=True)
class Mined:
    supports: dict[Code, int]  # each frequent pattern's minimum code -> how many graphs contain it; in DFS order
    cut_short: bool  # `max_embeddings` was reached, so a support may be too low or a pattern missing


def mine(
    graphs: Sequence[LabelledGraph],
    min_support: int,
    max_edges: int | None = None,
    max_embeddings: int | None = None,
    progress: Progress = silent,
    without: Callable[[Code], bool] = lambda _: False,
) -> Mined:
    """Every connected pattern of at least one edge that occurs in `min_support` or more graphs.

    `max_embeddings` bounds the work on hubs and cliques: only that many embeddings of a pattern in
    one graph are grown further. Without it the result is exact, or an error says that it would need too much memory.
    A pattern for which `without` is true is left out, with all that grow from it.
    """
    database = Database(graphs, min_support, skip_twins=max_edges is None or max_edges > FEW_EDGES)
    most_candidates = _MOST_CANDIDATES + 100 * sum(len(around) for graph in graphs for around in graph.neighbours)
    supports: dict[Code, int] = {}
    cut_short = False

    def record_new(parents: Sequence[Code], frequent: Extensions) -> Iterator[_Batch]:
        """Record each frequent extension that is a new pattern, and yield those that may grow further."""
        growing, largest = {}, _largest_edges(frequent)
        for number, (parent, step, support) in enumerate(frequent.found):
            code = (*parents[parent], step)
            if not without(code) and is_minimum(code):  # any other code repeats a pattern found elsewhere
                supports[code] = support
                if len(code) != max_edges:
                    growing[number] = (code, _growth_points(code, largest[parent]))
        for numbers, projection in frequent.projections(list(growing), max_embeddings):
            yield [growing[n][0] for n in numbers], [growing[n][1] for n in numbers], projection

    seeds = list(record_new([()], database.first_edges()))
    for seed in tracked(seeds, N_("Mining patterns"), len(seeds), progress):
        stack = [seed]
        while stack:
            codes, points, projection = stack.pop()
            cut_short |= projection.is_cut
            if max_embeddings is None and database.candidates(projection) > most_candidates:
                raise SEGCLError(
                    N_(
                        "A pattern of {edges} edges lies in the graphs in too many ways to list them. Give a "
                        "--max-edges of at most {edges}, or a higher --min-support."
                    ).format(edges=min(map(len, codes)))
                )
            stack += record_new(codes, database.extensions(projection, points))
    in_order = sorted(supports, key=lambda code: [step_order(step) for step in code])
    return Mined({code: supports[code] for code in in_order}, cut_short)


def _largest_edges(frequent: Extensions) -> dict[int, _Largest]:
    largest: dict[int, _Largest] = defaultdict(dict)
    for parent, step, _ in frequent.found:
        if step.target > step.source:
            largest[parent][step.source] = max(step[3:], largest[parent].get(step.source, step[3:]))
    return largest


def _growth_points(code: Code, largest: Mapping[int, tuple[str, str]]) -> GrowthPoints:
    """The vertices at which an extension can still be frequent and have a minimum code.

    An old vertex can gain only an edge that was frequent before the code's last step too. In a minimum
    code, that edge is no smaller than the one by which the rightmost path leaves the vertex.
    """
    frontier = Frontier(code)
    leaving = {step.source: step[3:] for step in code if step.target > step.source}
    growing = (vertex for vertex in frontier.path[1:] if vertex in largest and largest[vertex] >= leaving[vertex])
    return GrowthPoints(frontier.last, [frontier.last, *growing], frontier.closable)
