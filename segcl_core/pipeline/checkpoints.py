"""Save the training state between epochs, so that an interrupted training can be resumed."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from segcl_core.errors import SEGCLError
from segcl_core.learning.training import Record, Trainer
from segcl_core.support.atomic import write_file
from segcl_core.translation import N_


@dataclass
class TrainingState:
    """How far a training has come."""

    epochs: int = 0  # finished epochs
    history: list[Record] = field(default_factory=list)
    frames: list[dict[str, Tensor]] = field(default_factory=list)  # for the replay


def save_checkpoint(path: Path, trainer: Trainer, state: TrainingState) -> None:
    groups = {"weights": trainer.encoder.state_dict()}
    groups |= {f"optimiser{number}": part for number, part in trainer.optimiser.state_dict()["state"].items()}
    groups |= {f"frame{number}": part for number, part in enumerate(state.frames)}
    arrays: dict[str, Any] = {
        f"{group}/{name}": tensor.cpu().numpy() for group, part in groups.items() for name, tensor in part.items()
    }
    course = json.dumps([state.epochs, state.history, len(state.frames)]).encode()
    np.savez(content := io.BytesIO(), course=course, **arrays)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content.getvalue())
    except OSError as error:
        raise SEGCLError(
            N_("Cannot write a checkpoint to {folder}: {reason}.").format(
                folder=path.parent, reason=error.strerror or error
            )
        ) from error


def restore(path: Path, trainer: Trainer) -> TrainingState:
    """Where there is no checkpoint, or it is damaged, training starts from the beginning."""
    try:
        with path.open("rb") as file:
            arrays = dict(np.load(file))  # a zip, whose checksums are compared as it is read
        epochs, history, frames = json.loads(arrays.pop("course").item())
    except Exception:  # damage to a header can give any kind of error
        return TrainingState()
    groups: dict[str, dict[str, Tensor]] = {}
    for key, array in arrays.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = torch.from_numpy(array)
    trainer.encoder.load_state_dict(groups["weights"])
    moments = {int(group.removeprefix("optimiser")): part for group, part in groups.items() if "optimiser" in group}
    trainer.optimiser.load_state_dict(trainer.optimiser.state_dict() | {"state": moments})
    return TrainingState(epochs, history, [groups[f"frame{number}"] for number in range(frames)])
