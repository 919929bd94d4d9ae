"""Algorithm 1 of the paper, in mini-batches."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.learning.data import TextGraph, batches
from segcl_core.learning.encoders import Contrast, Encoder, PaperEncoder, ResidualEncoder
from segcl_core.learning.losses import Losses, total_loss, triplet_loss, upper_bound_loss, weighted_mean
from segcl_core.learning.views import text_mean


def build_encoder(inputs: torch.Tensor, config: Config) -> Encoder:
    if config.is_paper:
        return PaperEncoder(inputs, config.dimensions, config.dropout, config.rho)
    return ResidualEncoder(inputs, config.dropout, config.rho, config.related_texts)


def losses_of(event: Contrast, structure: Contrast, config: Config) -> Losses:
    """Eq. 7 to 10 for one batch. The upper bound is averaged over both kinds of positive."""
    eta, theta = config.eta, config.theta
    margins = [weighted_mean(triplet_loss(c.positive, c.negative, eta), c.weight) for c in (event, structure)]
    bounds = [weighted_mean(upper_bound_loss(c.positive, c.negative, eta, theta), c.weight) for c in (event, structure)]
    upper = (bounds[0] + bounds[1]) / 2
    return total_loss(margins[0], margins[1], upper, config.w_event, config.w_structure, config.w_upper)


def count_steps(graphs: Sequence[TextGraph], config: Config) -> int:
    return config.epochs * math.ceil(len(_usable(graphs)) / config.batch_size)


def train(encoder: Encoder, graphs: Sequence[TextGraph], config: Config) -> Iterator[dict[str, float]]:
    """Take one step at a time, and yield its losses and how many epochs are done. Seed torch first."""
    graphs, device = _usable(graphs), encoder.inputs.device
    optimiser = torch.optim.Adam(encoder.parameter_groups(config.learning_rate), fused=True)
    steps = math.ceil(len(graphs) / config.batch_size)
    for epoch in range(config.epochs):
        encoder.eval().begin_epoch(batches(graphs, config.batch_size, device))
        encoder.train()
        for step, batch in enumerate(batches(graphs, config.batch_size, device, shuffled=True), start=1):
            losses = losses_of(*encoder.contrasts(batch, config.negatives), config)
            if not losses.total.isfinite():
                raise SEGCLError("Training diverged: the loss is no longer a number. Lower the learning rate.")
            optimiser.zero_grad()
            losses.total.backward()
            optimiser.step()
            yield {"epoch": epoch + step / steps, **{name: loss.item() for name, loss in losses._asdict().items()}}


@torch.no_grad()
def embed(encoder: Encoder, graphs: Sequence[TextGraph], batch_size: int) -> NDArray[np.float32]:
    """A row for each text: the mean of its anchors, or zeros if it has no node."""
    encoder.eval()
    rows = [
        text_mean(encoder(batch), batch.weight, batch.batch, batch.num_graphs).cpu()
        for batch in batches(graphs, batch_size, encoder.inputs.device)
    ]
    return torch.cat(rows).numpy()


def _usable(graphs: Sequence[TextGraph]) -> list[TextGraph]:
    return [graph for graph in graphs if graph.num_nodes]
