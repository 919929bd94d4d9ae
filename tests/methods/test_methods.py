"""The views, objectives and encoder, and the methods that are made of them."""

import math
from dataclasses import replace
from itertools import product

import pytest
import torch
from torch import nn, tensor
from torch.nn.functional import normalize
from torch.testing import assert_close

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.rivals.contrastive import network_of
from segcl_core.evaluation.rivals.on_graphs import trainer_of
from segcl_core.features.batches import GraphStore, TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.methods import objectives, views
from segcl_core.methods.gcn import GCN
from segcl_core.methods.method import LEVELS, METHODS, Method
from segcl_core.methods.objectives import OBJECTIVES, Pairs
from segcl_core.methods.views import VIEWS, Graphs


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


def path(nodes):
    edges = torch.stack([torch.arange(nodes - 1), torch.arange(1, nodes)])
    return torch.cat([edges, edges.flip(0)], dim=1)


def paths(texts, nodes):
    """Each text is a path, whose first two nodes are its skeleton."""
    rows = torch.arange(texts * nodes)
    edges = torch.cat([path(nodes) + first for first in range(0, len(rows), nodes)], dim=1)
    return Graphs(torch.randn(len(rows), 200), edges, torch.ones(len(rows)), rows % nodes < 2, rows // nodes, texts)


def text_graph(words):
    ones = torch.ones(len(words))
    return TextGraph(
        word=words,
        word_share=ones,
        word_count=ones.long(),
        weight=ones,
        in_skeleton=torch.arange(len(words)) < 2,
        edge_index=path(len(words)),
        edge_type=torch.zeros(2 * len(words) - 2),
        is_entity=ones < 0,
    )


def pairs(anchors, positives, own=None, corrupted=None):
    own = torch.arange(len(anchors)) if own is None else tensor(own)
    return Pairs(torch.as_tensor(anchors), torch.as_tensor(positives), own, lambda: tensor(corrupted))


def test_a_dropped_node_loses_its_weight_and_only_its_own_edges():
    whole = paths(50, 10)
    view = views.DropNodes(0.3).damage(whole)
    assert view.weight.mean() == pytest.approx(0.7, abs=0.06)
    assert view.edge_index.T.tolist() == [edge for edge in whole.edge_index.T.tolist() if view.weight[edge].all()]


def test_an_edge_is_dropped_in_both_directions():
    edges = {*map(tuple, views.DropEdges(0.3).damage(paths(50, 11)).edge_index.T.tolist())}
    assert len(edges) == pytest.approx(700, abs=60)
    assert edges == {(b, a) for a, b in edges}


def test_all_nodes_lose_the_same_features():
    is_masked = views.MaskFeatures(0.3).damage(paths(2, 5)).x == 0
    assert (is_masked == is_masked[0]).all()
    assert is_masked.float().mean() == pytest.approx(0.3, abs=0.1)


def test_a_subgraph_is_connected_and_has_the_asked_size():
    view = views.Subgraph(0.4).damage(paths(50, 10))
    kept = view.weight.view(50, 10)
    assert kept.sum(dim=1).tolist() == [6] * 50
    assert view.edge_index.shape[1] == 50 * 2 * 5  # six nodes of a path have five edges only if they are in a row
    assert len(kept.unique(dim=0)) == 5


def test_the_skeleton_and_the_neighbours_as_positives():
    graphs, h = paths(1, 4).keeping(tensor([True, True, True, False])), tensor([[1.0], [3.0], [5.0], [7.0]])
    assert views.Skeleton().read(h, graphs)[0].flatten().tolist() == [2] * 4
    positives, weight = views.Neighbours(rho=2).read(h, graphs)
    assert_close(positives.flatten(), tensor([2 * 3, 2 * 1 + 5, 2 * 3, 0]) / math.sqrt(2))
    assert weight.tolist() == [1, 1, 1, 0]


@pytest.mark.parametrize("depth", [0, 1, 2, 8])
def test_a_node_hears_of_nodes_as_far_away_as_the_encoder_is_deep(depth):
    x = torch.randn(12, 4, requires_grad=True)
    GCN(4, 16, depth)(x, path(12))[0].sum().backward()
    assert x.grad.any(dim=1).tolist() == [distance <= depth for distance in range(12)]


@pytest.mark.parametrize(("both_views", "negatives"), [(False, 1), (True, 2)])
def test_infonce_is_a_softmax_over_the_positive_and_the_negatives(both_views, negatives):
    objective = objectives.InfoNCE(2, temperature=0.5, head=False, both_views=both_views)
    assert objective(pairs(torch.eye(2), torch.eye(2))).item() == pytest.approx(math.log(1 + negatives / math.e**2))
    assert objective(pairs(torch.eye(2), torch.eye(2), own=[0, 0])).item() == 0  # a shared positive is no negative


def test_infonce_bounds_its_negatives():
    same = torch.ones(12_000, 4)  # all scores are equal, so the loss is the log of their number
    assert objectives.InfoNCE(4, group=100)(pairs(same, same)).item() == pytest.approx(math.log(1 + 2 * 99), 1e-4)


def test_infomax_and_positives_only():
    objective = objectives.Infomax(1)
    nn.init.constant_(objective.discriminator.weight, 2)  # times σ(0), that is 1
    loss = objective(pairs([[3.0]], [[0.0]], corrupted=[[-1.0]]))
    assert loss.item() == pytest.approx(math.log(1 + math.exp(-3)) + math.log(1 + math.exp(-1)))
    assert objectives.PositivesOnly(2)(pairs([[3.0, 0]], [[0, 5.0]])).item() == 2


def test_the_triplet_objective_with_and_without_the_upper_bound():
    # A negative is the positive itself (d = 0) or the opposite point (d = 4), each half of the time.
    opposite = pairs([[1.0], [-1.0]], [[1.0], [-1.0]])
    for theta, expected in ((None, 1 / 2), (0.5, 1 / 2 + (4 - 1 - 0.5) / 2)):
        assert objectives.Triplet(1, 1, theta, negatives=2000)(opposite).item() == pytest.approx(expected, abs=0.1)


class Topics:
    """Texts on four topics. Two of a word's 32 inputs tell its topic, and the others are as loud but mean nothing."""

    def __init__(self):
        self.labels = torch.arange(96) % 4
        words = torch.randn(4, 200, 32)
        words[:, :, :2] = 1.5 * tensor([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])[:, None]
        self.inputs = Inputs.of_words(words.flatten(0, 1))
        self.graphs = GraphStore.of(text_graph(200 * label + torch.randint(200, (8,))) for label in self.labels)
        self.batch = self.graphs.batch(torch.arange(96))

    def trained(self, name, epochs, **changes):
        network = network_of(replace(METHODS[name], **changes), 32, batch_norm=name == "BGRL" and not changes)
        trainer = trainer_of(
            network, self.inputs, self.graphs, Config(batch_size=32, learning_rate=0.005, device="cpu")
        )
        for epoch in range(epochs):
            trainer.epoch(epoch)
        return trainer.encoder.eval()


def test_dgi_learns_what_the_nodes_of_a_text_share():
    topics = Topics()

    def topic_gap(model):
        h = model(topics.batch)
        h, labels = normalize(h - h.mean(dim=0)), topics.labels[topics.batch.batch]
        is_same = labels[:, None] == labels
        return (h @ h.T)[is_same].mean() - (h @ h.T)[~is_same].mean()

    assert topic_gap(topics.trained("DGI", 30)) > topic_gap(topics.trained("DGI", 0)) + 0.2


def test_grace_learns_to_know_a_node_and_graphcl_a_text_in_two_damaged_copies():
    topics = Topics()

    def loss(model):
        with torch.no_grad():
            return sum(model.step(topics.batch)["total"] for _ in range(5)) / 5

    for kind, pairs_made in (("GRACE", 96 * 8), ("GraphCL", 96)):
        model, seen = topics.trained(kind, 20), []
        model.objective.register_forward_pre_hook(lambda _, given, seen=seen: seen.append(given[0]))
        assert loss(model) < loss(topics.trained(kind, 0)) - 0.4
        assert len(seen[0].anchors) == pairs_made
        assert not torch.allclose(seen[0].anchors, seen[0].positives)


def test_bgrl_learns_without_negatives_where_positives_alone_collapse():
    topics = Topics()

    def mean_cosine(model):
        return normalize(model.readout(topics.batch)).mean(dim=0).square().sum()

    model = topics.trained("BGRL", 40)
    assert model.step(topics.batch)["total"] < topics.trained("BGRL", 0).step(topics.batch)["total"] / 3
    assert mean_cosine(model) < 0.8
    assert mean_cosine(topics.trained("BGRL", 40, objective="positives")) > 0.98


def test_bgrls_target_gets_no_gradient_and_follows_the_encoder():
    topics = Topics()
    model = topics.trained("BGRL", 1)
    slow, fast = (next(encoder.parameters()) for encoder in (model.target, model.encoder))
    expected = 0.99 * slow + 0.01 * fast
    assert not torch.allclose(slow, expected)
    model.train().step(topics.batch)["total"].backward()
    assert_close(slow, expected)
    assert slow.grad is None


@pytest.mark.parametrize(("objective", "level"), [*product(OBJECTIVES, LEVELS)])
def test_any_choice_of_parts_trains_even_on_single_nodes(objective, level):
    inputs = Inputs.of_words(torch.randn(5, 8))
    for chosen, sizes in product([(), *zip(VIEWS), tuple(VIEWS)], ([1], [1, 1], [5, 1, 3])):
        model = network_of(Method(chosen, objective, 2, level, share=0.6), 4)(inputs, Config(), None)
        store = GraphStore.of(text_graph(torch.arange(size)) for size in sizes)
        model.step(store.batch(torch.arange(len(sizes))))["total"].backward()
        assert all(weights.grad.isfinite().all() for weights in model.encoder.parameters())


def test_an_unknown_part_is_named():
    with pytest.raises(SEGCLError, match=r"no view called 'blur'.*drop-nodes"):
        Method(("blur",), "triplet", 1)
    with pytest.raises(SEGCLError, match="from 0 to 8; got 9"):
        GCN(4, 4, 9)
