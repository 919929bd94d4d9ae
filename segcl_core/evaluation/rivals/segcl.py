"""SE-GCL itself, and what it starts from: its inputs, its untrained encoder, and the frozen sentence encoder."""

from dataclasses import replace

import numpy as np
import torch

from segcl_core.config import Config
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.rivals.on_graphs import read_out
from segcl_core.evaluation.timing import epoch_seconds
from segcl_core.features.node_inputs import NodeInputs
from segcl_core.features.sentence_encoder import encode
from segcl_core.learning.training import Trainer
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.model import Model
from segcl_core.support.progress import tracked
from segcl_core.translation import N_


def mean_inputs(problem: Problem, config: Config) -> Outcome:
    prepared = problem.prepared(config)
    nodes = NodeInputs(prepared.inputs)
    means = read_out(lambda batch: nodes.pooled(nodes.inputs, batch), prepared.graphs, nodes.inputs.device)
    return problem.score_with_blending(means, prepared.graphs.nodes, config)


def untrained(problem: Problem, config: Config) -> Outcome:
    prepared = problem.prepared(config)
    return problem.score(Model.untrained(prepared).keep_readouts(prepared.training).embed(prepared.graphs))


def sentence_encoder(problem: Problem, config: Config) -> Outcome:
    """The mean state of all of a text's word pieces, read in the same windows as for the contextual preset."""
    texts, config = problem.texts, replace(config, language=problem.language)
    graphs = build_graphs(texts, parser_for(texts, config, problem.progress), config, problem.progress, cached=True)
    encoded = tracked(
        encode(graphs, config, True), N_("Reading with the sentence encoder"), len(texts), problem.progress
    )
    means, nodes = zip(*((states[0].float().numpy(), len(graph.nodes)) for graph, states in encoded), strict=True)
    return problem.score_with_blending(np.stack(means), torch.tensor(nodes), config)


def score(problem: Problem, config: Config, learning_rate: float | None = None) -> Outcome:
    prepared = problem.prepared(replace(config, learning_rate=learning_rate) if learning_rate else config)
    model = Model.untrained(prepared)
    model.train(prepared.training, problem.progress)
    return problem.score(model.embed(prepared.graphs))


def time_epoch(problem: Problem, config: Config) -> float:
    prepared = problem.prepared(config)
    return epoch_seconds(
        lambda graphs: Trainer.of(Model.untrained(prepared).encoder, graphs), prepared.training.usable()
    )
