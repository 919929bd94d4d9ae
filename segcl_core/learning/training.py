"""Algorithm 1 of the paper, in mini-batches."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch_geometric.loader import DataLoader

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.learning.data import TextGraph
from segcl_core.learning.encoders import Contrast, Encoder, PaperEncoder, ResidualEncoder
from segcl_core.learning.losses import Losses, total_loss, triplet_loss, upper_bound_loss, weighted_mean
from segcl_core.learning.views import text_mean

_WORD_RATE = 5  # times the learning rate: a word's row moves only in the few batches that hold the word
_PAPER_WEIGHT_DECAY = 1e-6


def build_encoder(inputs: torch.Tensor, config: Config) -> Encoder:
    if config.is_paper:
        return PaperEncoder(inputs, config.dimensions, config.dropout, config.rho)
    return ResidualEncoder(inputs, config.dropout, config.rho)


def losses_of(event: Contrast, structure: Contrast, config: Config) -> Losses:
    """Eq. 7 to 10 for one batch. The upper bound is averaged over both kinds of positive."""
    eta, theta = config.eta, config.theta
    margins = [weighted_mean(triplet_loss(c.positive, c.negative, eta), c.weight) for c in (event, structure)]
    bounds = [weighted_mean(upper_bound_loss(c.positive, c.negative, eta, theta), c.weight) for c in (event, structure)]
    return total_loss(margins[0], margins[1], (bounds[0] + bounds[1]) / 2, config.w_event, config.w_structure)


def count_steps(graphs: Sequence[TextGraph], config: Config) -> int:
    return config.epochs * len(_shuffled_batches(graphs, config))


def train(encoder: Encoder, graphs: Sequence[TextGraph], config: Config) -> Iterator[dict[str, float]]:
    """Take one step at a time, and yield its losses and how many epochs are done. Seed torch first."""
    loader = _shuffled_batches(graphs, config)
    optimiser = torch.optim.Adam(
        [
            {"params": [parameter], "lr": config.learning_rate * (_WORD_RATE if name == "words" else 1)}
            for name, parameter in encoder.named_parameters()
        ],
        weight_decay=_PAPER_WEIGHT_DECAY if config.is_paper else 0,
        fused=True,
    )
    encoder.train()
    for epoch in range(config.epochs):
        for step, batch in enumerate(loader, start=1):
            losses = losses_of(*encoder.contrasts(batch.to(encoder.inputs.device), config.negatives), config)
            if not losses.total.isfinite():
                raise SEGCLError("Training diverged: the loss is no longer a number. Lower the learning rate.")
            optimiser.zero_grad()
            losses.total.backward()
            optimiser.step()
            yield {"epoch": epoch + step / len(loader), **{name: x.item() for name, x in losses._asdict().items()}}


@torch.no_grad()
def embed(encoder: Encoder, graphs: Sequence[TextGraph], batch_size: int) -> NDArray[np.float32]:
    """A row for each text: the mean of its anchors, or zeros if it has no node."""
    encoder.eval()
    rows = []
    for batch in DataLoader(graphs, batch_size):
        batch = batch.to(encoder.inputs.device)
        rows.append(text_mean(encoder(batch), batch.weight, batch.batch, batch.num_graphs).cpu())
    return torch.cat(rows).numpy()


def _shuffled_batches(graphs: Sequence[TextGraph], config: Config) -> DataLoader:
    return DataLoader([graph for graph in graphs if graph.num_nodes], config.batch_size, shuffle=True)
