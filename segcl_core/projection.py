"""Embeddings as points in two or three dimensions."""

import warnings
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from segcl_core.errors import SEGCLError
from segcl_core.progress import Progress, tracked
from segcl_core.runs import Run

UMAP_FILE = "umap.npz"
NEIGHBOURS = 15
MIN_DISTANCE = 0.1
FEWEST_FOR_UMAP = 8  # texts

Method = Literal["UMAP", "PCA"]


def has_umap(run: Run) -> bool:
    return (run.folder / UMAP_FILE).is_file()


def coordinates(run: Run, method: Method, trained: bool, dimensions: int) -> NDArray[np.float32]:
    """UMAP's are read from the run; PCA's take no time to compute."""
    if method == "UMAP":
        return run.read(UMAP_FILE, lambda path: dict(np.load(path))[_key(trained, dimensions)])
    points = _on_sphere(run.embeddings(trained))
    points -= points.mean(axis=0)
    axes = np.linalg.eigh(points.T @ points)[1][:, ::-1][:, :dimensions]
    return np.pad(points @ axes, ((0, 0), (0, dimensions - axes.shape[1])))


def store_umap(run: Run, progress: Progress) -> None:
    """Importing UMAP compiles for a minute the first time, and two fits at once abort: call this in a child process."""
    if len(run.documents) < FEWEST_FOR_UMAP:
        raise SEGCLError(f"UMAP needs at least {FEWEST_FOR_UMAP} texts, and this run has {len(run.documents)}.")
    progress("Loading UMAP (a minute or two the first time)", 0, 0)
    from umap import UMAP

    maps = {}
    views = [(trained, dimensions) for trained in (False, True) for dimensions in (2, 3)]
    for trained, dimensions in tracked(views, "Fitting UMAP", len(views), progress):
        umap = UMAP(
            n_components=dimensions,
            n_neighbors=min(NEIGHBOURS, len(run.documents) - 1),
            min_dist=MIN_DISTANCE,
            init="pca",
            random_state=run.manifest.config.seed,
            n_jobs=1,
        )
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # of defaults in later versions
            maps[_key(trained, dimensions)] = umap.fit_transform(_on_sphere(run.embeddings(trained)))
    scratch = run.folder / f".{UMAP_FILE}"
    np.savez(scratch, allow_pickle=False, **maps)
    scratch.replace(run.folder / UMAP_FILE)


def _on_sphere(embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
    """Centred and of unit length, so that distance follows the cosine."""
    centred = embeddings - embeddings.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-12)


def _key(trained: bool, dimensions: int) -> str:
    return f"{'after' if trained else 'before'}_{dimensions}d"
