"""A contrastive method as a choice of parts, and the choices that make the well-known methods."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

from segcl_core.errors import SEGCLError
from segcl_core.methods.objectives import OBJECTIVES, InfoNCE, Objective, Triplet
from segcl_core.methods.views import VIEWS, Damage, View

LEVELS = ("node", "node-text", "text")
"""What is compared: a node with a node, a node with its text's mean, or a text's mean with a text's mean."""

THETA = 0.9  # the SE-GCL paper's


def check_choice(part: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise SEGCLError(f"There is no {part} called {name!r}. Choose from: {', '.join(known)}.")


@dataclass(frozen=True)
class Method:
    views: tuple[str, ...]  # in `VIEWS`
    objective: str  # in `OBJECTIVES`
    depth: int
    level: str = "node"
    share: float = 0.2  # how much each damaging view takes away
    temperature: float = 0.5  # of InfoNCE
    head: bool = True  # whether InfoNCE has a projection head
    eta: float = 0.9  # the margin of the triplet loss
    bound: bool = False  # whether the triplet loss has SE-GCL's upper bound

    def __post_init__(self) -> None:
        for view in self.views:
            check_choice("view", view, VIEWS)
        check_choice("objective", self.objective, OBJECTIVES)
        check_choice("level", self.level, LEVELS)

    def settings(self) -> dict[str, Any]:
        """The fields that have an effect on this method. The temperature has none on a triplet loss, for example."""
        has_share = any(view.damages for view in self.build_views())
        own = {"infonce": ("temperature", "head"), "triplet": ("eta", "bound")}.get(self.objective, ())
        names = ("views", "objective", "depth", "level", *["share"] * has_share, *own)
        return {name: getattr(self, name) for name in names}

    def without_events(self) -> Self:
        """What is left of it on one ordinary graph, which has no skeleton, and no other graphs to be compared with."""
        views = tuple(view for view in self.views if view != "skeleton")
        return replace(self, views=views, level="node" if self.level == "text" else self.level)

    def build_views(self) -> list[View]:
        kinds = (VIEWS[name] for name in self.views)
        return [kind(self.share) if issubclass(kind, Damage) else kind() for kind in kinds]

    def build_objective(self, width: int) -> Objective:
        kind = OBJECTIVES[self.objective]
        if kind is Triplet:
            return Triplet(width, self.eta, THETA if self.bound else None)
        if kind is InfoNCE:  # GRACE takes negatives from both views, and GraphCL from the other one
            return InfoNCE(width, self.temperature, self.head, both_views=self.level != "text")
        return kind(width)


METHODS = {
    "DGI": Method((), "infomax", 1, "node-text"),
    "GRACE": Method(("drop-edges", "mask-features"), "infonce", 2, share=0.3),
    "GraphCL": Method(("drop-nodes", "drop-edges"), "infonce", 2, "text", temperature=0.2),
    "BGRL": Method(("drop-edges", "mask-features"), "bootstrap", 2, share=0.3),
    "SE-GCL": Method(("skeleton", "neighbours"), "triplet", 0, bound=True),
}


def presets(has_events: bool) -> dict[str, Method]:
    """Those that can train on a corpus, or on one ordinary graph."""
    return METHODS if has_events else {n: each.without_events() for n, each in METHODS.items() if each.level != "text"}
