"""A model with its patterns and vocabulary: how it is trained, and how it embeds texts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features.batches import GraphStore, TensorGraphs, TextGraph, as_store
from segcl_core.features.vocabulary import Vocabulary, to_tensors
from segcl_core.graph.structure import Graph
from segcl_core.learning import training
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.frames import MOST_FRAMES, take_frame
from segcl_core.learning.presets import build_encoder
from segcl_core.learning.related_texts import HALF_SHARE_NODES, MOST_SEARCHED, related_count
from segcl_core.learning.training import Record, Trainer
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.checkpoints import TrainingState, restore, save_checkpoint
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.passes import with_states
from segcl_core.pipeline.preparation import Preparation
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.devices import choose_device
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_

if TYPE_CHECKING:  # the lab's parts import PyG, which is slow
    from segcl_core.methods.recipes import Recipe

StepWatcher = Callable[[Record], bool]
"""Sees each training step's losses, and returns whether training should continue."""

_TEXTS_AT_ONCE = 256
_CHECKPOINT_SECONDS = 10  # at least, between two; saving one can take as long as a short epoch
_EMBEDDED_AT_ONCE = 8192  # bounds the memory for finding related texts


@dataclass
class Model:
    config: Config  # language and parser are never "auto" here
    parser: str  # the parser's description, for display
    library: PatternLibrary
    vocabulary: Vocabulary
    encoder: Encoder
    history: list[Record] = field(default_factory=list)
    training_readouts: Tensor = field(default_factory=lambda: torch.empty(0))  # where related texts are sought
    method: dict[str, Any] = field(default_factory=dict)  # the `Recipe.names` of a model made of the lab's parts
    options: dict[str, Any] = field(default_factory=dict)  # of its encoder, where they are not the usual ones

    @classmethod
    def untrained(cls, prepared: Preparation, recipe: "Recipe | None" = None) -> Self:
        with memory_advice():
            encoder = (recipe.build if recipe else build_encoder)(prepared.inputs, prepared.config)
            encoder.to(choose_device(prepared.config.device))
        method = recipe.names() if recipe else {}
        return cls(prepared.config, prepared.parser, prepared.library, prepared.vocabulary, encoder, method=method)

    def train(self, graphs: TensorGraphs, progress: Progress, watcher: StepWatcher = lambda _: True) -> None:
        """Learn the weights, and keep the readouts of the training texts."""
        self.learn(graphs, progress, watcher)
        self.keep_readouts(graphs)

    @memory_advice()
    def learn(
        self,
        graphs: TensorGraphs,
        progress: Progress,
        watcher: StepWatcher = lambda _: True,
        shown: GraphStore | None = None,
        checkpoint: Path | None = None,
    ) -> TrainingState:
        """Learn, with replay frames of the texts `shown`. A `checkpoint` is read first, and saved between epochs."""
        trainer, epochs = Trainer.of(self.encoder, graphs), self.config.epochs
        state = restore(checkpoint, trainer) if checkpoint else TrainingState()
        self.history = state.history
        replayed = [] if shown is None else [*training.encoder_batches(self.encoder, shown, 64)]
        steps, should_continue, saved_at = epochs * len(trainer.batches), True, -math.inf
        progress(N_("Training"), len(self.history), steps)
        while should_continue and state.epochs < epochs:
            trainer.begin_epoch()
            if replayed and state.epochs % ((epochs - 1) // MOST_FRAMES + 1) == 0:
                state.frames.append(take_frame(trainer, replayed, state.epochs))
            for record in trainer.steps(state.epochs):
                self.history.append(record)
                progress(N_("Training"), len(self.history), steps)
                if not (should_continue := watcher(record)):
                    break
            else:
                state.epochs += 1
                if checkpoint and monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, trainer, state)
                    saved_at = monotonic()
        if replayed:
            trainer.begin_epoch()
            state.frames.append(take_frame(trainer, replayed, len(self.history) / len(trainer.batches)))
        return state

    def keep_readouts(self, graphs: TensorGraphs) -> Self:
        """Keep the readouts of the training texts, among which `embed` finds related texts."""
        store = as_store(graphs)
        if len(searched := self._searched(store, range(len(store)))):
            self.training_readouts = self._readouts(store.at(searched)).half()
        return self

    def prepare(self, graphs: Sequence[Graph], progress: Progress, cached: bool = False) -> list[TextGraph]:
        """Find each graph's skeleton, and turn it into tensors."""
        return [
            to_tensors(
                graph, find_skeleton(graph, self.library, self.config).nodes, self.vocabulary, self.config, states
            )
            for graph, states in with_states(graphs, self.config, cached, by_node=len(self.encoder.centre) > 0)
        ]

    @memory_advice()
    def embed(self, graphs: TensorGraphs, training_rows: Sequence[int] | None = None) -> NDArray[np.float32]:
        """With `training_rows`, this also does the work of `keep_readouts`, and reads each text only once."""
        store = as_store(graphs)
        points = torch.empty(len(store), self.encoder.width)
        parts = [slice(start, start + _EMBEDDED_AT_ONCE) for start in range(0, len(store), _EMBEDDED_AT_ONCE)]
        for rows in parts:
            points[rows] = self._readouts(store.at(rows))
        if training_rows is not None and len(searched := self._searched(store, training_rows)):
            self.training_readouts = points[searched].half()
        for rows in parts:
            points[rows] = self.encoder.embedding(points[rows], store.nodes[rows], self.training_readouts)
        return points.numpy()

    @memory_advice()
    def transform(self, texts: Sequence[str], progress: Progress, cached: bool = False) -> NDArray[np.float32]:
        """Embed new texts, with the parser that the model was fitted with. Only `cached` writes to disk."""
        graphs = build_graphs(texts, parser_for(texts, self.config, progress), self.config, progress, cached)
        embeddings = np.zeros((len(texts), self.encoder.width), dtype=np.float32)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            rows = slice(start, start + _TEXTS_AT_ONCE)
            embeddings[rows] = self.embed(self.prepare(graphs[rows], progress, cached))
            progress(N_("Embedding"), min(rows.stop, len(texts)), len(texts))
        return embeddings

    def typical_embeddings(self) -> NDArray[np.float32]:
        """Those of some training texts, nearly. There are none if the model keeps no readouts."""
        readouts = self.training_readouts.view(-1, self.encoder.width)
        some = readouts[sample_rows(len(readouts), _TEXTS_AT_ONCE)].float()
        return self.encoder.embedding(some, torch.full([len(some)], HALF_SHARE_NODES), readouts).numpy()

    def _searched(self, store: GraphStore, training_rows: Sequence[int]) -> Tensor:
        """The rows among which related texts are sought. There are none if the encoder uses no related texts."""
        rows = torch.tensor(training_rows, dtype=torch.long)
        rows = rows[store.nodes[rows] > 0]
        rows = rows[sample_rows(len(rows), MOST_SEARCHED)]
        return rows if related_count(self.encoder.related_texts, len(rows)) > 1 else rows[:0]

    def _readouts(self, graphs: GraphStore) -> Tensor:
        return torch.from_numpy(training.embed(self.encoder, graphs, self.config.batch_size))
