"""The task of one step of gSpan: the frequent rightmost extensions of a DFS code. Only the nodes have labels."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import Any

import networkx as nx

from segcl_core.skeleton.codes import Code, Embedding, Frontier, LabelledGraph, Step, first_steps
from segcl_core.translation import _

Edge = tuple[int, int, str, str]

# Each begins with the smallest label, since the engine skips the extensions by a label smaller than the first.
_CODES = (
    [(0, 1, "A", "B")],
    [(0, 1, "A", "B"), (1, 2, "B", "C")],
    [(0, 1, "A", "B"), (1, 2, "B", "B"), (1, 3, "B", "C")],
    [(0, 1, "A", "B"), (1, 2, "B", "C"), (2, 0, "C", "A")],
    [(0, 1, "A", "B"), (1, 2, "B", "C"), (0, 3, "A", "C")],
)


def mark_grow(function: Callable[..., Any]) -> str:
    for edges in _CODES:
        graphs = [*_graphs(len(edges))]
        code = tuple(Step(i, j, a, "", b) for i, j, a, b in edges)
        matches, supports = _search(code, graphs)
        for needed in sorted({1, *supports.values()}):
            if (given := function([*edges], deepcopy(graphs), deepcopy(matches), needed)) is None:
                raise NotImplementedError
            if not isinstance(given, Mapping) or not all(isinstance(e, tuple) and len(e) == 4 for e in given):
                return _("Return a dict from each new edge (i, j, label of i, label of j) to its support.")
            if hint := _difference(given, supports, needed, edges, Frontier(code)):
                return hint
    return ""


def _graphs(seed: int) -> Iterator[nx.Graph]:
    draw = random.Random(seed)
    for _number in range(12):
        graph = nx.gnm_random_graph(8, 12, seed=draw)
        nx.set_node_attributes(graph, {node: draw.choice("ABC") for node in graph}, "label")
        yield graph


def _search(code: Code, graphs: list[nx.Graph]) -> tuple[list[list[Embedding]], Counter[Edge]]:
    """The code's matches in each graph, and the support of each extension."""
    matches, supports = [], Counter[Edge]()
    for graph in graphs:
        labels = [label for _node, label in graph.nodes(data="label")]
        labelled = LabelledGraph.from_edges(labels, ((a, b, "") for a, b in graph.edges))
        steps, found = first_steps(labelled), []
        for length, step in enumerate(code, start=1):
            found = steps.get(step, [])
            steps = Frontier(code[:length]).extensions(labelled, found)
        matches.append(found)
        supports.update((step.source, step.target, step.source_label, step.target_label) for step in steps)
    return matches, supports


def _difference(given: Mapping[Edge, int], supports: Counter[Edge], needed: int, code: list[Edge], at: Frontier) -> str:
    expected = {edge for edge, support in supports.items() if support >= needed}
    extra, missing = given.keys() - expected, expected - given.keys()
    old = {frozenset(edge[:2]) for edge in code}
    too_high = [edge for edge in given if given[edge] > supports[edge]]
    faults = {
        _("A new vertex gets the next number: the last vertex’s, plus 1."): any(
            i < j != at.last + 1 for i, j, *_l in extra
        ),
        _("An edge that the code already has is added again."): any(frozenset(edge[:2]) in old for edge in extra),
        _("A forward edge may start only on the rightmost path."): any(
            i < j and i not in at.path for i, j, *_l in extra
        ),
        _("A backward edge leads only from the last vertex to the rightmost path."): any(
            j < i and (i != at.last or j not in at.path) for i, j, *_l in extra
        ),
        _(
            "A support is too high. Count graphs, not matches; and a forward edge must reach a node outside the match."
        ): too_high,
        _("Extensions with less than the minimum support must be pruned."): extra,
        _("A support that equals the minimum is enough."): needed > 1 and any(supports[e] == needed for e in missing),
        _("Backward edges are missing: those from the last vertex that close a cycle."): any(
            j < i for i, j, *_l in missing
        ),
        _("Forward edges are missing. They may start at any vertex of the rightmost path."): missing,
        _("A support is too low. Try every match in every graph."): any(given[e] < supports[e] for e in given),
    }
    return next((hint for hint, is_made in faults.items() if is_made), "")
