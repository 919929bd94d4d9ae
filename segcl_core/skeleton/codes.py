"""DFS codes: how gSpan writes a pattern, orders patterns, and extends a pattern by one edge.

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
"""One occurrence of a pattern: for each vertex of the pattern, the matching vertex of the graph."""

FEW_EDGES = 5  # with patterns up to this size, looking for twins costs more than it saves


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

    def earlier_twins(self) -> dict[int, int]:
        """For each vertex that has one, the last vertex before it with the same label and the same edges.

        Twins, such as the like leaves of a star, can change places in any embedding. So it is enough to list the
        embeddings that take twins in order: a star of n like leaves then has one embedding, and not n!.
        """
        last: dict[tuple[str, frozenset[tuple[int, str]]], int] = {}
        twins = {}
        for vertex, (label, around) in enumerate(zip(self.labels, self.neighbours, strict=True)):
            if (kind := (label, frozenset(around.items()))) in last:
                twins[vertex] = last[kind]
            last[kind] = vertex
        return twins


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
        self.last = len(self._labels) - 1
        self.path = [self.last]  # the rightmost path, from the last vertex back to the root
        while self.path[-1]:
            self.path.append(parents[self.path[-1]])
        joined = {step.target for step in code if step.source == self.last}
        self.closable = [vertex for vertex in self.path[2:] if vertex not in joined]

    def extensions(self, graph: LabelledGraph, embeddings: Iterable[Embedding]) -> dict[Step, list[Embedding]]:
        """Every way to add an edge, with the embeddings that result.

        A backward edge closes a cycle from the last vertex. A forward edge leads from the rightmost
        path to a new vertex. A label smaller than the root's label is skipped, because no minimum code has one.
        """
        in_code, last, labels, neighbours = self._labels, self.last, graph.labels, graph.neighbours
        found: dict[tuple[int, int, str, str], list[Embedding]] = defaultdict(list)
        for embedding in embeddings:
            for vertex in self.closable:
                if (closing := neighbours[embedding[last]].get(embedding[vertex])) is not None:
                    found[last, vertex, closing, in_code[vertex]].append(embedding)
            for vertex in self.path:
                for other, edge_label in neighbours[embedding[vertex]].items():
                    if other not in embedding and labels[other] >= in_code[0]:
                        found[vertex, last + 1, edge_label, labels[other]].append((*embedding, other))
        return {Step(a, b, in_code[a], edge, label): grown for (a, b, edge, label), grown in found.items()}


def step_order(step: Step) -> tuple[int, int, str, str, str]:
    """DFS lexicographic order among the extensions of one code: backward edges, then the deepest forward ones."""
    if step.target < step.source:
        return (0, step.target, step.source_label, step.edge_label, step.target_label)
    return (1, -step.source, step.source_label, step.edge_label, step.target_label)


def is_minimum(code: Code) -> bool:
    """Whether no other walk over the same pattern gives a smaller code. A pattern has one minimum code."""
    first = code[0][2:]
    if any(step[2:] < first or step[:1:-1] < first for step in code):
        return False  # a walk could start with that edge
    if len(code) == 1:
        return True
    pattern = graph_of(code)
    labels, neighbours = pattern.labels, pattern.neighbours
    walks: list[Embedding] = [step[:2] for step in code if step[2:] == first]  # walks that give the code so far
    walks += [step[1::-1] for step in code if step[:1:-1] == first]
    twins = pattern.earlier_twins() if len(code) > FEW_EDGES else {}
    walks = [walk for walk in walks if twins.keys().isdisjoint(walk)]
    path, degrees = [0, 1], [1, 1]  # of the code so far: its rightmost path, and each vertex's number of edges
    closed = -1  # where the last vertex's latest backward edge ends
    for source, target, _, edge_label, target_label in code[1:]:
        last, same = path[-1], []
        for walk in walks:
            around = neighbours[walk[last]]
            if len(around) > degrees[last]:  # backward edges come first, and the earliest end first
                for vertex in path[:-2]:
                    if vertex > closed and walk[vertex] in around:
                        if target > source or (vertex, around[walk[vertex]]) < (target, edge_label):
                            return False
                        if (vertex, around[walk[vertex]]) == (target, edge_label):
                            same.append(walk)
            if target < source:
                continue
            for vertex in reversed(path):  # then forward edges, from the deepest vertex that has one left
                if vertex < source:
                    break
                if len(around := neighbours[walk[vertex]]) > degrees[vertex]:
                    for other, label in around.items():
                        if other not in walk and (other not in twins or twins[other] in walk):
                            if vertex > source or (label, labels[other]) < (edge_label, target_label):
                                return False
                            if label == edge_label and labels[other] == target_label:
                                same.append((*walk, other))
        if target > source:
            path[path.index(source) + 1 :] = [target]
            degrees.append(0)
        walks, closed = same, target if target < source else -1
        degrees[source] += 1
        degrees[target] += 1
    return True
