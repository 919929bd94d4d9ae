"""The network that trains any `Method`: it makes the views, encodes them, and hands the pairs to the objective."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder
from segcl_core.methods.objectives import Objective, Pairs
from segcl_core.methods.views import Graphs, View, two_copies


class Composed(Encoder):
    """Anchors come from one damaged copy of the graphs, and positives from another."""

    def __init__(
        self,
        inputs: Inputs,
        config: Config,
        encoder: nn.Module,
        views: Sequence[View],
        objective: Objective,
        level: str,
    ) -> None:
        super().__init__(inputs, config)
        self.damages = [view for view in views if view.damages]
        self.readers = [view for view in views if not view.damages] or [View()]
        self.encoder, self.objective, self.level = encoder, objective, level
        self.target = None if objective.decay is None else deepcopy(encoder).requires_grad_(False)

    def forward(self, batch: TextGraph) -> Tensor:
        return self.encoder(self.pooled(self.inputs, batch), batch.edge_index)

    def graphs(self, batch: TextGraph) -> Graphs:
        x = self.pooled(self.inputs, batch)
        return Graphs(x, batch.edge_index, batch.weight, batch.in_skeleton, batch.batch, batch.num_graphs)

    def step(self, batch: TextGraph) -> dict[str, Tensor]:
        """The mean over the kinds of positive. A kind that no anchor has, as in a batch without edges, counts as 0."""
        all_pairs = self._pairs(self.graphs(batch))
        return {"total": torch.stack([self.objective(p) if len(p.own) else p.anchors.sum() for p in all_pairs]).mean()}

    def _pairs(self, whole: Graphs) -> Iterator[Pairs]:
        first, second = two_copies(whole, self.damages)
        if self.target is None:
            h = self.encoder(first.x, first.edge_index)
            other = self.encoder(second.x, second.edge_index) if self.damages else h
            yield from (self._paired(h, first, other, second, view) for view in self.readers)
            return
        if self.training:
            self._move_target(self.target)
        for own, seen in ((first, second), (second, first)):
            h, other = self.encoder(own.x, own.edge_index), self.target(seen.x, seen.edge_index)
            yield from (self._paired(h, own, other, seen, view) for view in self.readers)

    @torch.no_grad()
    def _move_target(self, target: nn.Module) -> None:
        """BGRL's moving average. It follows the optimiser's last step, so the trainer need not know of it."""
        for slow, fast in zip(target.parameters(), self.encoder.parameters(), strict=True):
            slow.lerp_(fast, 1 - (self.objective.decay or 0))

    def _paired(self, h: Tensor, first: Graphs, other: Tensor, second: Graphs, view: View) -> Pairs:
        """`h` encodes `first`, and `other` encodes `second`. A pair needs both of its halves to have survived."""
        text, texts, of_texts = first.text, first.texts, self.level == "text"
        positives, weight = view.read(other, second)
        own = torch.arange(len(h), device=h.device)
        if self.level != "node" or view.one_per_text:
            positives, weight = text_mean(positives, weight, text, texts), scatter(weight, text, dim_size=texts)
            own = torch.arange(texts, device=h.device) if of_texts else text
        anchor_weight = scatter(first.weight, text, dim_size=texts) if of_texts else first.weight
        whole = ((anchor_weight > 0) & (weight[own] > 0)).nonzero().flatten()

        def anchors(nodes: Tensor) -> Tensor:
            return (text_mean(nodes, first.weight, text, texts) if of_texts else nodes).index_select(0, whole)

        def corrupted() -> Tensor:
            return anchors(self.encoder(first.x[torch.randperm(len(h), device=h.device)], first.edge_index))

        return Pairs(anchors(h), positives, own[whole], corrupted)
