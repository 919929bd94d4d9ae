"""Save the training state between epochs, so that an interrupted training can be resumed."""

import json
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from segcl_core.errors import SEGCLError
from segcl_core.learning.training import Record, Trainer
from segcl_core.support.atomic import write_file
from segcl_core.support.checksums import checksum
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
    tensors = {f"{group}/{name}": t.cpu().contiguous() for group, part in groups.items() for name, t in part.items()}
    course = json.dumps([state.epochs, state.history, len(state.frames)])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, save(tensors, {"course": course, "checksum": _checksum(course, tensors)}))
    except OSError as error:
        raise SEGCLError(
            N_("Cannot write a checkpoint to {folder}: {reason}.").format(
                folder=path.parent, reason=error.strerror or error
            )
        ) from error


def restore(path: Path, trainer: Trainer) -> TrainingState:
    """Where there is no checkpoint, or it is damaged, training starts from the beginning."""
    try:
        with safe_open(path, "pt") as file:
            stored, tensors = file.metadata() or {}, {key: file.get_tensor(key).clone() for key in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError):
        return TrainingState()
    if stored.get("checksum") != _checksum(stored.get("course", ""), tensors):
        return TrainingState()
    epochs, history, frames = json.loads(stored["course"])
    groups: dict[str, dict[str, Tensor]] = {}
    for key, tensor in tensors.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor
    trainer.encoder.load_state_dict(groups["weights"])
    moments = {int(group.removeprefix("optimiser")): part for group, part in groups.items() if "optimiser" in group}
    trainer.optimiser.load_state_dict(trainer.optimiser.state_dict() | {"state": moments})
    return TrainingState(epochs, history, [groups[f"frame{number}"] for number in range(frames)])


def _checksum(course: str, tensors: dict[str, Tensor]) -> str:
    parts = ((key.encode(), tensors[key].numpy().data) for key in sorted(tensors))
    return checksum(chain([course.encode()], *parts))
