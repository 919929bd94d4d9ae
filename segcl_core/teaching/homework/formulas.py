"""The tasks whose result is a tensor. A wrong result is compared with what each usual mistake would give."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch_geometric.utils import erdos_renyi_graph, to_dense_adj

from segcl_core.learning import segcl
from segcl_core.methods.objectives import InfoNCE, Pairs
from segcl_core.translation import _

Function = Callable[..., Any]


def mark_gcn_layer(function: Function) -> str:
    def engine(x: Tensor, edge_index: Tensor, weight: Tensor) -> Tensor:
        return segcl.neighbourhood(x, edge_index, self_loops=True) @ weight

    def with_matrix(matrix: Callable[[Tensor, Tensor], Tensor]) -> Function:
        def layer(x: Tensor, edge_index: Tensor, weight: Tensor) -> Tensor:
            edges = to_dense_adj(edge_index, max_num_nodes=len(x))[0]
            return matrix(edges, edges + torch.eye(len(x))) @ x @ weight

        return layer

    def scaled(matrix: Tensor, counted: Tensor, power: float = -0.5) -> Tensor:
        scale = counted.sum(dim=1).clamp(min=1) ** power
        return scale[:, None] * matrix * scale

    mistakes = {
        _("A node must also hear itself. Add self-loops: A + I."): with_matrix(lambda a, loops: scaled(a, a)),
        _("Count the degrees after adding the self-loops."): with_matrix(lambda a, loops: scaled(loops, a)),
        _("The sum is not normalised. Divide each message by √(dᵢ·dⱼ)."): with_matrix(lambda a, loops: loops),
        _("This is the mean of the neighbours. A GCN divides by √(dᵢ·dⱼ), not by dᵢ."): with_matrix(
            lambda a, loops: normalize(loops, p=1)
        ),
        _("Take the square root of the degrees."): with_matrix(lambda a, loops: scaled(loops, loops, -1)),
        _("The edges are not used."): lambda x, edge_index, weight: x @ weight,
        _("Return the result before any activation."): lambda *given: engine(*given).relu(),
    }
    rings = [(torch.arange(n) + torch.tensor([[0], [1]])) % n for n in (7, 12)]  # no node is without an edge
    edges = [torch.cat([ring, ring.flip(0), erdos_renyi_graph(6, 0.5)], dim=1).unique(dim=1) for ring in rings]
    cases = [(torch.randn(nodes, 5), each, torch.randn(5, 3)) for nodes, each in zip((7, 12), edges, strict=True)]
    alone = [(torch.randn(9, 4), edges[0], torch.randn(4, 4))]
    is_lost = _("It fails if the last nodes have no edges. Take the number of nodes from x.")
    hint = _compare(function, engine, mistakes, cases)
    try:
        return hint or (_compare(function, engine, {}, alone) and is_lost)
    except (RuntimeError, IndexError):
        return is_lost


def mark_info_nce(function: Function) -> str:
    def engine(first: Tensor, second: Tensor, tau: float) -> Tensor:
        pairs = Pairs(first, second, torch.arange(len(first)), lambda: first)
        return InfoNCE(0, tau, head=False, group=None)(pairs)

    def wrong(mistake: str, first: Tensor, second: Tensor, tau: float) -> Tensor:
        def loss(a: Tensor, b: Tensor) -> Tensor:
            between, within = ((a @ keys.T / tau).exp() for keys in (b, a))
            own_view = 0 if mistake == "one-view" else within.sum(dim=1) - (mistake != "itself") * within.diag()
            return -(
                between.diag() / (between.sum(dim=1) - (mistake == "no-positive") * between.diag() + own_view)
            ).log()

        a, b = (first, second) if mistake == "dot" else (normalize(first), normalize(second))
        return (loss(a, b) + (loss(a, b) if mistake == "one-way" else loss(b, a))).mean() / 2

    mistakes: dict[str, Function] = {
        _("These are dot products. Scale each row to length 1 first, to get cosines."): partial(wrong, "dot"),
        _("A node is counted as its own negative. Leave out the diagonal within a view."): partial(wrong, "itself"),
        _("The negatives also include the other nodes of the anchor’s own view."): partial(wrong, "one-view"),
        _("The positive belongs in the denominator too."): partial(wrong, "no-positive"),
        _("Take the loss in both directions, and average the two."): partial(wrong, "one-way"),
        _("Divide the cosines by τ. Do not multiply them."): lambda a, b, tau: engine(a, b, 1 / tau),
        _("The temperature τ is not used."): lambda a, b, tau: engine(a, b, 1),
    }
    cases = [(0.7 * torch.randn(nodes, 4), 0.7 * torch.randn(nodes, 4), tau) for nodes, tau in ((5, 0.4), (9, 0.7))]
    return _compare(function, engine, mistakes, cases)


def mark_bounded_triplet(function: Function) -> str:
    def engine(anchors: Tensor, positives: Tensor, negatives: Tensor, eta: float, theta: float) -> Tensor:
        near, far = segcl.squared_distance(anchors, positives), segcl.squared_distance(anchors, negatives)[None]
        return (segcl.triplet_loss(near, far, eta) + segcl.upper_bound_loss(near, far, eta, theta)).mean()

    def of_gap(loss: Callable[[Tensor, float, float], Tensor], power: int = 2) -> Function:
        """The gap is d⁻ − d⁺."""
        return lambda a, p, n, eta, theta: loss(
            (a - n).norm(dim=1) ** power - (a - p).norm(dim=1) ** power, eta, theta
        ).mean()

    def both(gap: Tensor, eta: float, theta: float) -> Tensor:
        return (eta - gap).relu() + (gap - eta - theta).relu()

    mistakes = {
        _("Use squared distances."): of_gap(both, power=1),
        _("The positive and the negative have changed places."): of_gap(lambda gap, *margins: both(-gap, *margins)),
        _("The upper bound is missing."): of_gap(lambda gap, eta, theta: (eta - gap).relu()),
        _("The upper bound begins at η + θ, not at θ."): of_gap(lambda gap, eta, theta: both(gap, eta, theta - eta)),
        _("The upper bound has the wrong sign. It must cost only for negatives that are too far."): of_gap(
            lambda gap, eta, theta: (eta - gap).relu() + (eta + theta - gap).clamp(max=0)
        ),
        _("Take max(·, 0) for each triplet, before the mean."): of_gap(
            lambda gap, *margins: both(gap.mean(), *margins)
        ),
        _("A triplet that meets the margin must cost 0. Use max(·, 0)."): of_gap(
            lambda gap, eta, theta: eta - gap + (gap - eta - theta).relu()
        ),
    }
    cases = [(*(0.6 * torch.randn(3, 30, 3)), eta, theta) for eta, theta in ((0.9, 0.4), (0.3, 1.1))]
    gradient = _("The value is right, but not its gradient. In the upper bound, detach d⁺, and nothing else.")
    return _compare(function, engine, mistakes, cases, gradient)


def _compare(
    function: Function,
    engine: Function,
    mistakes: Mapping[str, Function],
    cases: Sequence[Sequence[Any]],
    gradient: str = "",
) -> str:
    given, expected = ([_run(each, case) for case in cases] for each in (function, engine))
    no_gradient = _("The value is right, but not its gradient. Compute with tensors, without detach, item or NumPy.")

    def gives(results: Sequence[Tensor]) -> bool:
        return all(
            torch.allclose(own, other, 1e-3, 1e-4) for (own, _gradients), other in zip(given, results, strict=True)
        )

    for (own, _gradients), (right, _right) in zip(given, expected, strict=True):
        if own.shape != right.shape:
            hint = _(
                "The result has the shape {given}, and should have {expected}. A loss is one number: take the mean."
            )
            shorter = _("The result has the shape {given}, and should have {expected}.")
            return (shorter if right.dim() else hint).format(given=tuple(own.shape), expected=tuple(right.shape))
    values = [value for value, _gradients in expected]
    if gives(values):
        is_same = all(torch.allclose(own[1], right[1], 1e-3, 1e-4) for own, right in zip(given, expected, strict=True))
        return "" if is_same else gradient if gradient and given[0][1].any() else no_gradient
    rows = [len(case[0]) for case in cases]
    usual = {
        _("This is the sum over the rows. Take the mean."): [n * value for n, value in zip(rows, values, strict=True)],
        _("The result is twice too large. Average its two parts."): [2 * value for value in values],
        _("The sign is wrong."): [-value for value in values],
    }
    results = {hint: [_run(mistake, case)[0] for case in cases] for hint, mistake in mistakes.items()} | usual
    unknown = _(
        "The result differs from the engine’s: it starts with {given:.4f}, not {expected:.4f}. Try the example."
    )
    firsts = {"given": given[0][0].flatten()[0], "expected": values[0].flatten()[0]}
    return next((hint for hint, result in results.items() if gives(result)), unknown.format(**firsts))


def _run(function: Function, case: Sequence[Any]) -> tuple[Tensor, Tensor]:
    """The result, and its gradient for all inputs. The function gets copies of them."""
    leaves = {
        at: x.clone().requires_grad_() for at, x in enumerate(case) if isinstance(x, Tensor) and x.is_floating_point()
    }
    given = [leaves.get(at, x).clone() if isinstance(x, Tensor) else x for at, x in enumerate(case)]
    if (result := function(*given)) is None:
        raise NotImplementedError
    if (result := torch.as_tensor(result).float()).requires_grad:
        result.square().sum().backward()
    gradients = [torch.zeros_like(x) if x.grad is None else x.grad for x in leaves.values()]
    return result.detach(), torch.cat([each.flatten() for each in gradients])
