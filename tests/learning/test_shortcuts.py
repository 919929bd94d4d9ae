"""Each faster computation against its plain form."""

import torch
from torch.autograd import gradcheck
from torch.testing import assert_close

from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs, NodeInputs
from segcl_core.learning.adam import Adam
from segcl_core.learning.edge_sums import edge_sums
from segcl_core.learning.encoders.messages import TypedEdges
from segcl_core.learning.encoders.products import shuffled_products
from segcl_core.learning.encoders.word_sums import word_sums
from segcl_core.learning.segcl import neighbourhood


def random(*shape, seed=0):
    return torch.randn(*shape, dtype=torch.double, generator=torch.Generator().manual_seed(seed)).requires_grad_()


def test_products_with_shuffled_rows():
    a, b, orders = random(4, 3), random(4, 3, seed=1), torch.tensor([[0, 1, 2, 3], [2, 0, 3, 1], [0, 3, 1, 2]])
    assert_close(shuffled_products(a, b, orders), ((a * b[orders]).sum(-1), a.square().sum(1), b.square().sum(1)))
    assert gradcheck(shuffled_products, (a, b, orders))


def test_word_sums_and_their_gradient():
    """Word 1 is in no node, and word 2 is in two."""
    shares = torch.tensor([0.25, 0.75, 1, 1], dtype=torch.double)
    batch = TextGraph(word=torch.tensor([4, 2, 0, 2]), word_share=shares, word_count=torch.tensor([2, 1, 1]))
    table = random(6, 3)
    assert_close(word_sums(table, batch), torch.stack([0.25 * table[4] + 0.75 * table[2], table[0], table[2]]))
    assert gradcheck(word_sums, (table, batch))


def test_edge_sums_are_a_product_with_the_weighted_adjacency_matrix():
    """The edges are directed and in no order. One is there twice, and none leads to node 1 or 4."""
    source, target = torch.tensor([[1, 0, 4, 1, 3, 3], [3, 2, 0, 3, 0, 3]])
    h, weight = random(5, 3), random(6, seed=1).detach()
    matrix = torch.zeros(5, 5, dtype=torch.double).index_put_((target, source), weight, accumulate=True)
    assert_close(edge_sums(h, source, target, weight), matrix @ h)
    assert gradcheck(edge_sums, (h, source, target, weight))


def test_typed_messages_are_the_sum_of_each_types_neighbourhood():
    """Node 4 has no edge, and no edge has type 2."""
    edges, types = torch.tensor([[0, 1, 1, 2, 3, 1], [1, 0, 2, 1, 1, 3]]), torch.tensor([0, 3, 1, 3, 0, 1])
    h, gains, rho = random(5, 3), random(4, 3, seed=1), torch.tensor([2, 1, 1, 2, 1], dtype=torch.double)
    weights = neighbourhood(torch.diag(rho), edges)
    expected = torch.zeros_like(h)
    for (source, target), kind in zip(edges.T.tolist(), types, strict=True):
        expected[target] += weights[target, source] * gains[kind] * h[source]
    messages = TypedEdges(edges, types, 4, rho).messages
    assert_close(messages(h, gains), expected)
    assert gradcheck(messages, (h, gains))


def test_the_mean_input_is_the_mean_of_the_nodes_inputs():
    """The second text has no node, and the third no weight."""
    inputs = NodeInputs(Inputs(*(random(*shape).detach() for shape in ((5, 3), (2,), (2, 3)))))
    batch = TextGraph(
        word=torch.tensor([4, 0, 2, 2, 1]),
        word_share=torch.tensor([0.25, 0.75, 1, 1, 1]),
        word_count=torch.tensor([2, 1, 1, 1]),
        states=random(4, 2).detach().half(),
        batch=torch.tensor([0, 0, 2, 3]),
        num_graphs=4,
    )
    weight = torch.tensor([1.0, 3, 0, 2])
    expected = text_mean(inputs.pooled(inputs.inputs, batch), weight, batch.batch, 4)
    assert_close(inputs.mean_input(batch, weight, inputs.inputs), expected)


def test_adam_moves_as_torchs_class_does():
    ours, theirs = ([random(3, 2).float().detach().requires_grad_() for _ in range(2)] for _ in range(2))
    function, optimiser = Adam(ours, 0.1, 0.01), torch.optim.Adam(theirs, 0.1, weight_decay=0.01)
    for used in (1, 2, 1):  # the second parameter has a gradient only once
        optimiser.zero_grad()
        sum(weights.sin().sum() for weights in ours[:used] + theirs[:used]).backward()
        function.step()
        optimiser.step()
    assert_close(ours, theirs)
