"""Snapshots of a training, from which the Train page replays it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.features.batches import TextGraph
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.learning.training import Trainer, readouts

MOST_FRAMES = 20  # after the first
MOST_TEXTS = 600
_TRIPLETS = 1500  # of each kind


@torch.no_grad()
def take_frame(trainer: Trainer, shown: Sequence[TextGraph], epoch: float) -> dict[str, Tensor]:
    """The readouts of the batches `shown`, and the distances of a fixed sample of triplets. Dropout is off."""
    frame = {"epochs": torch.tensor(float(epoch)), "points": readouts(trainer.encoder, shown).half()}
    with seeded(stream_seed(trainer.config.seed), trainer.device):
        contrasts = trainer.encoder.eval().contrasts(trainer.batches[0], trainer.config.negatives)
        for kind, contrast in zip(("event", "structure"), contrasts, strict=True):
            nodes = torch.multinomial(contrast.weight.cpu() + 1e-12, _TRIPLETS, replacement=True)
            negatives = torch.arange(_TRIPLETS) % len(contrast.negative)
            frame[f"{kind}_positive"] = contrast.positive.cpu()[nodes]
            frame[f"{kind}_negative"] = contrast.negative.cpu()[negatives, nodes]
    return frame


def blended(
    frames: Sequence[dict[str, Tensor]], encoder: Encoder, nodes: Tensor, is_training: NDArray[np.bool_]
) -> list[dict[str, Tensor]]:
    """The frames with embeddings in place of readouts. Related texts are sought among the training texts shown."""
    searched = torch.from_numpy(is_training) & (nodes > 0)
    return [
        frame | {"points": encoder.embedding(frame["points"].float(), nodes, frame["points"][searched])}
        for frame in frames
    ]


def join_frames(frames: Sequence[dict[str, Tensor]]) -> dict[str, Any]:
    """Arrays with a row for each frame. All points are projected on the last frame's two principal axes."""
    joined = {name: torch.stack([frame[name] for frame in frames]).float() for name in frames[0]}
    points = normalize(joined["points"] - joined["points"].mean(dim=1, keepdim=True), dim=2)
    axes = torch.linalg.eigh((points[-1].T @ points[-1]).double()).eigenvectors[:, [-1, -2]].float()
    return {name: tensor.numpy() for name, tensor in (joined | {"points": points @ axes}).items()}
