"""Compare the time of a training epoch with other graph networks, and a GPU with two CPU cores.

python -m benchmarks.epochs prepare CORPUS FILE    (where the parser is installed)
python -m benchmarks.epochs run FILE               (needs only torch, PyG and NumPy)
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import torch

from benchmarks.measuring import HEADER, Figure
from segcl_core.config import Config
from segcl_core.evaluation.rivals.contrastive import DGI
from segcl_core.evaluation.rivals.gat import SupervisedGAT
from segcl_core.evaluation.rivals.gmi import GMI
from segcl_core.evaluation.rivals.on_graphs import Network, trainer_of
from segcl_core.evaluation.timing import epoch_seconds
from segcl_core.features.batches import GraphStore
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.presets import build_encoder
from segcl_core.learning.training import Trainer
from segcl_core.support.devices import available_devices, describe_device

_PRESETS = ("paper", "default")
_PEERS: dict[str, Network] = {"DGI": DGI, "GAT": SupervisedGAT, "GMI": GMI}


def against_peers(corpus: Path, scratch: Path) -> Iterator[Figure]:
    prepare(corpus, scratch / "prepared.npz")
    yield from run(scratch / "prepared.npz")


def prepare(corpus: Path, file: Path) -> None:
    from segcl_core.corpus import read_corpus
    from segcl_core.pipeline import preparation
    from segcl_core.support.progress_bars import ProgressBars

    read = read_corpus(corpus)
    arrays: dict[str, Any] = {}
    for preset in _PRESETS:
        prepared = preparation.prepare(read.texts, read.training_rows(), Config.from_preset(preset), ProgressBars())
        store = prepared.training.usable()
        parts = {**store.columns, "starts": store.starts, "sizes": store.sizes, **prepared.inputs._asdict()}
        arrays |= {f"{preset} {name}": np.asarray(part) for name, part in parts.items()}
    np.savez(file, allow_pickle=False, **arrays)


def run(file: Path) -> Iterator[Figure]:
    torch.set_num_threads(2)
    best, stored = available_devices()[0], np.load(file)
    prepared = {}
    for preset in _PRESETS:
        arrays = {name.split()[1]: stored[name] for name in stored if name.split()[0] == preset}
        *inputs, starts, sizes = (torch.from_numpy(arrays.pop(name)) for name in (*Inputs._fields, "starts", "sizes"))
        prepared[preset] = (Inputs(*inputs), GraphStore(arrays, starts, sizes))

    def seconds(preset: str, works: list[tuple[Network | None, str]]) -> list[float]:
        """The median epoch time of each network on its device. The networks take turns."""
        inputs, graphs = prepared[preset]

        def trainer(kind: Network | None, device: str, some: GraphStore) -> Trainer:
            config = Config.from_preset(preset, device=device)
            return (
                trainer_of(kind, inputs, some, config)
                if kind
                else Trainer.of(build_encoder(inputs, config).to(device), some)
            )

        rounds = [[epoch_seconds(partial(trainer, *work), graphs) for work in works] for _ in range(5)]
        return [median(times) for times in zip(*rounds, strict=True)]

    where = describe_device(torch.device(best))
    ours, *theirs = seconds("paper", [(kind, best) for kind in (None, *_PEERS.values())])
    for name, peer in zip(_PEERS, theirs, strict=True):
        yield Figure(f"Epoch of the `paper` preset on the {where}", ours, name, peer, 1)
    for preset in _PRESETS if best != "cpu" else ():
        gpu, cpu = seconds(preset, [(None, best), (None, "cpu")])
        yield Figure(f"Epoch of the `{preset}` preset on the {where}", gpu, "two CPU cores", cpu)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    preparing, running = commands.add_parser("prepare"), commands.add_parser("run")
    preparing.add_argument("corpus", type=Path)
    for command in (preparing, running):
        command.add_argument("file", type=Path, help="the prepared graphs, as .npz")
    options = parser.parse_args()
    if options.command == "prepare":
        prepare(options.corpus, options.file)
    else:
        print(HEADER, *run(options.file), sep="\n")
