"""Weighted sums of a table's rows."""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


def bag_sums(table: Tensor, rows: Tensor, starts: Tensor, weights: Tensor) -> Tensor:
    """Bag `i` sums `weights × table[rows]` from `starts[i]` to the next start.

    Apple's GPUs have `embedding_bag` only in recent versions of torch, so they gather the rows first.
    So does a table without columns, on which `embedding_bag` fails if it has several threads.
    """
    if table.device.type in ("cpu", "cuda") and table.shape[1]:
        return embedding_bag(rows, table, starts, mode="sum", per_sample_weights=weights)
    return gathered_sums(table, rows, starts, weights)


def gathered_sums(table: Tensor, rows: Tensor, starts: Tensor, weights: Tensor) -> Tensor:
    bags = torch.searchsorted(starts, torch.arange(len(rows), device=rows.device, dtype=starts.dtype), right=True) - 1
    sums, at_once = table.new_zeros(len(starts), table.shape[1]), 2**26 // max(1, table.shape[1])  # bounds the memory
    for bag, row, weight in zip(bags.split(at_once), rows.split(at_once), weights.split(at_once), strict=True):
        sums = sums.index_add(0, bag, table.index_select(0, row) * weight[:, None])
    return sums


def neighbour_sums(table: Tensor, neighbours: Tensor, weights: Tensor) -> Tensor:
    """The same for bags of one size: `neighbours` and `weights` are (bags, size)."""
    starts = torch.arange(len(neighbours), device=table.device) * neighbours.shape[1]
    return bag_sums(table, neighbours.flatten(), starts, weights.flatten())


def group_sums(values: Tensor, group: Tensor, groups: int) -> Tensor:
    """The sum of the `values` in each group. `group` has an entry for each of them."""
    return values.new_zeros(groups, *values.shape[1:]).index_add_(0, group, values)
