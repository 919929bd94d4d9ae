"""A model made of views, an objective and an encoder: the lab's, by name, or a user's own."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor, nn

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.methods.composed import Composed
from segcl_core.methods.gcn import GCN, MOST_LAYERS
from segcl_core.methods.method import LEVELS, METHODS, check_choice
from segcl_core.methods.objectives import OBJECTIVES, InfoNCE, Objective, Pairs, Triplet
from segcl_core.methods.views import VIEWS, View

LEARNING_RATE = 0.001  # a preset's rate suits a table of words, and is too high for a network
DEPTHS = {"mlp": 0, "gcn": 2} | {f"gcn-{depth}": depth for depth in range(1, MOST_LAYERS + 1)}
OWN = "own"  # stands for a user's object in a saved run


@dataclass(frozen=True)
class Recipe:
    """A part that is None is that of the lab's SE-GCL, except that damaging views get a GCN."""

    views: str | View | Sequence[str | View] | None = None
    objective: str | Callable[..., Any] | None = None  # a name, an `Objective` or its class, or a function of `Pairs`
    encoder: str | Callable[..., Any] | None = None  # a name, a module, or a function of (inputs, width) that makes one
    level: str | None = None

    def __post_init__(self) -> None:
        for view in self._views():
            if not isinstance(view, View):
                check_choice("view", str(view), VIEWS)
        for part, given, known in (("objective", self.objective, OBJECTIVES), ("encoder", self.encoder, DEPTHS)):
            if given is not None and not callable(given):
                check_choice(part, str(given), known)
        check_choice("level", self.level or "node", LEVELS)

    def names(self) -> dict[str, Any]:
        """What a run stores. Only the encoder is needed to embed texts."""
        views = [view if isinstance(view, str) else OWN for view in self._views()]
        parts = {"objective": self.objective or "triplet", "encoder": self._encoder(), "level": self.level or "node"}
        return {"views": views} | {part: name if isinstance(name, str) else OWN for part, name in parts.items()}

    @classmethod
    def stored(cls, names: dict[str, Any]) -> Self:
        """The parts of a saved run, without those that were the user's own."""
        views = None if OWN in names["views"] else names["views"]
        return cls(views, None if names["objective"] == OWN else names["objective"], names["encoder"], names["level"])

    def build(self, inputs: Inputs, config: Config) -> Encoder:
        """The user's objects are copied, so that training leaves them as they are."""
        with seeded(stream_seed(config.seed)):
            network = self._network(inputs.words.shape[1], config.dimensions)
            return _Stored(inputs, config, network, self.built_views(), self._objective(config), self.level or "node")

    def _views(self) -> Sequence[str | View]:
        if self.views is None:
            return METHODS["SE-GCL"].views
        return self.views if isinstance(self.views, list | tuple) else [self.views]  # type: ignore[list-item]

    def built_views(self) -> list[View]:
        return [VIEWS[view]() if isinstance(view, str) else deepcopy(view) for view in self._views()]

    def _encoder(self) -> str | Callable[..., Any]:
        if self.encoder is not None:
            return self.encoder
        return "gcn" if any(view.damages for view in self.built_views()) or not self._views() else "mlp"

    def _network(self, inputs: int, width: int) -> nn.Module:
        if isinstance(given := self._encoder(), str):
            return GCN(inputs, width, DEPTHS[given])
        network = deepcopy(given) if isinstance(given, nn.Module) else given(inputs, width)
        expected = f"An encoder takes (x, edge_index), and turns a node's {inputs} inputs into {width} dimensions"
        try:
            with torch.no_grad():  # this also makes the weights of a lazy module
                shape = tuple(network.cpu().eval()(torch.ones(2, inputs), torch.tensor([[0, 1], [1, 0]])).shape)
        except (RuntimeError, TypeError, AttributeError) as error:
            raise SEGCLError(f"{expected}. This one failed: {error}") from error
        if shape != (2, width):
            raise SEGCLError(f"{expected}. For 2 nodes, this one gave the shape {shape}.")
        return network

    def _objective(self, config: Config) -> Objective:
        given, width = self.objective or "triplet", config.dimensions
        kind = OBJECTIVES[given] if isinstance(given, str) else given
        if kind is Triplet:
            return Triplet(width, config.eta, config.theta if config.w_upper else None, config.negatives)
        if kind is InfoNCE:
            return InfoNCE(width, both_views=self.level != "text")
        made = kind(width) if isinstance(kind, type) else deepcopy(kind)
        return made if isinstance(made, Objective) else _Function(made)


class _Function(Objective):
    def __init__(self, function: Callable[[Pairs], Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, pairs: Pairs) -> Tensor:
        return self.function(pairs)


class _Stored(Composed):
    def step(self, batch: TextGraph) -> dict[str, Tensor]:
        if (record := super().step(batch))["total"].grad_fn is None:
            raise SEGCLError("The objective's loss does not depend on the encoder. Compute it from pairs.anchors.")
        return record

    def state_dict(self, *args: Any, **options: Any) -> Any:
        """Only the network's weights. Those of the objective and of a moving average serve training alone."""
        return self.encoder.state_dict(*args, **options)

    def load_state_dict(self, *args: Any, **options: Any) -> Any:
        return self.encoder.load_state_dict(*args, **options)
