"""Objectives: the losses that draw an anchor towards its positive, and what each does against collapse."""

import math
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, softplus
from torch_geometric.nn import BatchNorm

from segcl_core.learning.segcl import shuffle, squared_distance, triplet_loss, upper_bound_loss


class Pairs(NamedTuple):
    """Anchors with their positives. Several anchors may share one positive, as the nodes of a text share its mean."""

    anchors: Tensor  # (pairs, width)
    positives: Tensor  # (positives, width)
    own: Tensor  # (pairs,) each anchor's row in `positives`
    corrupted: Callable[[], Tensor]  # gives (pairs, width): the anchors, encoded again from shuffled inputs

    def own_rows(self, rows: Tensor) -> Tensor:
        return rows.index_select(0, self.own)


class Objective(nn.Module):
    """`forward` gives the loss of some `Pairs`. `width` is that of the encoder's output."""

    decay: float | None = None  # if set, the positives come from a moving average of the encoder, with this decay

    def __init__(self, width: int = 0) -> None:
        super().__init__()

    def forward(self, pairs: Pairs) -> Tensor:
        raise NotImplementedError


class PositivesOnly(Objective):
    """The squared distance of unit vectors. One vector for every input makes it zero, so the encoder collapses."""

    def forward(self, pairs: Pairs) -> Tensor:
        return squared_distance(normalize(pairs.anchors), pairs.own_rows(normalize(pairs.positives))).mean()


class Triplet(Objective):
    """SE-GCL's Eq. 6 between unit vectors, with Eq. 9 if there is a `theta`. The negatives are shuffled positives."""

    def __init__(self, width: int, eta: float = 0.9, theta: float | None = None, negatives: int = 4) -> None:
        super().__init__(width)
        self.eta, self.theta, self.negatives = eta, theta, negatives

    def forward(self, pairs: Pairs) -> Tensor:
        anchors, positives = normalize(pairs.anchors), normalize(pairs.positives)
        positive = squared_distance(anchors, pairs.own_rows(positives))
        negative = distances_to(anchors, positives, shuffle(pairs.own, self.negatives))
        loss = triplet_loss(positive, negative, self.eta)
        if self.theta is not None:
            loss = loss + upper_bound_loss(positive, negative, self.eta, self.theta)
        return loss.mean()


class InfoNCE(Objective):
    """Pick the positive among the negatives, by a softmax of cosines ÷ `temperature`, in both directions.

    With `head`, cosines are taken after a projection head. The negatives are the other pairs' second views and, with
    `both_views`, their first views too. The pairs are dealt into random groups of at most `group`, to bound the cost;
    None makes one group.
    """

    def __init__(
        self, width: int, temperature: float = 0.5, head: bool = True, both_views: bool = True, group: int | None = 256
    ) -> None:
        super().__init__(width)
        self.temperature, self.both_views, self.group = temperature, both_views, group
        self.head = nn.Sequential(nn.Linear(width, width), nn.ELU(), nn.Linear(width, width)) if head else nn.Identity()

    def forward(self, pairs: Pairs) -> Tensor:
        groups = math.ceil(len(pairs.own) / self.group) if self.group else 1
        dealt = torch.randperm(len(pairs.own), device=pairs.own.device)[: len(pairs.own) // groups * groups]
        own = pairs.own[dealt].view(groups, -1)
        first = normalize(self.head(pairs.anchors)).index_select(0, dealt).view(*own.shape, -1)
        second = normalize(self.head(pairs.positives)).index_select(0, own.flatten()).view_as(first)
        no_negative = torch.where(own[:, :, None] == own[:, None, :], -1e4, 0.0)  # (groups, size, size)
        positive = (first * second).sum(dim=2) / self.temperature

        def loss(queries: Tensor, keys: Tensor) -> Tensor:
            scores = [
                torch.baddbmm(no_negative, queries, negatives.mT, alpha=1 / self.temperature).logsumexp(dim=2)
                for negatives in ((keys, queries) if self.both_views else (keys,))
            ]
            return (torch.stack([positive, *scores]).logsumexp(dim=0) - positive).mean()

        return (loss(first, second) + loss(second, first)) / 2


class Infomax(Objective):
    """DGI's: a bilinear discriminator tells the anchors from corrupted ones, given σ(positive) as their summary."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.discriminator = nn.Linear(width, width, bias=False)
        nn.init.xavier_uniform_(self.discriminator.weight[None])  # as its authors do: small, like a bilinear layer's

    def forward(self, pairs: Pairs) -> Tensor:
        summaries = pairs.own_rows(self.discriminator(pairs.positives.sigmoid()))
        real, corrupted = ((h * summaries).sum(dim=1) for h in (pairs.anchors, pairs.corrupted()))
        return softplus(-real).mean() + softplus(corrupted).mean()


class Bootstrap(Objective):
    """BGRL's: predict the positive from the anchor. There are no negatives, and no gradient reaches the positive."""

    def __init__(self, width: int, decay: float = 0.99) -> None:
        super().__init__(width)
        self.decay = decay
        norm = BatchNorm(2 * width, allow_single_element=True)
        self.predictor = nn.Sequential(nn.Linear(width, 2 * width), norm, nn.PReLU(), nn.Linear(2 * width, width))

    def forward(self, pairs: Pairs) -> Tensor:
        targets = pairs.own_rows(normalize(pairs.positives.detach()))
        return squared_distance(normalize(self.predictor(pairs.anchors)), targets).mean()


OBJECTIVES: dict[str, type[Objective]] = {
    "triplet": Triplet,
    "infonce": InfoNCE,
    "infomax": Infomax,
    "bootstrap": Bootstrap,
    "positives": PositivesOnly,
}


def distances_to(anchors: Tensor, others: Tensor, sources: Tensor) -> Tensor:
    """`squared_distance(anchors, others[sources])`, computed as |a|² + |b|² − 2a·b, which needs far less memory."""
    if 4 * len(others) < len(anchors):  # one matrix product is then the fastest
        products = (anchors @ others.T).gather(1, sources.T).T
    else:
        products = torch.stack([(anchors * others.index_select(0, rows)).sum(dim=1) for rows in sources])
    lengths = others.square().sum(dim=1).index_select(0, sources.flatten()).view_as(sources)
    return anchors.square().sum(dim=1) + lengths - 2 * products  # (k, nodes)
