"""The ordinary graphs that the lab offers."""

from pathlib import Path

import networkx as nx
import torch
from filelock import FileLock
from torch_geometric.data import Data
from torch_geometric.datasets import Planetoid

from segcl_core.errors import SEGCLError
from segcl_core.methods.ordinary_graphs import ordinary_graph
from segcl_core.support.folders import cache_folder
from segcl_core.translation import N_

NODES, CLASSES, FEATURES, DEGREE = 600, 3, 512, 5  # of the communities
HOMOPHILY, NOISE = 0.8, 8  # at the start

TOPICS = (
    N_("Theory"),
    N_("Reinforcement learning"),
    N_("Genetic algorithms"),
    N_("Neural networks"),
    N_("Probabilistic methods"),
    N_("Case-based"),
    N_("Rule learning"),
)


def communities(homophily: float = HOMOPHILY, noise: float = NOISE) -> Data:
    """A stochastic block model. `homophily` is the expected share of edges that join two nodes of one class.

    A node's features are its class's random mean, of length 1, plus Gaussian noise whose length is about `noise`.
    """
    random, y = torch.Generator().manual_seed(0), torch.arange(NODES) % CLASSES
    means = torch.nn.functional.normalize(torch.randn(CLASSES, FEATURES, generator=random))
    x = means[y] + noise * torch.randn(NODES, FEATURES, generator=random) / FEATURES**0.5
    size = NODES // CLASSES
    chance = DEGREE * torch.where(y[:, None] == y, homophily / (size - 1), (1 - homophily) / (NODES - size))
    edges = (torch.rand(NODES, NODES, generator=random) < chance).triu(1).nonzero().T
    return ordinary_graph(Data(x, edges, y=y, classes=[chr(ord("A") + number) for number in range(CLASSES)]))


def karate_club() -> Data:
    """Zachary (1977). A member's class is the side that they took when the club split."""
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, dict(graph.nodes(data="club")), "label")
    return ordinary_graph(graph)


def cora(folder: Path | None = None) -> Data:
    """The citation graph, with its standard split. PyG downloads it to `folder`/Cora, unless it is there."""
    folder = Path(folder or cache_folder() / "graphs")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "cora.lock"):
            return ordinary_graph(Planetoid(str(folder), "Cora")[0].update({"classes": [*map(str, TOPICS)]}))
    except Exception as error:  # PyG passes on the errors of aiohttp, of the disk, and of reading a damaged file
        message = N_(
            "Cora could not be downloaded or read ({reason}). Check the network, or put Planetoid’s ind.cora files "
            "in {folder}."
        )
        raise SEGCLError(message.format(reason=error, folder=folder / "Cora" / "raw")) from error
