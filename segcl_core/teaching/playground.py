"""Tiny graphs whose anchors are free points in the plane, moved by gradient descent on the training loss."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import torch
from torch import Tensor

from segcl_core.config import Config
from segcl_core.learning.seeding import seeded
from segcl_core.learning.segcl import (
    Contrast,
    Losses,
    neighbourhood,
    shuffle,
    skeleton_mean,
    squared_distance,
    total_loss,
)
from segcl_core.translation import N_

TEXTS = (
    N_("storm closed port sank boat"),
    N_("bank raised rates cut jobs"),
    N_("team won cup beat rival"),
    N_("court fined firm heard case"),
    N_("probe found ice sent data"),
    N_("drug cured fever passed trial"),
)
"""Each text has a word for each node: a subject with two events. The first event is its skeleton."""
EDGES = ((0, 1), (1, 2), (0, 3), (3, 4))
SIZE, SKELETON_SIZE = 5, 3  # nodes of a text
STEPS = 120
DEFAULTS = {"eta": 1.0, "theta": 1.5, "w_event": 1.0, "w_structure": 1.0, "w_upper": 1.0}
_RATE, _MOMENTUM = 0.008, 0.7
_SIDE = 2.6  # of the square that the points start in


@dataclass(frozen=True)
class Descent:
    """The first axis of each tensor is the frame: one for the start, and one after each step."""

    anchors: Tensor  # (frames, nodes, 2)
    positives: Tensor  # (frames, 2, nodes, 2) the event and the structure positive
    sources: Tensor  # (frames, k, nodes) the nodes that are each node's negatives
    positive: Tensor  # (frames, 2, nodes) squared distances from the anchor
    negative: Tensor  # (frames, k, nodes)
    losses: Losses  # each (frames,)
    node_losses: Losses  # each (frames, nodes)

    def between_texts(self) -> dict[tuple[int, int], Tensor]:
        """For each pair of texts, the squared distances between their nodes after the last step."""
        texts = self.anchors[-1].split(SIZE)
        pairs = combinations(range(len(texts)), 2)
        return {(a, b): squared_distance(texts[a][:, None], texts[b]) for a, b in pairs}

    def merged(self, eta: float) -> dict[tuple[int, int], float]:
        """The pairs of texts whose centres end within a tenth of the margin, with that squared distance."""
        centres = self.anchors[-1].view(-1, SIZE, 2).mean(dim=1)
        apart = {(a, b): float(squared_distance(centres[a], centres[b])) for a, b in self.between_texts()}
        return {pair: distance for pair, distance in apart.items() if distance < max(eta, 0.1) / 10}

    def last_false_negative(self, anchor: int) -> int | None:
        """The last frame in which one of the anchor's negatives is another node of its own text."""
        drawn = self.sources[:, :, anchor]
        frames = ((drawn // SIZE == anchor // SIZE) & (drawn != anchor)).any(dim=1).nonzero()
        return int(frames[-1]) if len(frames) else None


@lru_cache(maxsize=64)
def descend(config: Config, texts: int, shuffled: bool) -> Descent:
    """Gradient descent from a random start.

    A node's negatives are all nodes of the other texts, so the points move smoothly. With `shuffled`, new negatives
    are drawn at each step, as in training.
    """
    nodes = torch.arange(texts * SIZE)
    text, weight, in_skeleton = nodes // SIZE, torch.ones(len(nodes)), nodes % SIZE < SKELETON_SIZE
    pairs = torch.cat([torch.tensor(EDGES).T + first for first in range(0, len(nodes), SIZE)], dim=1)
    averaging = neighbourhood(torch.eye(len(nodes)), torch.cat([pairs, pairs.flip(0)], dim=1))  # Ã
    averaging /= averaging.sum(dim=1, keepdim=True)  # so that a positive lies among the neighbours, wherever they are
    others = torch.stack([nodes[text != own] for own in text], dim=1)
    with seeded(config.seed):
        anchors = _SIDE * torch.rand(len(nodes), 2)
        anchors -= anchors.mean(dim=0)  # no step moves the mean, so the picture stays centred
        draws = [shuffle(nodes, config.negatives) if shuffled else others for _ in range(STEPS + 1)]

    def contrasts(anchors: Tensor, sources: Tensor) -> tuple[Tensor, Contrast, Contrast]:
        positives = torch.stack([skeleton_mean(anchors, weight, in_skeleton, text, texts)[text], averaging @ anchors])
        negative = squared_distance(anchors, anchors[sources])
        event, structure = (Contrast(each, negative, weight) for each in squared_distance(anchors, positives))
        return positives, event, structure

    frames, velocity = [], torch.zeros_like(anchors)
    for sources in draws:
        positives, event, structure = contrasts(anchors.requires_grad_(), sources)
        losses = total_loss(event, structure, config)
        with torch.no_grad():
            positive = torch.stack([event.positive, structure.positive])
            each_node = total_loss(event, structure, config, per_node=True)
        frames.append((anchors, positives, sources, positive, event.negative, *losses, *each_node))
        velocity = _MOMENTUM * velocity + torch.autograd.grad(losses.total, anchors)[0]
        anchors = anchors.detach() - _RATE * len(nodes) * velocity  # the loss is a mean over the nodes

    anchors, positives, sources, positive, negative, *rest = (
        torch.stack(part).detach() for part in zip(*frames, strict=True)
    )
    return Descent(anchors, positives, sources, positive, negative, Losses(*rest[:4]), Losses(*rest[4:]))
