"""The equations, against values worked out in the comments."""

import math

import numpy as np
import pytest
import torch
from torch import tensor
from torch.testing import assert_close
from torch_geometric.data import Batch, Data

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features import batches as data
from segcl_core.features.batches import GraphStore, TextGraph, batches, text_mean
from segcl_core.features.importance import WEIGHT_NAMES
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.roles import RELATIONS
from segcl_core.learning import training
from segcl_core.learning.ablations import ablated
from segcl_core.learning.encoder import dropout
from segcl_core.learning.paper import PaperEncoder
from segcl_core.learning.presets import build_encoder
from segcl_core.learning.related_texts import add_related, pool_related
from segcl_core.learning.segcl import (
    Contrast,
    gcn_layer,
    neighbourhood,
    shuffle,
    skeleton_mean,
    squared_distance,
    total_loss,
    triplet_loss,
    upper_bound_loss,
)
from segcl_core.methods.objectives import distances_to
from segcl_core.support.devices import available_devices

GPUS = [device for device in available_devices() if device != "cpu"]


def loss_and_descent(loss, positive, negatives, *margins):
    """For an anchor at the origin: the loss, and the way in which descent moves the positive and the negatives."""
    anchor = torch.zeros(1, 2)
    positive, negatives = (tensor(x, requires_grad=True) for x in ([positive], [[n] for n in negatives]))
    value = loss(squared_distance(anchor, positive), squared_distance(anchor, negatives), *margins)
    gradients = torch.autograd.grad(value, (positive, negatives), materialize_grads=True)
    return value.item(), *((-gradient).view(-1, 2).tolist() for gradient in gradients)


def test_triplet_loss_pulls_the_positive_and_pushes_only_the_near_negative():
    # d⁺ = 1; d⁻ = 1.5625 and 4; (max(1 − 1.5625 + 0.75, 0) + max(1 − 4 + 0.75, 0)) / 2
    value, positive, negatives = loss_and_descent(triplet_loss, [1.0, 0.0], [[0.0, 1.25], [0.0, 2.0]], 0.75)
    assert value == 0.09375
    assert positive == [[-1, 0]]
    assert negatives == [[0, 1.25], [0, 0]]


def test_upper_bound_pulls_back_only_the_far_negative_and_leaves_the_positive():
    # (max(1.5625 − 1 − 0.75 − 0.5, 0) + max(4 − 1 − 0.75 − 0.5, 0)) / 2
    value, positive, negatives = loss_and_descent(upper_bound_loss, [1.0, 0.0], [[0.0, 1.25], [0.0, 2.0]], 0.75, 0.5)
    assert value == 0.875
    assert positive == [[0, 0]]
    assert negatives == [[0, 0], [0, -2]]


def test_the_total_weighs_nodes_and_losses():
    event = Contrast(tensor([1.0, 1.0]), tensor([[1.0, 5.0]]), tensor([3.0, 1.0]))
    structure = Contrast(tensor([2.0, 9.0]), tensor([[1.0, 0.0]]), tensor([1.0, 0.0]))
    losses = total_loss(event, structure, Config(eta=1, theta=1, w_event=2, w_structure=10))
    # ζe = (3·1 + 1·0) / 4; ζs = 2 − 1 + 1; ζu = ((3·0 + 1·2) / 4 + 0) / 2
    assert [loss.item() for loss in losses] == [0.75, 2, 0.25, 2 * 0.75 + 10 * 2 + 0.25]


def test_shuffles_are_permutations_of_the_whole_batch():
    torch.manual_seed(0)
    negatives = shuffle(torch.arange(50.0)[:, None], 2)[:, :, 0]
    assert_close(negatives.sort().values, torch.arange(50.0).expand(2, 50))
    assert not torch.equal(negatives[0], negatives[1])
    assert negatives[0, :5].max() > 25


def test_a_text_adds_its_nearest_texts_but_not_itself():
    # The centre is 0. From (1, 0): itself is left out, and the cosines 0.8, 0.6 and 0 give the weights 0.8, 0.6 and 0.
    half = tensor([[1.0, 0], [0.8, 0.6], [0.6, -0.8], [0, 1]])
    training_readouts = torch.cat([half, -half])
    borrowed = (0.8 * half[1] + 0.6 * half[2]) / (1.4 + 0.05)
    expected = torch.stack([half[0] + borrowed / 2, torch.zeros(2)])
    assert_close(add_related(tensor([[1.0, 0], [0, 0]]), tensor([30, 0]), training_readouts, 3), expected)
    assert_close(add_related(half.clone(), tensor([30] * 4), training_readouts, 1), half)


def test_skeleton_mean_and_readout():
    h, text = tensor([[1.0], [3.0], [8.0], [2.0], [6.0]]), tensor([0, 0, 0, 1, 1])
    in_skeleton = tensor([True, True, False, False, False])
    assert skeleton_mean(h, torch.ones(5), in_skeleton, text, 2).tolist() == [[2], [4]]
    assert text_mean(h, tensor([1.0, 1, 2, 3, 1]), text, 3).tolist() == [[5], [3], [0]]


def test_neighbourhood_is_the_normalised_adjacency():
    path = tensor([[0, 1, 1, 2], [1, 0, 2, 1]])
    expected = tensor([[2.0], [1.0 + 4.0], [2.0], [0.0]]) / math.sqrt(2)
    assert_close(neighbourhood(tensor([[1.0], [2.0], [4.0], [9.0]]), path), expected)


def test_related_texts_pool_their_skeletons():
    embeddings = tensor([[1.0, 0, 0], [1, 0, 0], [-1, 0, 0], [-1, 0, 0]])
    skeletons = tensor([[0.0, 1, 1], [0, 1, -1], [0, -1, 1], [0, -1, -1]])
    expected = tensor([[0.5, 1, 0], [0.5, 1, 0], [-0.5, -1, 0], [-0.5, -1, 0]]) / math.sqrt(1.25)
    assert_close(pool_related(skeletons, embeddings, related=2), expected)


def chain(words, skeleton=1):
    """A path with one word to a node, whose first nodes are the skeleton."""
    edges = torch.stack([torch.arange(len(words) - 1), torch.arange(1, len(words))])
    return TextGraph(
        word=torch.as_tensor(words),
        word_share=torch.ones(len(words)),
        word_count=torch.ones(len(words), dtype=torch.long),
        weight=torch.ones(len(words)),
        in_skeleton=torch.arange(len(words)) < skeleton,
        edge_index=torch.cat([edges, edges.flip(0)], dim=1),
        edge_type=torch.tensor([0, len(RELATIONS)]).repeat_interleave(len(words) - 1),
        is_entity=torch.zeros(len(words), dtype=torch.bool),
        num_nodes=len(words),
    )


def test_the_papers_mlp_and_gcn():
    encoder = PaperEncoder(Inputs.of_words(tensor([[1.0], [3.0]])), Config(dimensions=2, dropout=0, rho=2))
    for name, parameter in encoder.named_parameters():
        torch.nn.init.constant_(parameter, 0 if "bias" in name else 1)
    (batch,) = batches([chain([0, 1])], 1, torch.device("cpu"))
    hidden = tensor([[1.0, 1], [3, 3]]).sigmoid() - 0.5
    assert_close(encoder(batch), 4 * ((2 * hidden).sigmoid() - 0.5) / 2**0.25)
    # Own plus neighbour is 4 for both; ρ makes that 8 and 4, and Ã averages them to 6.
    first = gcn_layer(tensor([[1.0], [3.0]]), encoder.gcn[0], encoder.rho(batch), batch.edge_index)
    assert_close(first, torch.full((2, 2), 6.0))
    # The largest structure positive is the largest anchor.
    assert_close(encoder.structure(tensor([[1.0], [3.0]]), batch), torch.full((2, 2), 2 / 2**0.25))


def noise(words, width):
    return Inputs.of_words(torch.randn(words, width))._replace(role_weights=torch.ones(len(WEIGHT_NAMES)))


def trained(device="cpu", **settings):
    """Forty texts on two subjects that share no word, from word vectors that are noise."""
    torch.manual_seed(0)
    graphs = [chain(torch.randint(20, (8,)) + 20 * (i % 2), skeleton=3) for i in range(40)]
    config = Config.from_preset(**{"dimensions": 16, "input_dimensions": 0, "epochs": 30, "batch_size": 20} | settings)
    encoder = build_encoder(noise(40, 16), config).to(device)
    trainer, history = training.Trainer.of(encoder, graphs), []
    for epoch in range(config.epochs):
        trainer.begin_epoch()
        history += trainer.steps(epoch)
    return training.embed(encoder, graphs, 16), history


def separation(embeddings):
    unit = embeddings - embeddings.mean(axis=0)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    return (unit[::2] @ unit[::2].T).mean() - (unit[::2] @ unit[1::2].T).mean()


@pytest.mark.parametrize("device", ["cpu", *GPUS])
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_training_lowers_the_loss_below_that_of_a_collapsed_model(preset, device):
    """If anchors, positives and negatives all lie in one place, every distance is 0 and the event loss is η."""
    _, history = trained(device, preset=preset)
    assert history[-1]["epoch"] == 30
    assert history[-1]["total"] < 0.8 * history[0]["total"]
    assert history[-1]["event"] < 0.7 * Config.from_preset(preset).eta


@pytest.mark.parametrize("device", ["cpu", *GPUS])
def test_the_default_preset_learns_to_separate_subjects(device):
    assert separation(trained(device)[0]) > separation(trained(device, epochs=0)[0]) + 0.2


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(
    "change",
    [
        *({"eta": 0.3}, {"theta": 0}, {"w_event": 0.01}, {"w_structure": 100}, {"rho": 5}),
        *({"skeleton": "random"}, {"skeleton": "all"}, {"edges": "random"}),
    ],
)
@pytest.mark.slow
def test_each_setting_changes_the_result(preset, change):
    changed, usual = (trained(preset=preset, **own)[0] for own in (change, {}))
    assert not np.allclose(changed, usual, atol=1e-4)


@pytest.mark.parametrize("others", [3, 20])
def test_the_quick_distances_are_the_plain_ones(others):
    anchors, points, sources = torch.randn(20, 5), torch.randn(others, 5), torch.randint(others, (4, 20))
    assert_close(distances_to(anchors, points, sources), squared_distance(anchors, points[sources]))


def test_dropout_hides_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    h = dropout(torch.ones(999, 101), 0.4)
    assert (h == 0).float().mean() == pytest.approx(0.4, abs=0.01)
    assert h.mean() == pytest.approx(1, abs=0.02)
    assert dropout(torch.ones(999, 101), 0).all()


def test_a_store_on_disk_batches_as_pyg_does(tmp_path):
    graphs = [chain([4, 2, 7]), chain([1]), chain([5, 6, 0, 3], skeleton=2)]
    GraphStore.write([GraphStore.of(graphs[:2]), GraphStore.of(graphs[2:])], tmp_path)
    ours = GraphStore.open(tmp_path).batch(tensor([2, 1, 0]))
    theirs = Batch.from_data_list([Data(**vars(graph)) for graph in graphs[::-1]])
    for name in (
        "word",
        "word_share",
        "word_count",
        "weight",
        "in_skeleton",
        "edge_index",
        "edge_type",
        "is_entity",
        "batch",
    ):
        assert_close(getattr(ours, name), theirs[name])


def test_batches_that_do_not_fit_in_memory_train_the_same(monkeypatch):
    kept = trained(epochs=3, edges="random")[0]
    monkeypatch.setattr(data, "_MOST_BYTES_ON_A_CPU", 0)
    np.testing.assert_array_equal(trained(epochs=3, edges="random")[0], kept)


def test_random_nodes_and_edges_are_as_many_and_stay_in_their_text():
    graphs = [chain(range(30), skeleton=5), chain(range(20), skeleton=2)]
    plain, spoiled = (next(batches(graphs, 2, torch.device("cpu"))) for _ in range(2))
    ablated(spoiled, Config(skeleton="random", edges="random"))
    assert spoiled.batch[spoiled.in_skeleton].tolist() == [0] * 5 + [1] * 2
    assert_close(spoiled.batch[spoiled.edge_index], plain.batch[plain.edge_index])
    assert not torch.equal(spoiled.in_skeleton, plain.in_skeleton)
    assert not torch.equal(spoiled.edge_index, plain.edge_index)


@pytest.mark.parametrize(
    ("change", "part"), [({"skeleton": "random"}, "in_skeleton"), ({"edges": "random"}, "edge_index")]
)
def test_an_ablation_changes_one_thing_and_does_the_same_in_any_batch(change, part):
    graphs, config = [chain(range(30), skeleton=5), chain(range(5, 25), skeleton=4)], Config(**change)
    plain, both, alone = (next(batches(some, 2, torch.device("cpu"))) for some in (graphs, graphs, graphs[1:]))
    both, alone = ablated(both, config), ablated(alone, config)
    assert [name for name, x in vars(plain).items() if torch.is_tensor(x) and not x.equal(getattr(both, name))] == [
        part
    ]
    assert_close(both.in_skeleton[30:], alone.in_skeleton)
    assert_close(both.edge_index[:, both.edge_index[0] >= 30] - 30, alone.edge_index)


def test_a_message_is_scaled_by_the_type_of_its_edge():
    encoder = build_encoder(noise(2, 2), Config(dimensions=2, rho=1))
    (batch,) = batches([chain([0, 1])], 1, torch.device("cpu"))
    encoder.relations.data[[0, len(RELATIONS)]] = tensor([[2.0, 3], [5, 7]])  # actor to predicate, and back
    assert encoder.structure(tensor([[1.0, 1], [10, 10]]), batch).tolist() == [[50, 70], [2, 3]]


def test_the_active_share_follows_the_margin():
    assert trained(eta=4, epochs=1)[1][0]["active"] == 1
    assert trained(eta=0, epochs=1)[1][0]["active"] < 0.5


def test_running_out_of_memory_gives_advice(monkeypatch):
    def exhausted(*_):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")

    monkeypatch.setattr("segcl_core.learning.encoder.total_loss", exhausted)
    with pytest.raises(SEGCLError, match="Lower the batch size"):
        trained()


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_step_stays_on_its_device_and_reads_nothing_back(preset):
    """Tensors on the meta device have no values, so any look at one from Python fails."""
    config, meta = Config.from_preset(preset, dimensions=4), torch.device("meta")
    encoder = build_encoder(noise(9, 4), config).to(meta)
    (batch,) = batches([chain(range(5)), chain(range(4, 9))], 2, meta)
    encoder.begin_epoch([batch])
    total_loss(*encoder.train().contrasts(batch, 2), config).total.backward()
    assert all(parameter.grad.is_meta for parameter in encoder.parameters())


def test_a_nodes_own_loss_is_the_batch_loss_if_only_that_node_counts():
    positive, negative, config = torch.rand(2, 5), 4 * torch.rand(2, 3, 5), Config(eta=1, theta=0.5)

    def losses(weight, per_node=False):
        return torch.stack(total_loss(*map(Contrast, positive, negative, [weight] * 2), config, per_node))

    assert_close(losses(torch.ones(5), per_node=True).T, torch.stack([losses(only) for only in torch.eye(5)]))
