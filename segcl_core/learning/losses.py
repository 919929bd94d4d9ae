"""The paper's losses, Eq. 5 to 10. Every distance is squared and measured from a node's anchor."""

from typing import NamedTuple

import torch
from torch import Tensor


class Losses(NamedTuple):
    event: Tensor
    structure: Tensor
    upper: Tensor
    total: Tensor


def squared_distance(anchors: Tensor, others: Tensor) -> Tensor:
    """The paper's sim(·,·)², over the last axis."""
    return (anchors - others).square().sum(dim=-1)


def distances_to(anchors: Tensor, others: Tensor, sources: Tensor) -> Tensor:
    """`squared_distance(anchors, others[sources])`, as |a|² + |b|² − 2a·b, which needs far less memory."""
    if 4 * len(others) < len(anchors):  # one product of matrices is then the quickest
        products = (anchors @ others.T).gather(1, sources.T).T
    else:
        products = torch.stack([(anchors * others.index_select(0, own)).sum(dim=1) for own in sources])
    lengths = others.square().sum(dim=1).index_select(0, sources.flatten()).view_as(sources)
    return anchors.square().sum(dim=1) + lengths - 2 * products  # (k, nodes)


def triplet_loss(positive: Tensor, negative: Tensor, eta: float) -> Tensor:
    """Eq. 7 and 8: each negative should lie at least `eta` further away than the positive.

    `positive` is (nodes,), `negative` is (k, nodes), and the result is a loss for each node.
    """
    return (positive - negative + eta).relu().mean(dim=0)


def upper_bound_loss(positive: Tensor, negative: Tensor, eta: float, theta: float) -> Tensor:
    """Eq. 9: no negative should lie more than `eta + theta` further away than the positive.

    The printed equation lacks a minus sign, and would push negatives away without end. The positive
    is detached, so that the bound cannot be met by moving the positive away.
    """
    return (negative - positive.detach() - eta - theta).relu().mean(dim=0)


def total_loss(event: Tensor, structure: Tensor, upper: Tensor, w_e: float, w_s: float, w_u: float) -> Losses:
    """Eq. 10, where `w_u` is 1."""
    return Losses(event, structure, upper, w_e * event + w_s * structure + w_u * upper)


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    """Zero where nothing has any weight, as in a batch with no edge."""
    return (values * weights).sum() / weights.sum().clamp(min=1e-9)
