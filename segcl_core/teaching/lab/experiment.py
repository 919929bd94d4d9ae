"""Train a method a few steps at a time, with the benchmark's own model and trainer."""

import math
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import cast

import torch

from segcl_core.config import Config
from segcl_core.evaluation.measures import Scores
from segcl_core.evaluation.rivals.contrastive import network_of
from segcl_core.evaluation.rivals.on_graphs import trainer_of
from segcl_core.methods.composed import Composed
from segcl_core.methods.method import Method
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.geometry import Rows, in_the_plane, measure

FRAMES, STEPS = 12, 8  # the steps of a frame are one epoch of a corpus, or as many epochs of an ordinary graph
WIDTH, LEARNING_RATE = 32, 0.005


@dataclass(frozen=True)
class Snapshot:
    points: Rows  # (texts or nodes, 2)
    measures: Scores
    losses: list[float]  # of the frame's steps; none before training


class Experiment:
    """`snapshots` has the untrained encoder, and then one for each frame that is done."""

    def __init__(self, chosen: Method, data: LabData, seed: int) -> None:
        self._data, self._lock = data, Lock()
        size = max(2, math.ceil(len(data.store) / STEPS))
        config = Config(seed=seed, batch_size=size, learning_rate=LEARNING_RATE, device="cpu")
        self._trainer = trainer_of(network_of(chosen, WIDTH), data.inputs, data.store, config, most_inputs=None)
        self.snapshots = [self._snapshot(None, [])]

    @property
    def is_done(self) -> bool:
        return len(self.snapshots) > FRAMES

    def advance(self) -> None:
        """Train for one more frame, if one is left. Visitors who make the same choices share the work."""
        with self._lock:
            if not self.is_done:
                first, count = len(self.snapshots) - 1, epochs_in_a_frame(self._data)
                epochs = map(self._trainer.epoch, range(first * count, (first + 1) * count))
                losses = [step["total"] for steps in epochs for step in steps]
                self.snapshots.append(self._snapshot(self.snapshots[-1].points, losses))

    def finished(self) -> "Experiment":
        while not self.is_done:
            self.advance()
        return self

    @torch.no_grad()
    def _snapshot(self, before: Rows | None, losses: list[float]) -> Snapshot:
        z, measures = measure(cast(Composed, self._trainer.encoder.eval()), self._data)
        return Snapshot(in_the_plane(z, before), measures, losses)


def epochs_in_a_frame(data: LabData) -> int:
    return 1 if data.has_events else STEPS


@lru_cache(maxsize=64)
def experiment(method: Method, data: LabData, seed: int) -> Experiment:
    return Experiment(method, data, seed)
