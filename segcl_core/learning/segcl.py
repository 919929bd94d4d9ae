"""SE-GCL: equations 1 to 10 of the paper, in order.

`h` always has a row for each node of a batch of texts: (nodes, dimensions). `paper.py` calls Eq. 1 to 4 as the paper
does. `default.py` takes the same losses, and passes in its own anchors and positives as `Contrast`s.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from segcl_core.config import Config
from segcl_core.features.bags import group_sums
from segcl_core.features.batches import text_mean
from segcl_core.learning.kernels import edge_sums


def mlp_layer(h: Tensor, linear: nn.Module) -> Tensor:
    """Eq. 1: sigmoid(H·W + b). Two of these layers turn a node's input into its anchor."""
    return linear(h).sigmoid()


def shuffle(h: Tensor, k: int) -> Tensor:
    """Eq. 2: `k` negatives for each node, from shuffling the rows of the whole batch."""
    orders = torch.cat([torch.randperm(len(h), device=h.device) for _ in range(k)])
    return h.index_select(0, orders).view(k, *h.shape)  # (k, nodes, dimensions)


def gcn_layer(h: Tensor, linear: nn.Module, rho: Tensor, edge_index: Tensor) -> Tensor:
    """Eq. 3 before its activation: Ã · ρ · concat(H, mean of neighbours) · W. This gives the structure positive.

    The product with W is computed as H·W₁ + mean(H·W₂), which is faster. `rho` is (nodes, 1).
    """
    source, target = edge_index
    own, sent = linear(h).chunk(2, dim=1)
    joined = own + edge_sums(sent, source, target, weight=1 / degree(target, h)[target])
    return neighbourhood(joined * rho, edge_index, self_loops=True)


def neighbourhood(h: Tensor, edge_index: Tensor, self_loops: bool = False) -> Tensor:
    """Ã·H in Eq. 3, where Ã = D^-½ A D^-½. With `self_loops`, each node is also its own neighbour.

    `edge_sums` gives each node the sum of weight × h[source] over the edges that lead to it.
    """
    loops = torch.arange(len(h) if self_loops else 0, device=h.device)
    source, target = (torch.cat([ends, loops]) for ends in edge_index)
    scale = degree(target, h).clamp(min=1).rsqrt()
    return edge_sums(h, source, target, weight=scale[source] * scale[target])


def degree(target: Tensor, h: Tensor) -> Tensor:
    """D in Eq. 3: how many edges lead to each node."""
    return group_sums(h.new_ones(len(target)), target, len(h))


def skeleton_mean(h: Tensor, weight: Tensor, in_skeleton: Tensor, text: Tensor, texts: int) -> Tensor:
    """Eq. 4: the event positive of each text is the mean of its skeleton, or of all its nodes if it has no skeleton."""
    has_skeleton = group_sums(in_skeleton.to(h.dtype), text, texts) > 0
    return text_mean(h, weight * (in_skeleton | ~has_skeleton[text]), text, texts)  # (texts, dimensions)


def squared_distance(anchors: Tensor, others: Tensor) -> Tensor:
    """Eq. 5 compares distances from the anchor. This is the paper's sim(·,·)², over the last axis."""
    return (anchors - others).square().sum(dim=-1)


def triplet_loss(positive: Tensor, negative: Tensor, eta: float) -> Tensor:
    """Eq. 6: each negative should lie at least `eta` further from the anchor than the positive.

    Both are squared distances: `positive` is (nodes,), and `negative` is (k, nodes). The result is (nodes,).
    """
    return (positive - negative + eta).relu().mean(dim=0)


class Contrast(NamedTuple):
    """The squared distances from the anchors to one kind of positive, and to the negatives."""

    positive: Tensor  # (nodes,)
    negative: Tensor  # (k, nodes)
    weight: Tensor  # (nodes,) the node's weight in the loss; zero if it has no positive of this kind
    # For the lesson, which shows what the distances were measured between:
    sources: Tensor | None = None  # (k, nodes) the node that each negative was shuffled from
    anchors: Tensor | None = None  # (nodes, dimensions)
    positives: Tensor | None = None  # (nodes, dimensions)

    def mean(self, losses: Tensor) -> Tensor:
        """The weighted mean over the nodes. It is zero if no node has a weight, as in a batch without edges."""
        return (losses * self.weight).sum() / self.weight.sum().clamp(min=1e-9)


def margin_loss(contrast: Contrast, eta: float) -> Tensor:
    """Eq. 7 and 8: ζₛ is Eq. 6 with the structure positive, and ζₑ is Eq. 6 with the event positive."""
    return triplet_loss(contrast.positive, contrast.negative, eta)


def upper_bound_loss(positive: Tensor, negative: Tensor, eta: float, theta: float) -> Tensor:
    """Eq. 9: no negative should lie more than `eta + theta` further from the anchor than the positive.

    The printed equation lacks a minus sign, and would push negatives away without end. The positive
    is detached, so that the bound cannot be met by moving the positive away.
    """
    return (negative - positive.detach() - eta - theta).relu().mean(dim=0)


class Losses(NamedTuple):
    event: Tensor
    structure: Tensor
    upper: Tensor
    total: Tensor


def total_loss(event: Contrast, structure: Contrast, config: Config, per_node: bool = False) -> Losses:
    """Eq. 10: ζ = Wₑ·ζₑ + Wₛ·ζₛ + Wᵤ·ζᵤ. The paper has Wᵤ = 1. ζᵤ is the mean over both kinds of positive.

    Each loss is one number for the batch. With `per_node`, it is the loss that each node would have alone.
    """

    def reduce(contrast: Contrast, losses: Tensor) -> Tensor:
        return losses * (contrast.weight > 0) if per_node else contrast.mean(losses)

    eta, theta = config.eta, config.theta
    zeta_e, zeta_s = (reduce(c, margin_loss(c, eta)) for c in (event, structure))
    bound_e, bound_s = (reduce(c, upper_bound_loss(c.positive, c.negative, eta, theta)) for c in (event, structure))
    zeta_u = (bound_e + bound_s) / 2
    total = config.w_event * zeta_e + config.w_structure * zeta_s + config.w_upper * zeta_u
    return Losses(zeta_e, zeta_s, zeta_u, total)
