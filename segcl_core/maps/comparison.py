"""How two runs differ."""

from collections.abc import Collection
from typing import Any

import numpy as np

from segcl_core.config import SETTINGS, Config
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.neighbours import NEAREST, nearest_neighbours
from segcl_core.support.sampling import sample_rows

_MOST_COMPARED = 500  # texts


def differing_settings(first: Config, second: Config, ignored: Collection[str] = ()) -> list[tuple[str, Any, Any]]:
    """The name and both values of each setting that differs."""
    values = ((name, getattr(first, name), getattr(second, name)) for name in SETTINGS if name not in ignored)
    return [(name, a, b) for name, a, b in values if a != b]


def same_texts(first: EmbeddedTexts, second: EmbeddedTexts) -> bool:
    return [document.text for document in first.documents] == [document.text for document in second.documents]


def shared_neighbours(first: EmbeddedTexts, second: EmbeddedTexts) -> float:
    """The mean share of a text's nearest neighbours that two runs on the same texts have in common."""
    rows = sample_rows(len(first.documents), _MOST_COMPARED)

    def neighbour_sets(embedded: EmbeddedTexts) -> list[set[int]]:
        points = embedded.space(True).points
        _, found = nearest_neighbours(points, NEAREST + 1, points[rows])
        return [set(others[others != row][:NEAREST]) for row, others in zip(rows, found, strict=True)]

    pairs = zip(neighbour_sets(first), neighbour_sets(second), strict=True)
    return float(np.mean([len(a & b) / len(a) for a, b in pairs]))
