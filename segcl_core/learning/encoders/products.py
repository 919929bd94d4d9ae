"""The dot products of anchors with shuffled positives. Autograd alone would make a copy of both for each shuffle."""

from typing import Any

import torch
from torch import Tensor

from segcl_core.features.bags import neighbour_sums


def shuffled_products(a: Tensor, b: Tensor, orders: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """`(a * b[orders]).sum(-1)`, and the squared lengths of `a` and of `b`. Each row of `orders` is a permutation."""
    return _Products.apply(a, b, orders)


class _Products(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, a: Tensor, b: Tensor, orders: Tensor) -> tuple[Tensor, ...]:
        context.save_for_backward(a, b, orders)
        scratch = torch.empty_like(b)
        products = [torch.index_select(b, 0, order, out=scratch).mul_(a).sum(dim=1) for order in orders]
        return torch.stack(products), *(torch.linalg.vector_norm(rows, dim=1).square() for rows in (a, b))

    @staticmethod
    def backward(context: Any, of_products: Tensor, of_a: Tensor, of_b: Tensor) -> tuple[Tensor, Tensor, None]:
        a, b, orders = context.saved_tensors
        inverse = torch.empty_like(orders).scatter_(1, orders, torch.arange(len(a), device=a.device).expand_as(orders))
        return (
            neighbour_sums(b, orders.T, of_products.T).addcmul_(a, of_a[:, None], value=2),
            neighbour_sums(a, inverse.T, of_products.gather(1, inverse).T).addcmul_(b, of_b[:, None], value=2),
            None,
        )
