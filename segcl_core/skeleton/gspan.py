"""gSpan: mine the connected patterns that many graphs share, and find mined patterns in a new graph."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from segcl_core.progress import Progress, silent, tracked
from segcl_core.skeleton.codes import (
    Code,
    Embedding,
    Frontier,
    LabelledGraph,
    Step,
    first_steps,
    is_minimum,
    step_order,
)

_Projection = dict[int, list[Embedding]]  # a pattern's embeddings in each graph that holds it


@dataclass(frozen=True, slots=True)
class Mined:
    supports: dict[Code, int]  # each frequent pattern's minimum code -> how many graphs hold it
    cut_short: bool  # `max_embeddings` was reached, so a support may be too low or a pattern missing


@dataclass(frozen=True, slots=True)
class Matched:
    embeddings: dict[Code, list[Embedding]]
    cut_short: bool


def mine(
    graphs: Sequence[LabelledGraph],
    min_support: int,
    max_edges: int | None = None,
    max_embeddings: int | None = None,
    progress: Progress = silent,
) -> Mined:
    """Every connected pattern of at least one edge that `min_support` graphs hold.

    `max_embeddings` bounds the work on hubs and cliques: only that many embeddings of a pattern in
    one graph are grown further.
    """
    graphs = without_rare_edges(graphs, min_support)
    supports: dict[Code, int] = {}
    cut_short = False
    seeds = _frequent(((i, first_steps(graph)) for i, graph in enumerate(graphs)), min_support)
    for step, projection in tracked(seeds, "Mining patterns", len(seeds), progress):
        stack: list[tuple[Code, _Projection]] = [((step,), projection)]
        while stack:
            code, projection = stack.pop()
            supports[code] = len(projection)
            if len(code) == max_edges:
                continue
            cut_short |= max_embeddings is not None and max(map(len, projection.values())) > max_embeddings
            frontier = Frontier(code)
            grown = ((i, frontier.extensions(graphs[i], found[:max_embeddings])) for i, found in projection.items())
            for extension, child in reversed(_frequent(grown, min_support)):
                if is_minimum(longer := (*code, extension)):  # any other code repeats a pattern found elsewhere
                    stack.append((longer, child))
    return Mined(supports, cut_short)


def match(graph: LabelledGraph, codes: Container[Code], max_edges: int, max_embeddings: int | None = None) -> Matched:
    """Where mined patterns lie in a graph. `codes` must hold the prefixes of its codes, as `mine`'s do."""
    found: dict[Code, list[Embedding]] = {}
    cut_short = False
    stack: list[tuple[Code, Mapping[Step, list[Embedding]]]] = [((), first_steps(graph))]
    while stack:
        prefix, extensions = stack.pop()
        for step, embeddings in extensions.items():
            if (code := (*prefix, step)) in codes:
                found[code] = embeddings[:max_embeddings]
                cut_short |= len(found[code]) < len(embeddings)
                if len(code) < max_edges:
                    stack.append((code, Frontier(code).extensions(graph, found[code])))
    return Matched(found, cut_short)


def _frequent(
    extensions: Iterable[tuple[int, dict[Step, list[Embedding]]]], min_support: int
) -> list[tuple[Step, _Projection]]:
    """Support pruning: gather each graph's extensions, and keep those that enough graphs have."""
    projections: dict[Step, _Projection] = defaultdict(dict)
    for graph, steps in extensions:
        for step, embeddings in steps.items():
            projections[step][graph] = embeddings
    kept = [(step, projection) for step, projection in projections.items() if len(projection) >= min_support]
    return sorted(kept, key=lambda pair: step_order(pair[0]))


def without_rare_edges(graphs: Sequence[LabelledGraph], min_support: int) -> list[LabelledGraph]:
    """The paper's G_new: an edge that is rare by itself is in no frequent pattern."""
    steps = Counter(step for graph in graphs for step in first_steps(graph))
    return [
        LabelledGraph.from_edges(
            graph.labels,
            (
                (a, b, step.edge_label)
                for step, pairs in first_steps(graph).items()
                if steps[step] >= min_support
                for a, b in pairs
            ),
        )
        for graph in graphs
    ]
