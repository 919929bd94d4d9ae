"""Graphical Mutual Information (Peng et al., 2020), with its paper's five negatives."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus
from torch_geometric.utils import scatter

from segcl_core.config import Config
from segcl_core.evaluation.rivals.on_graphs import graph_epoch, unsupervised
from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder
from segcl_core.methods.gcn import GCN

_NEGATIVES = 5


class GMI(Encoder):
    """A node's embedding should predict its own input, its neighbours' inputs, and which nodes it is linked with."""

    hidden = 512

    def __init__(self, inputs: Inputs, config: Config, labels: Tensor) -> None:
        super().__init__(inputs, config)
        self.encoder = GCN(self.inputs.shape[1], self.hidden, depth=1)
        self.discriminators = nn.Linear(self.hidden, 2 * self.inputs.shape[1], bias=False)

    def forward(self, batch: TextGraph) -> Tensor:
        return self.encoder(self.pooled(self.inputs, batch), batch.edge_index)

    def step(self, batch: TextGraph) -> dict[str, Tensor]:
        x, (source, target) = self.pooled(self.inputs, batch), batch.edge_index
        h = self.encoder(x, batch.edge_index)
        own, near = self.discriminators(h).chunk(2, dim=1)
        neighbours = scatter(x.index_select(0, source), target, dim_size=len(x), reduce="mean")
        nodes = torch.arange(len(x), device=x.device).float()  # before macOS 15, MPS has no maximum of whole numbers
        partner = nodes.scatter_reduce(0, target, source.float(), "amax", include_self=False).long()
        linked = h.index_select(0, partner) / self.hidden**0.5  # one edge of each node replaces the dense adjacency
        return {"total": _jensen_shannon(own, x) + _jensen_shannon(near, neighbours) + _jensen_shannon(h, linked)}


def _jensen_shannon(queries: Tensor, keys: Tensor) -> Tensor:
    """Minus the estimate of their mutual information. The nodes of a random group are each other's negatives."""
    size = min(_NEGATIVES + 1, len(keys))
    order = torch.randperm(len(keys), device=keys.device)[: len(keys) // size * size]
    queries, keys = (rows.index_select(0, order).view(-1, size, rows.shape[1]) for rows in (queries, keys))
    scores, is_own = queries @ keys.mT, torch.eye(size, device=keys.device)  # (groups, size, size)
    return (is_own * softplus(-scores) + (1 - is_own) * softplus(scores) / _NEGATIVES).sum(dim=2).mean()


score, time_epoch = partial(unsupervised, GMI), partial(graph_epoch, GMI)
