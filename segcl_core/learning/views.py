"""The embeddings that an anchor is contrasted with, and the readout. `h` is always (nodes, dimensions)."""

import torch
from torch import Tensor
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.utils import scatter


def shuffle(h: Tensor, k: int) -> Tensor:
    """Eq. 2: `k` negatives for each node, from shuffling the rows of the whole batch."""
    orders = torch.cat([torch.randperm(len(h), device=h.device) for _ in range(k)])
    return h.index_select(0, orders).view(k, *h.shape)  # (k, nodes, dimensions)


def text_mean(h: Tensor, weight: Tensor, text: Tensor, texts: int) -> Tensor:
    """A row for each text: the weighted mean of its nodes. With all nodes, this is the readout."""
    total = scatter(h * weight[:, None], text, dim_size=texts)
    return total / scatter(weight, text, dim_size=texts).clamp(min=1e-9)[:, None]  # (texts, dimensions)


def skeleton_mean(h: Tensor, in_skeleton: Tensor, text: Tensor, texts: int) -> Tensor:
    """Eq. 4: each node's event positive is the mean of its text's skeleton nodes."""
    return text_mean(h, in_skeleton.to(h.dtype), text, texts).index_select(0, text)


def sum_of_others(h: Tensor, weight: Tensor, text: Tensor, texts: int) -> Tensor:
    """Eq. 4 up to length, with each node left out of its own positive, which it could trivially resemble."""
    weighted = h * weight[:, None]
    return scatter(weighted, text, dim_size=texts).index_select(0, text) - weighted


def neighbourhood(h: Tensor, edge_index: Tensor) -> Tensor:
    """Ã·H of Eq. 3, where Ã = D^-½ A D^-½ and no node is its own neighbour."""
    (source, target), norm = gcn_norm(edge_index, num_nodes=len(h), add_self_loops=False, dtype=h.dtype)
    return scatter(h.index_select(0, source) * norm[:, None], target, dim_size=len(h))
