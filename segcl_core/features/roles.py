"""Directed, typed edges, and the role that they give each node. docs/method.md explains the roles."""

from typing import TYPE_CHECKING, get_args

import torch
from torch import Tensor

from segcl_core.events.role import Role
from segcl_core.features.bags import group_sums
from segcl_core.features.batches import TextGraph

if TYPE_CHECKING:  # `make gpu-check` runs without msgspec
    from segcl_core.graph.structure import Edge

PARTICIPANT_ROLES: tuple[str, ...] = get_args(Role)
ROLES = (*PARTICIPANT_ROLES, "action", "none")
"""The columns of `node_roles`. A node without a role is in no event."""
RELATIONS = (*PARTICIPANT_ROLES, "names", "same sentence", "similar", "context")
"""An edge's type is its position here. The same edge in the other direction has that type + len(RELATIONS)."""


def directed(edge: "Edge") -> tuple[int, int, int]:
    """Source, target and type. A role's edge leads from the participant to the predicate, also in a passive."""
    source, target = (edge.target, edge.source) if edge.reason == "object" else (edge.source, edge.target)
    return source, target, RELATIONS.index(edge.role or edge.reason)


def node_roles(batch: TextGraph) -> Tensor:
    """For each node, the share of each of `ROLES`, (nodes, roles). Only the edges decide them.

    An entity with no role takes the role of the phrase that names it, as "Obama" does in "Obama's plan failed".
    """
    (source, target), count = batch.edge_index, len(PARTICIPANT_ROLES)
    nodes, types = len(batch.weight), 2 * len(RELATIONS)
    ones = batch.weight.new_ones(len(target))
    received = group_sums(ones, target * types + batch.edge_type, nodes * types).view(nodes, types)
    is_action = received[:, :count].sum(dim=1, keepdim=True) > 0
    roles = torch.cat([received[:, len(RELATIONS) :][:, :count], is_action], dim=1)
    is_naming = batch.edge_type == RELATIONS.index("names")
    cells = (target[:, None] * (count + 1) + torch.arange(count + 1, device=target.device)).flatten()
    named = group_sums((roles.index_select(0, source) * is_naming[:, None]).flatten(), cells, roles.numel())
    roles = torch.where(roles.sum(dim=1, keepdim=True) > 0, roles, named.view_as(roles))
    roles = torch.cat([roles, roles.sum(dim=1, keepdim=True) == 0], dim=1)
    return roles / roles.sum(dim=1, keepdim=True)
