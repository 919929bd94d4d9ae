"""A method's two copies of one graph: what each has kept, and what an anchor and its positive are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from segcl_core.learning.seeding import seeded
from segcl_core.learning.segcl import neighbourhood
from segcl_core.methods.method import Method
from segcl_core.methods.views import Graphs, View, two_copies

Edges = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Copy:
    """A graph after a method's damage."""

    graphs: Graphs
    nodes: list[bool]  # whether each is kept
    edges: list[bool]
    inputs: list[bool]


def bare_graph(edges: Edges, in_skeleton: Tensor, inputs: int) -> Graphs:
    """Every input is 1, so that a masked one shows."""
    ends, ones = torch.tensor(edges, dtype=torch.long).view(-1, 2).T, torch.ones(len(in_skeleton))
    x = ones[:, None].expand(-1, inputs)
    return Graphs(x, torch.cat([ends, ends.flip(0)], dim=1), ones, in_skeleton, torch.zeros_like(ones).long(), 1)


def drawn_copies(graphs: Graphs, edges: Edges, method: Method, seed: int) -> list[Copy]:
    """The copy that gives the anchors, and the one that gives the positives."""
    with seeded(seed):
        return [_copy(copy, edges) for copy in two_copies(graphs, method.build_views())]


def _copy(graphs: Graphs, edges: Edges) -> Copy:
    kept = {*map(tuple, graphs.edge_index.T.tolist())}
    return Copy(graphs, (graphs.weight > 0).tolist(), [edge in kept for edge in edges], (graphs.x[0] != 0).tolist())


def heard(copy: Copy, depth: int, nodes: Sequence[int]) -> dict[int, list[int]]:
    """For each of `nodes`, the nodes whose inputs reach it through `depth` layers."""

    def encoded(h: Tensor) -> Tensor:
        for _ in range(depth):
            h = neighbourhood(h, copy.graphs.edge_index, self_loops=True)
        return h

    return _sources(encoded, copy, nodes)


def positives(copy: Copy, method: Method, nodes: Sequence[int]) -> dict[str, dict[int, list[int]]]:
    """For each kind of positive and each of `nodes`, the nodes of `copy` that its positive is made of."""

    def of_view(view: View) -> dict[int, list[int]]:
        def read(h: Tensor) -> Tensor:
            rows, weight = view.read(h, copy.graphs)
            rows = rows * weight[:, None]
            return rows.sum(dim=0).expand_as(rows) if method.level != "node" or view.one_per_text else rows

        return _sources(read, copy, nodes)

    readers = {name: view for name, view in zip(method.views, method.build_views(), strict=True) if not view.damages}
    return {name: of_view(view) for name, view in (readers or {"same": View()}).items()}


def _sources(function: Callable[[Tensor], Tensor], copy: Copy, nodes: Sequence[int]) -> dict[int, list[int]]:
    """The kept nodes on which a node's row of `function` depends. Each of `nodes` follows a column of its own."""
    h = torch.ones(len(copy.nodes), len(nodes), requires_grad=True)
    function(h * copy.graphs.weight[:, None])[[*nodes], range(len(nodes))].sum().backward()
    assert h.grad is not None
    return {node: column.nonzero().flatten().tolist() for node, column in zip(nodes, h.grad.T, strict=True)}
