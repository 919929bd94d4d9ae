"""Projections of embeddings to two or three dimensions, with UMAP or PCA."""

import hashlib
import shutil
import warnings
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from typing import Literal

import numpy as np

from segcl_core.errors import SEGCLError
from segcl_core.maps.neighbours import CosineSpace, Rows, Vectors, nearest_neighbours
from segcl_core.runs.run import MANIFEST, UMAP_FILE, Run, new_run
from segcl_core.runs.variants import REQUEST_FILE, VARIANTS_FOLDER
from segcl_core.support.atomic import write_json
from segcl_core.support.folders import runs_folder
from segcl_core.support.progress import Progress, tracked
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_

FEWEST_FOR_UMAP = 8  # texts
MOST_DRAWN = 20_000  # texts
PLACING_NEIGHBOURS = 5  # a text that UMAP was not fitted on is placed among this many nearest neighbours

Method = Literal["UMAP", "PCA"]


@dataclass(frozen=True)
class UmapSettings:
    neighbours: int = 15
    min_distance: float = 0.1


def drawn_rows(texts: int) -> Rows:
    """The texts that a map shows: all, or a random sample of a large corpus."""
    return sample_rows(texts, MOST_DRAWN)


def has_umap(run: Run) -> bool:
    return (run.folder / UMAP_FILE).is_file()


def coordinates(run: Run, method: Method, trained: bool, dimensions: int) -> Vectors:
    """A row for each text. UMAP coordinates are read from the run. PCA is quick, so it is computed here."""
    if method == "UMAP":
        return run.read(UMAP_FILE, lambda path: dict(np.load(path))[_key(trained, dimensions)])
    points = CosineSpace(run.embeddings(trained)).points
    points -= points.mean(axis=0)
    axes = np.linalg.eigh(points.T @ points)[1][:, ::-1][:, :dimensions]
    return np.pad(points @ axes, ((0, 0), (0, dimensions - axes.shape[1])))


def median_positions(neighbours: Rows, positions: Vectors) -> Vectors:
    """The map positions of new texts: the geometric median of their nearest neighbours' positions.

    A mean would put a text with neighbours in two clusters into the empty space between the clusters.
    """
    around = positions[neighbours]  # (texts, neighbours, dimensions)
    medians = around.mean(axis=1, keepdims=True)
    softening = 0.01 * np.ptp(positions) + 1e-9  # stops a text from landing exactly on a neighbour
    for _ in range(20):
        weights = 1 / (np.linalg.norm(around - medians, axis=2, keepdims=True) + softening)
        medians = (weights * around).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    return medians[:, 0]


def umap_cache(run: Run, settings: UmapSettings) -> Run:
    """Where UMAP with these settings is stored: in the run for the default settings, otherwise in a cache folder."""
    if settings == UmapSettings():
        return run
    name = hashlib.sha256(repr((run.folder, run.manifest.created, settings)).encode()).hexdigest()[:16]
    return Run(runs_folder() / VARIANTS_FOLDER / name)


def prepare_umap_cache(run: Run, settings: UmapSettings) -> None:
    """Create the cache folder, with a file that tells `store_umap` which run and settings to use."""
    if not (folder := umap_cache(run, settings).folder).exists():
        with new_run(folder, overwrite=False) as scratch:
            shutil.copyfile(run.folder / MANIFEST, scratch / MANIFEST)
            write_json(scratch / REQUEST_FILE, {"run": str(run.folder.resolve()), **asdict(settings)})


def store_umap(run: Run, progress: Progress) -> None:
    """Call this in a child process: UMAP's first import takes a minute, and two fits at once crash the process."""
    source, settings = run, UmapSettings()
    if run.folder.parent.name == VARIANTS_FOLDER:
        source, settings = run.read_json(REQUEST_FILE, lambda it: (Run(Path(it.pop("run"))), UmapSettings(**it)))
    if (texts := len(source.embeddings())) < FEWEST_FOR_UMAP:
        raise SEGCLError(
            N_("UMAP needs at least {fewest} texts, and this run has {texts}.").format(
                fewest=FEWEST_FOR_UMAP, texts=texts
            )
        )
    progress(N_("Loading UMAP (a minute or two the first time)"), 0, 0)
    import_module("umap")

    maps = {}
    for trained in tracked((False, True), N_("Fitting UMAP"), 2, progress):
        points = CosineSpace(source.embeddings(trained)).points
        for positions in _fit_umap(points, settings, run.manifest.config.seed):
            maps[_key(trained, positions.shape[1])] = positions
    scratch = run.folder / f".{UMAP_FILE}"
    np.savez(scratch, allow_pickle=False, **maps)
    scratch.replace(run.folder / UMAP_FILE)


def compile_umap() -> None:
    """Numba keeps what it compiles on disk, so the first real map then takes seconds. Call it in a child process."""
    points = CosineSpace(np.random.default_rng(0).standard_normal((50, 8), np.float32)).points
    list(_fit_umap(points, UmapSettings(), 0))


def _fit_umap(points: Vectors, settings: UmapSettings, seed: int) -> Iterator[Vectors]:
    """The 2-D and the 3-D map. UMAP is fitted on the drawn texts. Other texts are placed among their neighbours."""
    from umap import UMAP

    drawn = drawn_rows(len(points))
    fitted, others = points[drawn], np.setdiff1d(np.arange(len(points)), drawn)
    cosine_distances, rows = nearest_neighbours(fitted, min(settings.neighbours, len(drawn) - 1) - 1)
    rows = np.column_stack([np.arange(len(drawn)), rows])  # for UMAP, a text is its own first neighbour
    distances = np.pad(np.sqrt(2 * cosine_distances), ((0, 0), (1, 0)))  # Euclidean
    around = nearest_neighbours(fitted, PLACING_NEIGHBOURS, points[others])[1] if len(others) else rows[:0]
    for dimensions in (2, 3):
        umap = UMAP(
            n_components=dimensions,
            n_neighbors=rows.shape[1],
            min_dist=settings.min_distance,
            precomputed_knn=(rows.copy(), distances.copy()),  # exact, and UMAP need not compile its own search
            force_approximation_algorithm=True,
            init="pca" if fitted.shape[1] >= dimensions else "random",
            random_state=seed,
            n_jobs=1,
        )
        positions = np.zeros((len(points), dimensions), dtype=np.float32)
        with warnings.catch_warnings(action="ignore"):  # about `transform` and about future default values
            positions[drawn] = umap.fit_transform(fitted)
        positions[others] = median_positions(around, positions[drawn])
        yield positions


def _key(trained: bool, dimensions: int) -> str:
    return f"{'after' if trained else 'before'}_{dimensions}d"
