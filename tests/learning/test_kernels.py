"""Each faster computation against its plain form."""

import pytest
import torch
from torch.autograd import gradcheck
from torch.testing import assert_close

from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs, NodeInputs
from segcl_core.learning import kernels
from segcl_core.learning.default import Batch
from segcl_core.learning.segcl import neighbourhood


def random(*shape, seed=0):
    return torch.randn(*shape, dtype=torch.double, generator=torch.Generator().manual_seed(seed)).requires_grad_()


# Word 1 is in no node, and word 2 is in two. One edge is there twice, none leads to node 1 or 4, and none has type 2.
WORDS = kernels.Words.of(torch.tensor([4, 2, 0, 2]), torch.tensor([2, 1, 1]), torch.tensor([0.25, 0.75, 1, 1]).double())
EDGES, TYPES = torch.tensor([[1, 0, 4, 1, 3, 3], [3, 2, 0, 3, 0, 3]]), torch.tensor([0, 3, 1, 3, 0, 1])
WEIGHTS = random(6, seed=1).detach()
ARGUMENTS = {
    "edge_sums": (random(5, 3), *EDGES, WEIGHTS),
    "word_sums": (random(6, 3), WORDS),
    "typed_sums": (random(5, 3), random(4, 3, seed=1), kernels.TypedEdges(EDGES, WEIGHTS, 5, TYPES, 4)),
    "shuffled_products": (random(4, 3), random(4, 3, seed=1), torch.tensor([[0, 1, 2, 3], [2, 0, 3, 1], [0, 3, 1, 2]])),
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_fast_sum_and_its_gradient_are_those_of_its_plain_form(name):
    fast, arguments = getattr(kernels, name), ARGUMENTS[name]
    assert_close(fast(*arguments), getattr(kernels, f"plain_{name}")(*arguments))
    learned = [argument for argument in arguments if getattr(argument, "requires_grad", False)]
    assert gradcheck(lambda *first: fast(*first, *arguments[len(first) :]), learned)


def test_with_equal_gains_the_default_encoders_messages_are_those_of_equation_3():
    h, rho = random(5, 3), torch.tensor([2, 1, 1, 2, 1], dtype=torch.double)
    edges = Batch(edge_index=EDGES, edge_type=TYPES, rho=rho).edges
    assert_close(kernels.typed_sums(h, torch.ones(18, 3).double(), edges), neighbourhood(h * rho[:, None], EDGES))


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
