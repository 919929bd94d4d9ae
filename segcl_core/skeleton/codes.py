"""DFS codes: how gSpan writes a pattern down, finds it in a graph, and grows it by one edge.

Yan and Han, "gSpan: Graph-Based Substructure Pattern Mining", ICDM 2002.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self


class Step(NamedTuple):
    """One edge of a DFS code. Vertices are numbered in the order in which the walk reaches them."""

    source: int
    target: int
    source_label: str
    edge_label: str
    target_label: str


Code = tuple[Step, ...]
Embedding = tuple[int, ...]
"""Where a pattern lies in a graph: the graph's vertex for each of the pattern's."""


@dataclass(frozen=True, slots=True)
class LabelledGraph:
    """An undirected graph without loops or parallel edges."""

    labels: Sequence[str]
    neighbours: Sequence[dict[int, str]]  # for each vertex: neighbour -> edge label

    @classmethod
    def from_edges(cls, labels: Sequence[str], edges: Iterable[tuple[int, int, str]]) -> Self:
        neighbours: list[dict[int, str]] = [{} for _ in labels]
        for a, b, label in edges:
            neighbours[a][b] = neighbours[b][a] = label
        return cls(labels, neighbours)


def vertex_labels(code: Code) -> list[str]:
    return [code[0].source_label, *(step.target_label for step in code if step.target > step.source)]


def graph_of(code: Code) -> LabelledGraph:
    return LabelledGraph.from_edges(vertex_labels(code), ((s.source, s.target, s.edge_label) for s in code))


def first_steps(graph: LabelledGraph) -> dict[Step, list[Embedding]]:
    """Every one-edge pattern of a graph, smaller label first, with its embeddings."""
    found = defaultdict(list)
    for a, around in enumerate(graph.neighbours):
        for b, edge_label in around.items():
            if graph.labels[a] <= graph.labels[b]:
                found[0, 1, graph.labels[a], edge_label, graph.labels[b]].append((a, b))
    return {Step(*step): list(embeddings) for step, embeddings in found.items()}


class Frontier:
    """The places where rightmost extension may add an edge to one code."""

    def __init__(self, code: Code) -> None:
        self._labels = vertex_labels(code)
        parents = {step.target: step.source for step in code if step.target > step.source}
        self._last = len(self._labels) - 1
        self._path = [self._last]  # the rightmost path, from the last vertex back to the root
        while self._path[-1]:
            self._path.append(parents[self._path[-1]])
        joined = {step.target for step in code if step.source == self._last}
        self._open = [vertex for vertex in self._path[2:] if vertex not in joined]

    def extensions(self, graph: LabelledGraph, embeddings: Iterable[Embedding]) -> dict[Step, list[Embedding]]:
        """Every way to add an edge, with the embeddings that result.

        A backward edge closes a cycle from the last vertex. A forward edge leads from the rightmost
        path to a new vertex. A label below the root's is passed over: no minimum code has one.
        """
        own, last, labels, neighbours = self._labels, self._last, graph.labels, graph.neighbours
        found: dict[tuple[int, int, str, str], list[Embedding]] = defaultdict(list)
        for embedding in embeddings:
            for vertex in self._open:
                if (closing := neighbours[embedding[last]].get(embedding[vertex])) is not None:
                    found[last, vertex, closing, own[vertex]].append(embedding)
            for vertex in self._path:
                for other, edge_label in neighbours[embedding[vertex]].items():
                    if other not in embedding and labels[other] >= own[0]:
                        found[vertex, last + 1, edge_label, labels[other]].append((*embedding, other))
        return {Step(a, b, own[a], edge, label): grown for (a, b, edge, label), grown in found.items()}


def step_order(step: Step) -> tuple[int, int, str, str, str]:
    """DFS lexicographic order among the extensions of one code: backward edges, then the deepest forward ones."""
    if step.target < step.source:
        return (0, step.target, step.source_label, step.edge_label, step.target_label)
    return (1, -step.source, step.source_label, step.edge_label, step.target_label)


def is_minimum(code: Code) -> bool:
    """Whether no other walk over the same pattern gives a smaller code. Each pattern has one such code."""
    pattern = graph_of(code)
    choices = first_steps(pattern)
    for length, step in enumerate(code, start=1):
        if step != min(choices, key=step_order):
            return False
        if length < len(code):
            choices = Frontier(code[:length]).extensions(pattern, choices[step])
    return True
