"""The task whose result is random: a view that drops edges."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch_geometric.utils import erdos_renyi_graph

from segcl_core.methods.views import DropEdges
from segcl_core.teaching.lab.copies import bare_graph
from segcl_core.translation import _

_SHARE, _TOLERANCE = 0.3, 0.04  # of about 4,000 edges; the tolerance is four standard deviations of a difference


def mark_drop_edges(function: Callable[..., Any]) -> str:
    whole = erdos_renyi_graph(200, 0.2)
    given = whole.clone()
    first, second, untouched = (function(given, share) for share in (_SHARE, _SHARE, 0.0))
    if first is None:
        raise NotImplementedError
    if not isinstance(first, Tensor) or first.dim() != 2 or len(first) != 2 or first.is_floating_point():
        return _("Return an edge_index: whole numbers, in two rows.")
    edges, kept = _edges(whole), _edges(first)
    engine = DropEdges(_SHARE).damage(bare_graph([(a, b) for a, b in edges if a < b], torch.zeros(200), 1))
    share, expected = (1 - len(some) / len(edges) for some in (kept, _edges(engine.edge_index)))
    faults = {
        _("The input was changed. Return a new tensor, since training needs the whole graph again."): not given.equal(
            whole
        ),
        _("The view has edges that the graph lacks, or has some twice."): not kept <= edges
        or len(kept) < first.shape[1],
        _("An edge is kept in one direction only. Draw once for each pair of nodes."): kept != _edges(first.flip(0)),
        _("You keep an edge with probability p. Drop it with probability p."): abs(1 - share - expected) < _TOLERANCE,
        _(
            "At p = {p}, you drop {share:.0%} of the edges. Draw once for each pair of nodes, and compare with p."
        ).format(p=_SHARE, share=share): abs(share - expected) > _TOLERANCE or _edges(untouched) != edges,
        _("Two calls give the same view. Draw anew each time, and set no seed inside."): kept == _edges(second),
    }
    return next((hint for hint, is_made in faults.items() if is_made), "")


def _edges(edge_index: Tensor) -> set[tuple[int, int]]:
    return {(a, b) for a, b in edge_index.T.tolist()}
