"""Prepared graphs and their words' inputs in one file, which is read without a parser."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from segcl_core.features.batches import GraphStore


def save_graphs(file: Path, words: Tensor, graphs: GraphStore) -> None:
    np.savez_compressed(file, inputs=words, starts=graphs.starts, sizes=graphs.sizes, **graphs.columns)


def read_graphs(file: Path) -> tuple[Tensor, GraphStore]:
    with np.load(file) as stored:
        columns = dict(stored)
    words, starts, sizes = (torch.from_numpy(columns.pop(name)) for name in ("inputs", "starts", "sizes"))
    return words, GraphStore(columns, starts, sizes)
