"""The solutions of ../homework.ipynb. Give students the notebook without this folder."""

from collections import Counter

import torch
from torch import nn
from torch.nn.functional import normalize

from segcl_core import NodeEmbedder, View


def gcn_layer(x, edge_index, weight):
    loops = torch.arange(len(x), device=x.device)
    source, target = torch.cat([edge_index, torch.stack([loops, loops])], dim=1)
    scale = torch.bincount(target) ** -0.5
    h = x @ weight
    return torch.zeros_like(h).index_add(0, target, (scale[source] * scale[target])[:, None] * h[source])


def drop_edges(edge_index, p):
    once = edge_index[:, edge_index[0] < edge_index[1]]
    kept = once[:, torch.rand(once.shape[1]) >= p]
    return torch.cat([kept, kept.flip(0)], dim=1)


def info_nce(first, second, tau):
    def one_way(a, b):
        between, within = (a @ b.T / tau).exp(), (a @ a.T / tau).exp()
        denominator = between.sum(dim=1) + within.sum(dim=1) - within.diag()
        return -(between.diag() / denominator).log().mean()

    a, b = normalize(first), normalize(second)
    return (one_way(a, b) + one_way(b, a)) / 2


def bounded_triplet(anchors, positives, negatives, eta, theta):
    near = (anchors - positives).square().sum(dim=1)
    far = (anchors - negatives).square().sum(dim=1)
    return ((near - far + eta).relu() + (far - near.detach() - eta - theta).relu()).mean()


def grow(code, graphs, matches, min_support):
    parent = {j: i for i, j, _, _ in code if i < j}
    last = max(parent)
    path = [last]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    joined = {frozenset(edge[:2]) for edge in code}

    supports = Counter()
    for graph, found in zip(graphs, matches, strict=True):
        label, edges = dict(graph.nodes(data="label")), []
        for match in found:
            for i in path:
                if graph.has_edge(match[last], match[i]) and frozenset((last, i)) not in joined:
                    edges.append((last, i, label[match[last]], label[match[i]]))
                edges += [(i, last + 1, label[match[i]], label[node]) for node in graph[match[i]] if node not in match]
        supports.update(set(edges))
    return {edge: support for edge, support in supports.items() if support >= min_support}


class MyEncoder(nn.Module):
    def __init__(self, inputs, width):
        super().__init__()
        self.first = nn.Parameter(nn.init.xavier_uniform_(torch.empty(inputs, width)))
        self.second = nn.Parameter(nn.init.xavier_uniform_(torch.empty(width, width)))

    def forward(self, x, edge_index):
        return gcn_layer(gcn_layer(x, edge_index, self.first).relu(), edge_index, self.second)


class MyView(View):
    def damage(self, graphs):
        return graphs._replace(edge_index=drop_edges(graphs.edge_index, 0.4))


def my_objective(pairs):
    return info_nce(pairs.anchors, pairs.positives, 0.5)


def my_embedder():
    views = [MyView(), "mask-features"]
    return NodeEmbedder(views=views, objective=my_objective, encoder=MyEncoder, level="node", dimensions=64, epochs=40)
