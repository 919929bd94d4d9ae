"""The method end to end: texts to graphs, graphs to a fitted model, and a model to embeddings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np
import torch
from numpy.typing import NDArray

from segcl_core.analysis import build_graphs
from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features import Vocabulary, fit_inputs, fit_vocabulary, to_tensors
from segcl_core.graph.structure import Graph
from segcl_core.learning import training
from segcl_core.learning.data import TextGraph
from segcl_core.learning.devices import choose_device
from segcl_core.learning.encoders import Encoder
from segcl_core.parsing.choice import parser_for
from segcl_core.parsing.parser import Parser
from segcl_core.progress import Progress, tracked
from segcl_core.skeleton.patterns import PatternLibrary, mine_corpus
from segcl_core.skeleton.selection import find_skeleton

StepWatcher = Callable[[dict[str, float]], bool]
"""Sees each training step's losses, and returns whether to go on."""


@dataclass
class Model:
    config: Config  # with the language and the parser settled
    parser: str  # its description
    library: PatternLibrary
    vocabulary: Vocabulary
    encoder: Encoder
    history: list[dict[str, float]] = field(default_factory=list)  # an entry for each training step

    def prepare(self, graphs: Sequence[Graph], progress: Progress) -> list[TextGraph]:
        """Find each graph's skeleton, and turn it into tensors."""
        return [
            to_tensors(graph, find_skeleton(graph, self.library, self.config).nodes, self.vocabulary, self.config)
            for graph in tracked(graphs, "Finding skeletons", len(graphs), progress)
        ]

    def train(self, prepared: Sequence[TextGraph], progress: Progress, watcher: StepWatcher = lambda _: True) -> None:
        steps = training.count_steps(prepared, self.config)
        with _seeded(self.config.seed):
            for record in tracked(training.train(self.encoder, prepared, self.config), "Training", steps, progress):
                self.history.append(record)
                if not watcher(record):
                    break

    def embed(self, prepared: Sequence[TextGraph]) -> NDArray[np.float32]:
        if not prepared:
            return np.zeros((0, self.config.dimensions), dtype=np.float32)
        return training.embed(self.encoder, prepared, self.config.batch_size)

    def transform(self, texts: Sequence[str], progress: Progress) -> NDArray[np.float32]:
        """Embed new texts, with the parser that the model was fitted with."""
        parser = parser_for(texts, self.config, progress)
        return self.embed(self.prepare(build_graphs(texts, parser, self.config, progress), progress))


def untrained_model(graphs: Sequence[Graph], parser: Parser, config: Config, progress: Progress) -> Model:
    """Fit all but the weights: the patterns, the vocabulary and the inputs. `graphs` are the training texts'."""
    if (usable := sum(bool(graph.nodes) for graph in graphs)) < 2:
        raise SEGCLError(f"Training contrasts texts with each other, so it needs two that have words; found {usable}.")
    config = replace(config, language=parser.language, parser=parser.name)
    library = mine_corpus(graphs, config, progress)
    progress("Fitting word features", 0, 0)
    vocabulary = fit_vocabulary(graphs, config)
    with _seeded(config.seed):
        encoder = training.build_encoder(fit_inputs(graphs, vocabulary, parser.vectors, config), config)
    return Model(config, parser.description, library, vocabulary, encoder.to(choose_device(config.device)))


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed torch, and leave the caller's random state as it was."""
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        yield
