"""How two runs differ."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from segcl_core.config import SETTINGS, Config
from segcl_core.exploring.atlas import Atlas
from segcl_core.exploring.space import NEAREST, nearest, sample_rows

_MOST_COMPARED = 500  # texts


class Difference(NamedTuple):
    name: str
    first: Any
    second: Any


def differing_settings(first: Config, second: Config, ignored: Collection[str] = ()) -> list[Difference]:
    pairs = (Difference(name, getattr(first, name), getattr(second, name)) for name in SETTINGS)
    return [pair for pair in pairs if pair.first != pair.second and pair.name not in ignored]


def same_texts(first: Atlas, second: Atlas) -> bool:
    return [document.text for document in first.documents] == [document.text for document in second.documents]


def shared_neighbours(first: Atlas, second: Atlas) -> float:
    """The share of a text's nearest texts in one run that are also its nearest in another run on the same texts."""
    rows = sample_rows(len(first.documents), _MOST_COMPARED)
    spaces = (atlas.space(True).points for atlas in (first, second))
    ours, theirs = (nearest(points[rows], points, NEAREST, rows)[0] for points in spaces)
    return float(np.mean((ours[:, :, None] == theirs[:, None, :]).any(axis=2)))
