"""Train a method on the demo graphs an epoch at a time, with the benchmark's own model and trainer."""

import math
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

import torch

from segcl_core.config import Config
from segcl_core.evaluation.measures import Scores
from segcl_core.evaluation.rivals.contrastive import network_of
from segcl_core.evaluation.rivals.on_graphs import trainer_of
from segcl_core.methods.method import Method
from segcl_core.parsing.languages import Language
from segcl_core.teaching.demo_graphs import demo_graphs
from segcl_core.teaching.geometry import Rows, embeddings, in_the_plane, measure

EPOCHS, BATCHES = 12, 8  # batches in an epoch
WIDTH, LEARNING_RATE = 32, 0.005


@dataclass(frozen=True)
class Snapshot:
    points: Rows  # (texts, 2)
    measures: Scores
    losses: list[float]  # of the epoch's steps; none before training


class Experiment:
    """`snapshots` has the untrained encoder, and then one for each epoch that is done."""

    def __init__(self, chosen: Method, language: Language, seed: int) -> None:
        self._graphs, self._lock = demo_graphs(language), Lock()
        size = math.ceil(len(self._graphs.store) / BATCHES)
        config = Config(seed=seed, batch_size=size, learning_rate=LEARNING_RATE, device="cpu")
        self._trainer = trainer_of(network_of(chosen, WIDTH), self._graphs.inputs, self._graphs.store, config)
        self.snapshots = [self._snapshot(None, [])]

    @property
    def is_done(self) -> bool:
        return len(self.snapshots) > EPOCHS

    def advance(self) -> None:
        """Train for one more epoch, if one is left. Visitors who make the same choices share the work."""
        with self._lock:
            if not self.is_done:
                losses = [step["total"] for step in self._trainer.epoch(len(self.snapshots) - 1)]
                self.snapshots.append(self._snapshot(self.snapshots[-1].points, losses))

    def finished(self) -> "Experiment":
        while not self.is_done:
            self.advance()
        return self

    @torch.no_grad()
    def _snapshot(self, before: Rows | None, losses: list[float]) -> Snapshot:
        batch = self._graphs.whole
        h = self._trainer.encoder.eval()(batch)
        points = in_the_plane(embeddings(h, batch), before)
        return Snapshot(points, measure(h, batch, self._graphs.task), losses)


@lru_cache(maxsize=64)
def experiment(method: Method, language: Language, seed: int) -> Experiment:
    return Experiment(method, language, seed)
