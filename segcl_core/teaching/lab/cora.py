"""DGI and GRACE on Cora, with the settings and the evaluation of their papers and their authors' programs."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch_geometric.data import Data
from torch_geometric.nn import DeepGraphInfomax, GCNConv, Sequential

from segcl_core.learning.seeding import seeded
from segcl_core.methods.gcn import GCN
from segcl_core.methods.objectives import InfoNCE
from segcl_core.methods.views import DropEdges, MaskFeatures
from segcl_core.teaching.lab.embedder import NodeEmbedder
from segcl_core.teaching.lab.geometry import Rows
from segcl_core.teaching.lab.graphs import cora


class Protocol(NamedTuple):
    embedder: Callable[[], NodeEmbedder]
    probe: Callable[[Rows, Data], float]
    published: float  # accuracy, in percent


def _dgi() -> NodeEmbedder:
    return NodeEmbedder("DGI", dimensions=512, epochs=10_000, patience=20)


def _grace() -> NodeEmbedder:
    return NodeEmbedder(
        "GRACE",
        views=[DropEdges(0.2, 0.4), MaskFeatures(0.3, 0.4)],
        objective=InfoNCE(128, temperature=0.4, group=None),
        encoder=lambda inputs, width: GCN(inputs, width, 2, hidden=2 * width, activation=nn.ReLU),
        dimensions=128,
        epochs=200,
        learning_rate=0.0005,
        weight_decay=1e-5,
    )


def _dgi_probe(z: Rows, graph: Data) -> float:
    """A linear layer, after 100 steps of Adam on the 140 training nodes of the standard split."""
    h, linear = torch.from_numpy(z), nn.Linear(z.shape[1], len(graph.classes))
    optimiser = torch.optim.Adam(linear.parameters(), 0.01)
    for _ in range(100):
        optimiser.zero_grad()
        nn.functional.cross_entropy(linear(h[graph.train_mask]), graph.y[graph.train_mask]).backward()
        optimiser.step()
    return float((linear(h).argmax(dim=1) == graph.y)[graph.test_mask].float().mean())


def _grace_probe(z: Rows, graph: Data) -> float:
    """Logistic regression on a random tenth of the nodes, with C cross-validated there. The mean of three splits."""
    rows, y, scores = normalize(z), graph.y.numpy(), []
    for split in torch.randint(2**31, [3]).tolist():
        train, test = train_test_split(np.arange(len(y)), train_size=0.1, random_state=split)
        classifier = OneVsRestClassifier(LogisticRegression(solver="liblinear", random_state=0))
        search = GridSearchCV(classifier, {"estimator__C": 2.0 ** np.arange(-10, 10)})
        scores.append(search.fit(rows[train], y[train]).score(rows[test], y[test]))
    return float(np.mean(scores))


PROTOCOLS = {"DGI": Protocol(_dgi, _dgi_probe, 82.3), "GRACE": Protocol(_grace, _grace_probe, 83.3)}


def accuracy(method: str, seed: int, device: str, folder: Path | None) -> float:
    """In percent."""
    graph, protocol = _with_unit_sums(cora(folder)), PROTOCOLS[method]
    with seeded(seed):
        z = replace(protocol.embedder(), seed=seed, device=device).fit_transform(graph)
        return 100 * protocol.probe(z, graph)


def epoch_seconds(folder: Path | None, rounds: int = 15) -> tuple[float, float]:
    """The median time on the CPU of an epoch of our DGI, and of PyG's. They take turns."""
    graph = _with_unit_sums(cora(folder))
    trainer = replace(_dgi(), device="cpu").trainer(graph)
    steps = (lambda: trainer.epoch(0), _epoch_of_pyg(graph))
    ours, theirs = zip(*([*map(_seconds, steps)] for _ in range(rounds)), strict=True)
    return median(ours), median(theirs)


def _with_unit_sums(graph: Data) -> Data:
    """Both papers divide each node's features by their sum."""
    return graph.update({"x": nn.functional.normalize(graph.x, p=1)})


def _epoch_of_pyg(graph: Data) -> Callable[[], None]:
    def shuffled(x: Tensor, edges: Tensor) -> tuple[Tensor, Tensor]:
        return x[torch.randperm(len(x))], edges

    layers = Sequential("x, edges", [(GCNConv(graph.num_features, 512, cached=True), "x, edges -> x"), nn.PReLU(512)])
    model = DeepGraphInfomax(512, layers, lambda h, *_: h.mean(dim=0).sigmoid(), shuffled)
    optimiser = torch.optim.Adam(model.parameters(), 0.001)

    def epoch() -> None:
        optimiser.zero_grad()
        model.loss(*model(graph.x, graph.edge_index)).backward()
        optimiser.step()

    return epoch


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
