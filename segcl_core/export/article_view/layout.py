"""Lay out a graph: linked labels lie close together, no labels overlap, and the labels fill a rectangle."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_HEIGHT = 26  # pixels for a label and the gap below it
_ASPECT = 1.4  # the picture's width over its height
_STRETCH = 2.2  # labels are wide, so neighbours side by side need more room than neighbours above each other

Points = NDArray[np.float64]
Request = tuple[tuple[float, ...], tuple[tuple[int, int], ...]]  # the labels' widths, and the edges between labels


@lru_cache(maxsize=32)
def place_labels(
    widths: tuple[float, ...], edges: tuple[tuple[int, int], ...], frame: tuple[float, float] | None = None
) -> list[list[float]]:
    """Return each label's centre in pixels, roughly inside `frame` if given. The layout is deterministic."""
    if len(widths) < 2:
        return [[0, 0] for _ in widths]
    links = np.zeros((len(widths), len(widths)))
    for ends in edges:
        links[ends] += 1
    links = np.maximum(links, links.T)
    area = sum(widths) * _HEIGHT * np.interp(len(widths), [20, 80], [5.5, 2.3])  # a small graph gets wider gaps
    size = np.array(frame or (np.sqrt(area * _ASPECT), np.sqrt(area / _ASPECT)))
    points = _rank_coordinates(_stress_layout(links)) * size
    points = _force_layout(points, links, size, spacing=np.sqrt(size.prod() / len(widths) / _STRETCH))
    return _remove_overlaps(points, np.array(widths) + 6).round().tolist()


def _stress_layout(links: Points) -> Points:
    """Stress majorisation: distance in the picture follows the number of edges between two nodes."""
    hops = np.where(links > 0, 1, np.inf)
    np.fill_diagonal(hops, 0)
    for via in range(len(hops)):  # Floyd and Warshall's shortest paths
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    hops[np.isinf(hops)] = 0.7 * hops[np.isfinite(hops)].max() + 2
    squared = hops**2 - (hops**2).mean(axis=0)
    points = np.linalg.eigh(squared.mean(axis=1, keepdims=True) - squared)[1][:, :-3:-1] * np.sqrt(len(hops))
    points += np.random.default_rng(0).normal(scale=0.1, size=points.shape)
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    for _ in range(150):
        push = weights * hops / _distances(points)
        points = (weights @ points + _repulsion(points, push)) / weights.sum(axis=1, keepdims=True)
    return points


def _rank_coordinates(points: Points) -> Points:
    """Replace each coordinate by its rank, from 0 to 1, to spread out crowded parts."""
    return points.argsort(axis=0).argsort(axis=0) / (len(points) - 1)


def _force_layout(points: Points, links: Points, size: Points, spacing: float) -> Points:
    """Edges attract their ends and close nodes repel each other. Nodes stay inside the rectangle."""
    stretch = np.array([_STRETCH, 1])
    points = points / stretch
    for heat in np.linspace(1, 0.1, 200):
        distance = _distances(points)
        force = 0.6 * (1.35 * spacing - distance).clip(min=0) - 0.2 * heat * links * (distance - spacing).clip(min=0)
        step = (0.5 * _repulsion(points, force / distance)).clip(-spacing * heat, spacing * heat)
        points = (points + step).clip(0, size / stretch)
    return points * stretch


def _remove_overlaps(points: Points, widths: Points) -> Points:
    """Move overlapping labels apart, along the axis that needs the shorter move."""
    needed = (widths[:, None] + widths) / 2
    order = np.sign(np.subtract.outer(*[np.arange(len(points))] * 2))  # separates labels that lie at the same point
    for _ in range(200):
        dx, dy = (np.subtract.outer(axis, axis) + 1e-3 * order for axis in points.T)
        wide, high = needed - abs(dx), _HEIGHT - abs(dy)
        overlapping = (wide > 0) & (high > 0) & (order != 0)
        if not overlapping.any():
            break
        sideways = wide < high
        moves = (np.sign(dx) * (wide + 1) * sideways, np.sign(dy) * (high + 1) * ~sideways)
        points = points + 0.5 * np.stack([(move * overlapping).sum(axis=1) for move in moves], axis=1)
    return points


def _distances(points: Points) -> Points:
    """Pairwise distances, never zero. SciPy is not used because importing it would delay the first screen."""
    dx, dy = (np.subtract.outer(axis, axis) for axis in points.T)
    return np.sqrt(dx * dx + dy * dy).clip(min=1e-6)


def _repulsion(points: Points, strength: Points) -> Points:
    """For each point i, the sum over j of strength[i, j] × (point i − point j)."""
    np.fill_diagonal(strength, 0)
    return points * strength.sum(axis=1, keepdims=True) - strength @ points
