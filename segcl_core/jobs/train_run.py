"""Train on a corpus and store the whole result as a run. `segcl train` and the Train page both do this."""

import math
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.assessment import assess
from segcl_core.learning.frames import MOST_TEXTS, blended, join_frames
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.pipeline.model import Model, StepWatcher
from segcl_core.pipeline.preparation import Preparation, prepare
from segcl_core.pipeline.scripts import scripts_file
from segcl_core.runs.records import REPLAY_FILE, SUMMARY_FILE
from segcl_core.runs.run import Run, new_run
from segcl_core.runs.saving import finish_run, write_model
from segcl_core.skeleton.scripts import SCRIPTS_FILE
from segcl_core.support.atomic import write_json
from segcl_core.support.cache import scope
from segcl_core.support.devices import choose_device
from segcl_core.support.memory import memory_advice, return_freed_memory
from segcl_core.support.progress import Progress
from segcl_core.support.records import as_stored
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_


@memory_advice()
def train_run(
    corpus: Corpus,
    config: Config,
    folder: Path,
    progress: Progress,
    watcher: StepWatcher = lambda _: True,
    overwrite: bool = False,
    checkpoints: Path | None = None,
) -> Run:
    """Fit on the training rows and embed every row. If the watcher stops training, what was learned is kept.

    A checkpoint in the folder `checkpoints` is used only if it has the same texts, settings and code.
    """
    config.check_trainable()
    choose_device(config.device)  # fail now if the device is missing, not after the long parse
    rows = corpus.training_rows()
    with new_run(folder, overwrite) as scratch:
        prepared = prepare(corpus.texts, rows, config, progress)
        shutil.copyfile(prepared.folder / MATCHES_FILE, scratch / MATCHES_FILE)
        model, shown = Model.untrained(prepared), sample_rows(len(corpus.documents), MOST_TEXTS)
        _save_embeddings(scratch / "untrained.npy", model, prepared)
        name = scope(["learning"], [prepared.folder.name, model.config])[:32]
        checkpoint = checkpoints and checkpoints / f"{name}.npz"
        state = model.learn(prepared.training, progress, watcher, prepared.graphs.at(shown.tolist()), checkpoint)
        _save_embeddings(scratch / "embeddings.npy", model, prepared)
        frames = blended(state.frames, model.encoder, prepared.graphs.nodes[shown], np.isin(shown, rows))
        np.savez(scratch / REPLAY_FILE, allow_pickle=False, rows=shown, **join_frames(frames))
        progress(N_("Scoring"), 0, 0)
        before, after = (np.load(scratch / file, mmap_mode="r") for file in ("untrained.npy", "embeddings.npy"))
        summary = assess(corpus, prepared, model, before, after)
        write_json(scratch / SUMMARY_FILE, as_stored(summary))
        del before, after  # Windows cannot move a folder while its files are mapped
        write_json(scratch / "texts.json", [document.as_json() for document in corpus.documents])
        write_model(model, scratch)
        notes = list(_notes(model, corpus, prepared))
        shutil.copyfile(scripts_file(corpus, prepared, progress), scratch / SCRIPTS_FILE)
        finish_run(model, scratch, corpus.name, notes)
    return Run(folder)


def _save_embeddings(path: Path, model: Model, prepared: Preparation) -> None:
    """A large corpus's embeddings need much memory, so room is made before and after."""
    return_freed_memory()
    _save_array(path, model.embed(prepared.graphs, prepared.training_rows))
    return_freed_memory()


def _save_array(path: Path, array: NDArray[np.float32]) -> None:
    """As `np.save`, which does not say why when the disk is full."""
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": array.shape})
        file.write(np.ascontiguousarray(array, "<f4").data)


def zero_rows_note(corpus: Corpus, empty_rows: Sequence[int]) -> str:
    ids = ", ".join(str(corpus.documents[row].id) for row in empty_rows[:5]) + (", …" if len(empty_rows) > 5 else "")
    return N_("No known word in {count} of {total} texts; their embeddings are zero (id {ids}).").format(
        count=len(empty_rows), total=len(corpus.documents), ids=ids
    )


def _notes(model: Model, corpus: Corpus, prepared: Preparation) -> Iterator[str]:
    yield from corpus.notes
    planned = model.config.epochs * math.ceil(len(prepared.training.usable()) / model.config.batch_size)
    if len(model.history) < planned:
        yield N_("Stopped after {count} of {planned} training steps.").format(count=len(model.history), planned=planned)
    if empty_rows := np.flatnonzero(prepared.graphs.nodes == 0).tolist():
        yield zero_rows_note(corpus, empty_rows)
    if model.library.cut_short:
        yield N_("Pattern mining reached its bound on matches in one graph, so some supports may be too low.")
