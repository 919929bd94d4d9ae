"""Graphs as tensors: one at a time, stored for a whole corpus, and in batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from segcl_core.features.bags import group_sums
from segcl_core.support.sampling import sample_rows

_MOST_BYTES_ON_A_CPU = 500e6  # bytes of batches


class TextGraph(SimpleNamespace):
    """One text's graph or, in a batch, several side by side. Every node has at least one word.

    The fields follow PyG's `Data`. That class is not used, because importing PyG takes longer than a small training.
    """

    word: Tensor  # (entries,) a word's row in the vocabulary, sorted by node
    word_share: Tensor  # (entries,) its weight in its node; a node's shares add up to 1
    word_count: Tensor  # (nodes,) how many entries each node has
    weight: Tensor  # (nodes,) the node's weight in the loss and the readout
    in_skeleton: Tensor  # (nodes,) bool
    edge_index: Tensor  # (2, edges) both directions of each edge
    edge_type: Tensor  # (edges,) see `roles.RELATIONS`
    is_entity: Tensor  # (nodes,) bool
    is_denied: Tensor  # (nodes,) bool; a verb that did not happen
    states: Tensor  # (nodes, width) from a sentence encoder; the width is 0 without one

    # Only in a batch:
    batch: Any  # (nodes,) the text that each node belongs to
    rows: Tensor  # (texts,) each text's place among all that were batched
    num_graphs: int

    @property
    def num_nodes(self) -> int:
        return len(self.weight)

    def to(self, device: torch.device) -> Self:
        return type(self)(**{name: x.to(device) if isinstance(x, Tensor) else x for name, x in vars(self).items()})


_NODES, _ENTRIES, _EDGES = range(3)
_COLUMNS = {
    "word": (_ENTRIES, "<i4"),
    "word_share": (_ENTRIES, "<f4"),
    "word_count": (_NODES, "<i4"),
    "weight": (_NODES, "<f4"),
    "in_skeleton": (_NODES, "?"),
    "edges": (_EDGES, "<i4"),
    "edge_type": (_EDGES, "u1"),
    "is_entity": (_NODES, "?"),
    "is_denied": (_NODES, "?"),
    "states": (_NODES, "<f2"),
}


@dataclass(frozen=True)
class GraphStore:
    """The graphs of many texts, joined end to end. They lie in memory, or in files that are read batch by batch."""

    columns: dict[str, Any]  # NumPy arrays
    starts: Tensor  # (texts, 3) where each text's nodes, entries and edges begin
    sizes: Tensor  # (texts, 3)

    @classmethod
    def of(cls, graphs: Iterable[TextGraph]) -> Self:
        parts = [*map(_columns, graphs)]
        columns = {name: np.concatenate([part[name] for part in parts]) for name in _COLUMNS}
        return cls._joined(columns, torch.tensor([*map(_sizes, parts)]))

    @classmethod
    def join(cls, parts: Sequence["GraphStore"]) -> Self:
        """Join stores that `of` has made, in memory."""
        columns = {name: np.concatenate([part.columns[name] for part in parts]) for name in _COLUMNS}
        return cls._joined(columns, torch.cat([part.sizes for part in parts]))

    @staticmethod
    def write(parts: Iterable["GraphStore"], folder: Path) -> None:
        """Join stores that `of` has made. Only one is in memory at a time."""
        sizes = []
        with ExitStack() as stack:
            files = {name: stack.enter_context((folder / f"{name}.bin").open("wb")) for name in _COLUMNS}
            for part in parts:
                sizes += part.sizes.tolist()
                for name, file in files.items():
                    file.write(part.columns[name].tobytes())
        (folder / "sizes.bin").write_bytes(np.array(sizes, np.int64).tobytes())

    @classmethod
    def open(cls, folder: Path) -> Self:
        sizes, columns = torch.from_numpy(np.fromfile(folder / "sizes.bin", np.int64).reshape(-1, 3)), {}
        for name, (kind, dtype) in _COLUMNS.items():
            path, rows = folder / f"{name}.bin", int(sizes[:, kind].sum())
            flat = np.memmap(path, dtype, "r") if path.stat().st_size else np.empty(0, dtype)
            width = 2 if name == "edges" else len(flat) // max(1, rows)
            columns[name] = flat.reshape(rows, width) if name in ("edges", "states") else flat
        return cls._joined(columns, sizes)

    @classmethod
    def _joined(cls, columns: dict[str, Any], sizes: Tensor) -> Self:
        return cls(columns, sizes.cumsum(0) - sizes, sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def nodes(self) -> Tensor:
        """The number of nodes of each text."""
        return self.sizes[:, _NODES]

    @property
    def nbytes(self) -> int:
        """Roughly how much memory all of its batches need."""
        return int(self.sizes.sum()) * 16 + int(self.nodes.sum()) * 2 * self.columns["states"].shape[1]

    def usable(self) -> Self:
        """The texts that have at least one node."""
        return self.at(self.nodes > 0)

    def sample(self, most: int) -> Self:
        return self.at(sample_rows(len(self), most).tolist())

    def at(self, rows: Sequence[int] | Tensor | slice) -> Self:
        return replace(self, starts=self.starts[rows], sizes=self.sizes[rows])

    def batch(self, rows: Tensor) -> TextGraph:
        sizes = self.sizes[rows]
        firsts = sizes.cumsum(0) - sizes
        texts = [torch.repeat_interleave(counts) for counts in sizes.T]  # the text of each node, entry and edge
        shifts = (self.starts[rows] - firsts).T
        places = [torch.arange(len(text)) + shift[text] for text, shift in zip(texts, shifts, strict=True)]
        taken = {name: torch.from_numpy(self.columns[name][places[k].numpy()]) for name, (k, _) in _COLUMNS.items()}
        edges = taken.pop("edges").T + firsts[texts[_EDGES], _NODES]
        whole_numbers = {name: taken[name].long() for name in ("word", "word_count", "edge_type")}
        return TextGraph(
            **taken | whole_numbers,
            edge_index=edges.contiguous(),
            batch=texts[_NODES],
            rows=rows,
            num_graphs=len(rows),
        )


TensorGraphs = GraphStore | Sequence[TextGraph]


def as_store(graphs: TensorGraphs) -> GraphStore:
    return graphs if isinstance(graphs, GraphStore) else GraphStore.of(graphs)


Edit = Callable[[TextGraph], TextGraph]


def batches(graphs: TensorGraphs, size: int, device: torch.device, edit: Edit = lambda b: b) -> Iterator[TextGraph]:
    """The texts in their own order, `size` at a time."""
    store = as_store(graphs)
    return (edit(store.batch(rows)).to(device) for rows in torch.arange(len(store)).split(size))


class TrainingBatches:
    """The texts, split at random into batches once. The batches stay on the device if they fit, and else on disk."""

    def __init__(self, store: GraphStore, size: int, device: torch.device, edit: Edit = lambda b: b) -> None:
        self.order = torch.randperm(len(store))  # for each value of a batch's `rows`, the text's row in `store`
        self._store, self._device, self._edit = store.at(self.order), device, edit
        self._rows = torch.arange(len(store)).split(size)
        room = torch.cuda.mem_get_info(device)[0] / 2 if device.type == "cuda" else _MOST_BYTES_ON_A_CPU
        self._kept = [*map(self._load, self._rows)] if store.nbytes < room else None

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, number: int) -> TextGraph:
        return self._kept[number] if self._kept else self._load(self._rows[number])

    def __iter__(self) -> Iterator[TextGraph]:
        return (self[number] for number in range(len(self)))

    def shuffled(self) -> Iterator[TextGraph]:
        return (self[number] for number in torch.randperm(len(self)).tolist())

    def _load(self, rows: Tensor) -> TextGraph:
        return self._edit(self._store.batch(rows)).to(self._device)


def _columns(graph: TextGraph) -> dict[str, Any]:
    usual = {"states": torch.empty(len(graph.weight), 0), "is_denied": torch.zeros_like(graph.in_skeleton)}
    tensors = {**usual, **vars(graph), "edges": graph.edge_index.T}
    return {name: tensors[name].numpy().astype(dtype) for name, (_, dtype) in _COLUMNS.items()}


def _sizes(columns: dict[str, Any]) -> list[int]:
    return [len(columns[name]) for name in ("weight", "word", "edges")]


def text_mean(h: Tensor, weight: Tensor, text: Tensor, texts: int) -> Tensor:
    """A row for each text: the weighted mean of its nodes. The mean of the anchors is the paper's readout."""
    total = group_sums(h * weight[:, None], text, texts)
    return total / group_sums(weight, text, texts).clamp(min=1e-9)[:, None]  # (texts, dimensions)
