"""A model with its patterns and vocabulary: how it is trained, and how it embeds texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features.batches import GraphStore, TensorGraphs, TextGraph, as_store
from segcl_core.features.vocabulary import Vocabulary, to_tensors
from segcl_core.graph.structure import Graph
from segcl_core.learning import training
from segcl_core.learning.encoders import Encoder, build_encoder
from segcl_core.learning.frames import MOST_FRAMES, take_frame
from segcl_core.learning.recipes import Recipe
from segcl_core.learning.related_texts import MOST_SEARCHED, related_count
from segcl_core.learning.training import Record, Trainer
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.checkpoints import TrainingState, restore, save_checkpoint
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.preparation import Preparation, with_states
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.devices import choose_device
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.support.translation import N_

StepWatcher = Callable[[Record], bool]
"""Sees each training step's losses, and returns whether training should continue."""

_TEXTS_AT_ONCE = 256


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

    @classmethod
    def untrained(cls, prepared: Preparation, recipe: Recipe | None = None) -> Self:
        with memory_advice():
            encoder = (recipe.build if recipe else build_encoder)(prepared.inputs, prepared.config)
            encoder.to(choose_device(prepared.config.device))
        method = recipe.names() if recipe else {}
        return cls(prepared.config, prepared.parser, prepared.library, prepared.vocabulary, encoder, method=method)

    @memory_advice()
    def train(
        self,
        graphs: TensorGraphs,
        progress: Progress,
        watcher: StepWatcher = lambda _: True,
        shown: GraphStore | None = None,
        checkpoint: Path | None = None,
    ) -> TrainingState:
        """Train, with replay frames of the texts `shown`. A `checkpoint` is read first and saved after each epoch."""
        trainer, epochs = Trainer(self.encoder, graphs, self.config), self.config.epochs
        state = restore(checkpoint, trainer) if checkpoint else TrainingState()
        self.history = state.history
        steps, should_continue = epochs * len(trainer.batches), True
        progress(N_("Training"), len(self.history), steps)
        while should_continue and state.epochs < epochs:
            trainer.begin_epoch()
            if shown is not None and state.epochs % ((epochs - 1) // MOST_FRAMES + 1) == 0:
                state.frames.append(take_frame(trainer, shown, state.epochs))
            for record in trainer.steps(state.epochs):
                self.history.append(record)
                progress(N_("Training"), len(self.history), steps)
                if not (should_continue := watcher(record)):
                    break
            else:
                state.epochs += 1
                if checkpoint:
                    save_checkpoint(checkpoint, trainer, state)
        if shown is not None:
            trainer.begin_epoch()
            state.frames.append(take_frame(trainer, shown, len(self.history) / len(trainer.batches)))
        self.keep_readouts(graphs)
        return state

    def keep_readouts(self, graphs: TensorGraphs) -> Self:
        """Keep the readouts of the training texts, among which `embed` finds related texts. `train` calls this."""
        store = as_store(graphs).usable().sample(MOST_SEARCHED)
        if related_count(self.encoder.related_texts, len(store)) > 1:
            self.training_readouts = self._readouts(store).half()
        return self

    def prepare(self, graphs: Sequence[Graph], progress: Progress, cached: bool = False) -> list[TextGraph]:
        """Find each graph's skeleton, and turn it into tensors."""
        return [
            to_tensors(
                graph, find_skeleton(graph, self.library, self.config).nodes, self.vocabulary, self.config, states
            )
            for graph, states in with_states(graphs, self.config, cached)
        ]

    @memory_advice()
    def embed(self, graphs: TensorGraphs) -> NDArray[np.float32]:
        store = as_store(graphs)
        return self.encoder.embedding(self._readouts(store), store.nodes, self.training_readouts).numpy()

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

    def _readouts(self, graphs: GraphStore) -> Tensor:
        return torch.from_numpy(training.embed(self.encoder, graphs, self.config.batch_size))
