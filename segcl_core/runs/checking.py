"""Check a whole run, before it is exported or after it is imported. No torch is needed."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

from segcl_core.runs.matches import Matches
from segcl_core.runs.named_clusters import read_clusters
from segcl_core.runs.records import read_replay, read_summary
from segcl_core.runs.run import UMAP_FILE, Run
from segcl_core.runs.scripts import named_library
from segcl_core.translation import N_


def check_run(run: Run) -> None:
    """Raise an error if a file is missing, cannot be read, has changed, or does not fit the others."""
    for name in run.manifest.checksums:
        run.read(name, Path.stat)
    _ = named_library(run), run.history
    read_vocabulary(run)
    if run.has_embeddings:
        _ = run.embeddings(), run.embeddings(trained=False), read_summary(run), read_replay(run)
        read_clusters(run)
        if (run.folder / "matches.json").exists():
            _ = [*Matches(run)]
        if (run.folder / UMAP_FILE).exists():
            for rows in run.read(UMAP_FILE, lambda path: [*map(len, np.load(path).values())]):
                run.check_rows(UMAP_FILE, rows)


def read_vocabulary(run: Run) -> dict[str, float]:
    """Each word's IDF. A word's position is its row in the weights, so one missing word would shift all the others."""

    def word_rows(path: Path) -> int:
        with safe_open(path, "numpy") as weights:
            return int(weights.get_slice("inputs.words").get_shape()[0])

    idf = run.read_json("vocabulary.json", lambda stored: {word: float(value) for word, value in stored.items()})
    if len(idf) != (rows := run.read("weights.safetensors", word_rows)):
        raise run.damaged(
            N_("vocabulary.json has {words:,} words, but weights.safetensors has {rows:,}").format(
                words=len(idf), rows=rows
            )
        )
    return idf
