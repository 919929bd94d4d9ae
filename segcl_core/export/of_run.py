"""The files that can be exported from a run."""

import shlex
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from segcl_core.config import Config
from segcl_core.export import Export, embeddings
from segcl_core.export.cells import as_csv, as_json
from segcl_core.export.of_scripts import scripts_as_csv, scripts_as_json
from segcl_core.export.sheets import SHEETS
from segcl_core.maps.projection import Method, coordinates, has_umap
from segcl_core.runs.managing import packed_run
from segcl_core.runs.run import Run
from segcl_core.runs.scripts import named_library
from segcl_core.skeleton.codes import vertex_labels
from segcl_core.skeleton.patterns import describe
from segcl_core.translation import N_


def _embeddings(ending: str) -> Callable[[Run], bytes]:
    return lambda run: embeddings.BY_ENDING[ending](run.embeddings(), run.documents)


def _map(run: Run) -> bytes:
    method: Method = "UMAP" if has_umap(run) else "PCA"
    views = [(when, axes) for when in ("after", "before") for axes in ("xy", "xyz")]
    points = np.hstack([coordinates(run, method, when == "after", len(axes)) for when, axes in views])
    names = [f"{method.lower()}_{when}_{len(axes)}d_{axis}" for when, axes in views for axis in axes]
    return embeddings.as_table(points, run.documents, names)


def _texts(run: Run, home: Path | None) -> bytes:
    from segcl_core.export.text_sheet import text_sheet
    from segcl_core.maps.embedded_texts import EmbeddedTexts

    embedded, positions = EmbeddedTexts(run), coordinates(run, "UMAP" if has_umap(run) else "PCA", True, 2)
    return SHEETS[".csv"](
        text_sheet(embedded, embedded.named_clusters(embedded.first_cluster_count(home), home), positions)
    )


def _patterns(run: Run) -> list[dict[str, Any]]:
    return [
        {
            "pattern": describe(code),
            "support": support,
            "vertices": vertex_labels(code),
            "edges": [[step.source, step.target, step.edge_label] for step in code],
        }
        for code, support in sorted(run.library.supports.items(), key=lambda pair: -pair[1])
    ]


def _pattern_table(run: Run) -> bytes:
    rows = ((p["pattern"], len(p["edges"]), p["support"], p["support"] / run.library.texts) for p in _patterns(run))
    return as_csv(("pattern", "edges", "support", "share"), rows)


def _shell_script(run: Run) -> bytes:
    folder = f"./{run.folder.name}" if run.folder.name.startswith("-") else run.folder.name  # not read as a flag
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in _settings(run.manifest.config).items()]
    start = shlex.join(["segcl", "train", f"{folder}/texts.json", "--out", f"{folder}-again"])
    return f"{start} \\\n  {shlex.join(flags)}\n".encode()


def _python_script(run: Run) -> bytes:
    keywords = ", ".join(f"{name}={value!r}" for name, value in _settings(run.manifest.config).items())
    return f"""import json
from pathlib import Path

from segcl_core import SEGCL

rows = json.loads(Path({str(PurePath(run.folder.name, "texts.json"))!r}).read_bytes())
training = [row for row in rows if row["split"] == "train"] or rows
model = SEGCL({keywords})
model.fit(row["text"] for row in training)
embeddings = model.transform(row["text"] for row in rows)
""".encode()


def _settings(config: Config) -> dict[str, Any]:
    """The preset, the seed, and the settings that differ from the preset."""
    usual = asdict(Config.from_preset(config.preset))
    return {name: value for name, value in asdict(config).items() if name in ("preset", "seed") or value != usual[name]}


def exports_of(run: Run, home: Path | None = None) -> dict[str, Export[Run]]:
    """`home` is the folder of the user's runs, which keeps their names for the clusters of other people's runs."""
    of_model: dict[str, Export[Run]] = {
        "patterns.csv": Export(N_("The corpus’s frequent patterns, with their support."), _pattern_table),
        "patterns.json": Export(
            N_("The patterns, with their vertices and edges."), lambda run: as_json(_patterns(run))
        ),
        "scripts.csv": Export(
            N_("A row for each step of each script."), lambda run: scripts_as_csv(named_library(run, home).scripts)
        ),
        "scripts.json": Export(
            N_("The scripts, with their examples and patterns."),
            lambda run: as_json([*scripts_as_json(named_library(run, home).scripts)]),
        ),
        "run.zip": Export(
            N_("The whole run, with its texts. It can be imported again."), partial(packed_run, home=home)
        ),
    }
    if not run.has_embeddings:  # a run from `SEGCL.save` holds no texts
        return of_model
    return {
        "embeddings.npy": Export(N_("A float32 array with a row for each text, in order."), _embeddings(".npy")),
        "embeddings.csv": Export(N_("Id, label, title, split, and a column for each dimension."), _embeddings(".csv")),
        "embeddings.parquet": Export(
            N_("Id, label, title, split, text, and the embedding as a list."), _embeddings(".parquet")
        ),
        "vectors.tsv": Export(N_("The embeddings, for the Embedding Projector’s first slot."), _embeddings(".tsv")),
        "metadata.tsv": Export(
            N_("Ids, labels and the start of each text, for the Embedding Projector’s second slot."),
            lambda run: embeddings.as_metadata(run.documents),
        ),
        "map.csv": Export(
            N_("Each text’s position in 2-D and 3-D, before and after training: UMAP, or else PCA."), _map
        ),
        "texts.csv": Export(
            N_("Each text with all its columns, its cluster, its position and its neighbours."),
            partial(_texts, home=home),
        ),
        **of_model,
        "repeat.sh": Export(N_("The command that repeats the run, from the texts in run.zip."), _shell_script),
        "repeat.py": Export(N_("The Python that repeats the run, from the texts in run.zip."), _python_script),
    }
