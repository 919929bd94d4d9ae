"""What the lab trains on: the graphs of many texts, or one ordinary graph. A point is a text, or a node."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import torch
from torch_geometric.data import Data

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.corpus.samples import demo_corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.task import Task, node_task, task_of
from segcl_core.features.batches import GraphStore, TextGraph
from segcl_core.features.graph_files import read_graphs
from segcl_core.features.node_inputs import Inputs
from segcl_core.methods.ordinary_graphs import as_one_text
from segcl_core.parsing.languages import Language
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import Progress
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_

INPUTS = 64  # the leading axes of a text's node inputs
MOST_TEXTS, OPENING = 240, 1000  # of a user's corpus: the texts that are drawn, and the characters read of each
MOST_NODES, MOST_EDGES, MOST_FEATURES = 5_000, 50_000, 5_000
_FEWEST_POINTS = 4


@dataclass(frozen=True, eq=False)
class LabData:
    inputs: Inputs
    store: GraphStore
    names: Sequence[str]  # of the points
    labels: Sequence[str | None]
    task: Task | None  # None if the labels allow no probe
    has_events: bool

    def __post_init__(self) -> None:
        if len(self.names) < _FEWEST_POINTS:
            raise SEGCLError(N_("The lab needs at least {count} texts or nodes.").format(count=_FEWEST_POINTS))

    @classmethod
    def of_graph(cls, graph: Data) -> Self:
        """`graph` comes from `ordinary_graph`."""
        nodes, edges, features = graph.num_nodes, graph.num_edges // 2, graph.num_features
        if nodes > MOST_NODES or edges > MOST_EDGES or features > MOST_FEATURES:
            message = N_(
                "The graph has {nodes:,} nodes, {edges:,} edges and {features:,} features. The lab draws at most "
                "{most_nodes:,}, {most_edges:,} and {most_features:,}. In Python, NodeEmbedder takes larger graphs."
            )
            limits = {"most_nodes": MOST_NODES, "most_edges": MOST_EDGES, "most_features": MOST_FEATURES}
            raise SEGCLError(message.format(nodes=nodes, edges=edges, features=features, **limits))
        labels = [graph.classes[number] if number >= 0 else None for number in graph.y.tolist()]
        return cls(*as_one_text(graph), graph.names, labels, node_task(graph), has_events=False)

    @classmethod
    def of_texts(cls, corpus: Corpus, inputs: Inputs, store: GraphStore) -> Self:
        """A text without nodes is left out."""
        documents = [row for row, nodes in zip(corpus.documents, store.nodes, strict=True) if nodes]
        task = None
        with suppress(SEGCLError):
            task = task_of(Corpus(corpus.name, (*documents,)))
        names, labels = (
            [row.text[:70] + "…" * (len(row.text) > 70) for row in documents],
            [row.label for row in documents],
        )
        return cls(Inputs.of_words(inputs.words[:, :INPUTS]), store.usable(), names, labels, task, has_events=True)

    def largest_classes(self, most: int) -> list[str]:
        return sorted(label for label, _ in Counter(filter(None, self.labels)).most_common(most))

    @cached_property
    def whole(self) -> TextGraph:
        """All graphs in one batch."""
        return self.store.batch(torch.arange(len(self.store)))


@cache
def demo_data(language: Language) -> LabData:
    """The graphs are stored as tensors, so that the lab needs no parser. `make demo` stores them again."""
    words, graphs = read_graphs(graphs_file(language))
    return LabData.of_texts(demo_corpus(language), Inputs.of_words(words), graphs)


def graphs_file(language: Language) -> Path:
    return STUDIO / "assets" / "lab" / f"demo-{language}.npz"


def corpus_data(corpus: Corpus, config: Config, progress: Progress) -> LabData:
    """A sample of a user's corpus. `config` says how its graphs are built."""
    from segcl_core.pipeline.preparation import prepare  # it imports spaCy

    rows = (corpus.documents[row] for row in sample_rows(len(corpus.documents), MOST_TEXTS))
    sample = Corpus(corpus.name, tuple(replace(row, text=row.text[:OPENING]) for row in rows))
    prepared = prepare(sample.texts, range(len(sample.texts)), config, progress, cached=False)
    return LabData.of_texts(sample, prepared.inputs, prepared.graphs)
