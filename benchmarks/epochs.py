"""Compare the time of a training epoch with other graph networks, on the GPU if there is one.

python -m benchmarks.epochs prepare CORPUS FILE    (where the parser is installed)
python -m benchmarks.epochs run FILE               (needs only torch, PyG and NumPy)
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import torch

from benchmarks.measuring import HEADER, Figure
from segcl_core.config import Config
from segcl_core.evaluation.rivals.contrastive import DGI
from segcl_core.evaluation.rivals.gat import SupervisedGAT
from segcl_core.evaluation.rivals.gmi import GMI
from segcl_core.evaluation.rivals.on_graphs import Network, trainer_of
from segcl_core.evaluation.timing import epoch_seconds
from segcl_core.features.batches import GraphStore
from segcl_core.features.graph_files import read_graphs, save_graphs
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.presets import build_encoder
from segcl_core.learning.training import Trainer
from segcl_core.support.devices import choose_device, describe_device

_PEERS: dict[str, Network] = {"DGI": DGI, "GAT": SupervisedGAT, "GMI": GMI}


def against_peers(corpus: Path, scratch: Path) -> Iterator[Figure]:
    prepare(corpus, scratch / "prepared.npz")
    yield from run(scratch / "prepared.npz")


def prepare(corpus: Path, file: Path) -> None:
    from segcl_core.corpus import read_corpus
    from segcl_core.pipeline import preparation
    from segcl_core.support.progress_bars import ProgressBars

    read = read_corpus(corpus)
    prepared = preparation.prepare(read.texts, read.training_rows(), Config.from_preset("paper"), ProgressBars())
    save_graphs(file, prepared.inputs.words, prepared.training.usable())


def run(file: Path) -> Iterator[Figure]:
    torch.set_num_threads(2)
    (words, graphs), config, device = read_graphs(file), Config.from_preset("paper"), choose_device("auto")
    inputs = Inputs.of_words(words)

    def trainer(kind: Network | None, some: GraphStore) -> Trainer:
        if kind:
            return trainer_of(kind, inputs, some, config)
        return Trainer.of(build_encoder(inputs, config).to(device), some)

    rounds = [[epoch_seconds(partial(trainer, kind), graphs) for kind in (None, *_PEERS.values())] for _ in range(5)]
    ours, *theirs = map(median, zip(*rounds, strict=True))
    for name, peer in zip(_PEERS, theirs, strict=True):
        yield Figure(f"Epoch of the `paper` preset on the {describe_device(device)}", ours, name, peer, 1)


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
