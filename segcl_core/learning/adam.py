"""Torch's Adam, called as a function. Its class imports torch's compiler, which takes longer than an epoch."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(self, parameters: Iterable[Tensor], learning_rate: float, weight_decay: float) -> None:
        self._parameters, self._learning_rate, self._weight_decay = [*parameters], learning_rate, weight_decay
        self.state = [
            {"step": weights.new_zeros(()), "mean": torch.zeros_like(weights), "square": torch.zeros_like(weights)}
            for weights in self._parameters
        ]

    @torch.no_grad()
    def step(self) -> None:
        """Move the parameters that have a gradient, and clear the gradients."""
        pairs = zip(self._parameters, self.state, strict=True)
        moved = [(weights, weights.grad, state) for weights, state in pairs if weights.grad is not None]
        adam(
            params=[weights for weights, _, _ in moved],
            grads=[gradient for _, gradient, _ in moved],
            exp_avgs=[state["mean"] for *_, state in moved],
            exp_avg_sqs=[state["square"] for *_, state in moved],
            max_exp_avg_sqs=[],
            state_steps=[state["step"] for *_, state in moved],
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=self._learning_rate,
            weight_decay=self._weight_decay,
            eps=1e-8,
            maximize=False,
        )
        for weights in self._parameters:
            weights.grad = None
