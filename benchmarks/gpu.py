"""Check that each preset computes on the GPU what it computes on the CPU, and time an epoch: `make gpu-check`.

This needs only torch, PyG and NumPy. Without a GPU, the CPU takes its place. The exit status is 1 if a check fails.
"""

import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np
import torch
from torch import Tensor

from benchmarks.measuring import HEADER, Figure
from segcl_core.config import PRESETS, Config
from segcl_core.evaluation.timing import epoch_seconds
from segcl_core.features.batches import GraphStore
from segcl_core.features.graph_files import read_graphs
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.roles import ROLES
from segcl_core.learning.presets import build_encoder
from segcl_core.learning.seeding import seeded
from segcl_core.learning.training import Trainer, embed
from segcl_core.pipeline.checkpoints import TrainingState, restore, save_checkpoint
from segcl_core.support.devices import choose_device, describe_device, why_the_cpu

_GRAPHS = Path(__file__).parents[1] / "assets" / "lab" / "demo-en.npz"
_PRETRAINED, _STATES = 300, 384  # the widths of a word vector, and of the sentence encoder's vector
_TIMED_TEXTS = 2048
_LIMIT = 1e-3  # of |ours − theirs| ÷ |theirs|; a GPU adds in another order, so the last digits differ
_CPU = torch.device("cpu")


def main() -> int:
    torch.set_num_threads(2)
    device, all_equal = choose_device("auto"), True
    print(f"PyTorch {torch.__version__} on the {describe_device(device)}. {why_the_cpu('auto')}\n")
    print(f"| Preset | Compared | Relative difference | Limit: {_LIMIT:g} |\n|---|---|---|---|")
    for preset in PRESETS:
        for name, difference in differences(preset, device).items():
            all_equal &= (is_equal := difference <= _LIMIT)
            print(f"| `{preset}` | {name} | {difference:.1e} | {'holds' if is_equal else 'FAILED'} |", flush=True)
    print(f"\n{HEADER}", *_epochs(device), sep="\n")
    return int(not all_equal)


def differences(preset: str, device: torch.device) -> dict[str, float]:
    """Devices draw different random numbers. So there is no dropout here, and the CPU draws the shuffles."""
    config = Config.from_preset(preset, language="en", dropout=0)
    inputs, graphs = _prepared(config)
    fresh = partial(_trainer, config, inputs, graphs=graphs)
    ours, theirs = (_first_step(fresh(each), graphs) for each in (device, _CPU))
    found = {f"{name}, with the CPU's": _difference(ours[name], theirs[name]) for name in ours}
    with tempfile.TemporaryDirectory() as folder:
        whole, resumed, file = fresh(device), fresh(device), Path(folder, "checkpoint.npz")
        save_checkpoint(file, whole, TrainingState(1, whole.epoch(0)))
        epochs = (resumed.epoch(restore(file, resumed).epochs), whole.epoch(1))
    losses = (torch.tensor([step["total"] for step in steps]) for steps in epochs)
    return found | {"Losses after a checkpoint, with an unbroken training's": _difference(*losses)}


def _prepared(config: Config) -> tuple[Inputs, GraphStore]:
    """The demo's real graphs. The inputs are random, at their real widths, so that no model has to be fetched."""
    words, graphs = read_graphs(_GRAPHS)
    width, states = _PRETRAINED if config.is_paper else config.input_dimensions, _STATES * config.has_sentence_states
    with seeded(0):
        inputs = Inputs.of_words(torch.randn(len(words), width))
        inputs = inputs._replace(role_weights=0.5 + torch.rand(len(ROLES) + 2), text_centre=torch.randn(states))
        of_nodes = torch.randn(len(graphs), states).half().repeat_interleave(graphs.nodes, dim=0)
    return inputs, replace(graphs, columns=graphs.columns | {"states": of_nodes.numpy()})


def _trainer(config: Config, inputs: Inputs, device: torch.device, graphs: GraphStore) -> Trainer:
    return Trainer.of(build_encoder(inputs, config).to(device), graphs)


def _first_step(trainer: Trainer, graphs: GraphStore) -> dict[str, Tensor]:
    encoder = trainer.encoder
    readouts = torch.from_numpy(embed(encoder, graphs, 64))
    trainer.begin_epoch()
    with _shuffling_on_the_cpu():
        losses = encoder.train().step(trainer.batches[0])
    gradients = torch.autograd.grad(losses["total"], [*encoder.parameters()])
    return {
        "Losses": torch.stack([*losses.values()]).detach(),
        "Gradients": torch.cat([gradient.flatten() for gradient in gradients]),
        "Embeddings": encoder.embedding(readouts.clone(), graphs.nodes, readouts),
    }


def _shuffling_on_the_cpu() -> AbstractContextManager[object]:
    """The shuffles have their own generator, since the CPU's dropout draws from the usual one even at a share of 0."""
    randperm = partial(torch.randperm, generator=torch.Generator().manual_seed(0))
    return patch("torch.randperm", lambda count, device=_CPU: randperm(count).to(device))


def _difference(ours: Tensor, theirs: Tensor) -> float:
    return float((ours.cpu() - theirs.cpu()).norm() / theirs.cpu().norm())


def _epochs(device: torch.device) -> Iterator[Figure]:
    """The demo's texts are repeated. The two devices take turns."""
    for preset in PRESETS:
        inputs, graphs = _prepared(config := Config.from_preset(preset, language="en"))
        many = graphs.at((np.arange(_TIMED_TEXTS) % len(graphs)).tolist())
        rounds = [
            [epoch_seconds(partial(_trainer, config, inputs, each), many) for each in (device, _CPU)] for _ in range(3)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        yield Figure(
            f"Epoch of `{preset}`, {_TIMED_TEXTS:,} texts, {describe_device(device)}", ours, "two CPU cores", theirs
        )


if __name__ == "__main__":
    raise SystemExit(main())
