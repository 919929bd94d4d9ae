"""The passes over a corpus's graphs, in parallel: counting words, and finding skeletons and tensors."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features import sentence_encoder
from segcl_core.features.batches import GraphStore
from segcl_core.features.vocabulary import TermCounts, Vocabulary, to_tensors
from segcl_core.graph.structure import Graph
from segcl_core.pipeline.graphs import Graphs
from segcl_core.pipeline.matches import MATCHES_FILE, text_matches
from segcl_core.skeleton.patterns import MinedText, PatternLibrary, mine_texts
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

_MOST_MINED = 100_000  # texts; a larger corpus is mined on an even sample
_SHARD, _ENCODED_SHARD = 80_000, 20_000  # characters; a sentence encoder takes far longer for each


def fit_words_and_patterns(training: Graphs, config: Config, progress: Progress) -> tuple[Vocabulary, PatternLibrary]:
    counts, mined, step = TermCounts(), [], (len(training) - 1) // _MOST_MINED + 1
    for more, texts in training.by_shard(partial(_count, config), _SHARD, config, N_("Counting words"), progress):
        mined += texts[-counts.texts % step :: step]
        counts.add(more)
    return counts.vocabulary(config), mine_texts(mined, config, progress)


def tensor_shards(
    graphs: Graphs, vocabulary: Vocabulary, library: PatternLibrary, config: Config, progress: Progress, cached: bool
) -> Iterator[tuple[GraphStore, str]]:
    """For each shard, its tensors and its part of the `MATCHES_FILE`."""
    work = partial(_tensors, vocabulary, library, config, cached)
    if config.has_sentence_states:  # the encoder uses all cores, or the GPU, by itself
        stage, one_process = N_("Reading with the sentence encoder"), replace(config, workers=1)
        return graphs.by_shard(work, _ENCODED_SHARD, one_process, stage, progress)
    return graphs.by_shard(work, _SHARD, config, N_("Finding skeletons"), progress)


def write_tensors(folder: Path, shards: Iterable[tuple[GraphStore, str]]) -> GraphStore:
    """Write a `GraphStore` and the `MATCHES_FILE`."""

    def stores() -> Iterator[GraphStore]:
        with (folder / MATCHES_FILE).open("w", encoding="utf-8") as file:
            for number, (store, matches) in enumerate(shards):
                file.write("[,"[number > 0] + matches)
                yield store
            file.write("]")

    GraphStore.write(stores(), folder)
    return GraphStore.open(folder)


def with_states(
    graphs: Sequence[Graph], config: Config, cached: bool = False, by_node: bool = False
) -> Iterator[tuple[Graph, Tensor]]:
    """Each graph with the sentence encoder's state at each of its nodes. Without a sentence encoder, the width is 0."""
    if not config.has_sentence_states:
        return ((graph, torch.empty(len(graph.nodes), 0)) for graph in graphs)
    encoded = sentence_encoder.encode(graphs, config, cached, by_node)
    return (
        (graph, (rows[1:] + rows[0]) / 2 if by_node else rows.expand(len(graph.nodes), -1)) for graph, rows in encoded
    )


def _count(config: Config, graphs: list[Graph]) -> tuple[TermCounts, list[MinedText]]:
    return TermCounts.of(graphs, config), [MinedText.of(graph, config) for graph in graphs]


def _tensors(
    vocabulary: Vocabulary, library: PatternLibrary, config: Config, cached: bool, graphs: list[Graph]
) -> tuple[GraphStore, str]:
    numbers = {code: number for number, code in enumerate(library.supports)}
    tensors, matches = [], []
    for graph, states in with_states(graphs, config, cached):
        skeleton = find_skeleton(graph, library, config)
        matches.append(json.dumps(text_matches(graph, skeleton, numbers), separators=(",", ":")))
        tensors.append(to_tensors(graph, skeleton.nodes, vocabulary, config, states))
    return GraphStore.of(tensors), ",".join(matches)
