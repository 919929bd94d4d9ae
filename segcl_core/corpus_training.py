"""Train on a corpus and store all of the result as a run. `segcl train` and the Train page both do this."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.learning.data import TextGraph
from segcl_core.learning.devices import choose_device
from segcl_core.learning.training import count_steps
from segcl_core.model import Model, StepWatcher, build_graphs, untrained_model
from segcl_core.parsing.choice import parser_for
from segcl_core.progress import Progress
from segcl_core.runs import Run, new_run, write_json
from segcl_core.saving import save_model


def train_run(
    corpus: Corpus,
    config: Config,
    folder: Path,
    progress: Progress,
    watcher: StepWatcher = lambda _: True,
    overwrite: bool = False,
) -> Run:
    """Fit on the training rows and embed every row. If the watcher stops training, what was learned is kept."""
    choose_device(config.device)  # what can fail at once should do so before the long parse
    rows = corpus.training_rows()
    with new_run(folder, overwrite) as scratch:
        parser = parser_for(corpus.texts, config, progress)
        graphs = build_graphs(corpus.texts, parser, config, progress)
        model = untrained_model([graphs[row] for row in rows], parser, config, progress)
        prepared = model.prepare(graphs, progress)
        training = [prepared[row] for row in rows]
        np.save(scratch / "untrained.npy", model.embed(prepared))
        model.train(training, progress, watcher)
        np.save(scratch / "embeddings.npy", model.embed(prepared))
        write_json(scratch / "texts.json", [asdict(document) for document in corpus.documents])
        save_model(model, scratch, corpus.name, list(_notes(model, corpus, prepared, count_steps(training, config))))
    return Run(folder)


def zero_rows_note(corpus: Corpus, empty_rows: Sequence[int]) -> str:
    ids = ", ".join(str(corpus.documents[row].id) for row in empty_rows[:5]) + (", …" if len(empty_rows) > 5 else "")
    return f"No known word in {len(empty_rows)} of {len(corpus.documents)} texts; their embeddings are zero (id {ids})."


def _notes(model: Model, corpus: Corpus, prepared: Sequence[TextGraph], planned_steps: int) -> Iterator[str]:
    yield from corpus.notes
    if len(model.history) < planned_steps:
        yield f"Stopped after {len(model.history)} of {planned_steps} training steps."
    if empty_rows := [row for row, graph in enumerate(prepared) if not graph.num_nodes]:
        yield zero_rows_note(corpus, empty_rows)
    if model.library.cut_short:
        yield "Pattern mining reached its bound on matches in one graph, so some supports may be too low."
