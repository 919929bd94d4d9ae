"""How long an epoch takes (Fig. 6 of the paper)."""

import time
from collections.abc import Callable

import torch

from segcl_core.features.batches import GraphStore
from segcl_core.learning.training import Trainer

_WARM_UP = 256  # texts


def epoch_seconds(trainer_of: Callable[[GraphStore], Trainer], graphs: GraphStore) -> float:
    """Building the model and the batches is not counted."""
    trainer_of(graphs.sample(_WARM_UP)).epoch(0)
    start = now((trainer := trainer_of(graphs)).device)
    trainer.epoch(0)
    return now(trainer.device) - start


def now(device: torch.device) -> float:
    if device.type != "cpu":
        torch.accelerator.synchronize()
    elif torch.get_num_threads() == 1:
        return time.process_time()  # the same on an idle machine, and not stretched by other work
    return time.perf_counter()
