"""The graphs of the demo corpora, stored as tensors so that the lab needs no parser. `make demo` stores them again."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch

from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation.task import Task, task_of
from segcl_core.features.batches import GraphStore, TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.parsing.languages import Language
from segcl_core.support.folders import STUDIO

INPUTS = 64  # the leading axes of the node inputs


@dataclass(frozen=True)
class DemoGraphs:
    inputs: Inputs
    store: GraphStore
    whole: TextGraph  # all texts in one batch
    task: Task


@cache
def demo_graphs(language: Language) -> DemoGraphs:
    with np.load(graphs_file(language)) as stored:
        columns = dict(stored)
    words, starts, sizes = (torch.from_numpy(columns.pop(name)) for name in ("inputs", "starts", "sizes"))
    store = GraphStore(columns, starts, sizes)
    whole = store.batch(torch.arange(len(store)))
    return DemoGraphs(Inputs.of_words(words), store, whole, task_of(demo_corpus(language)))


def graphs_file(language: Language) -> Path:
    return STUDIO / "assets" / "lab" / f"demo-{language}.npz"
