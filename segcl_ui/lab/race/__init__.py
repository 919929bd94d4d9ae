"""Two methods in training. The picture asks for each next epoch, so training stops when nobody is watching."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from segcl_core.corpus.samples import demo_corpus
from segcl_core.export.palette import CLASSES
from segcl_core.methods.method import Method
from segcl_core.parsing.languages import Language
from segcl_core.teaching.demo_graphs import demo_graphs
from segcl_core.teaching.experiment import BATCHES, EPOCHS, WIDTH, Experiment, experiment
from segcl_core.translation import _, pgettext
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lab.texts import MEASURES

_SCALES = {  # the lowest and the highest value of a small curve, the decimals, and the unit
    "alignment": (0, 0.5, 2, ""),
    "uniformity": (-4, 0, 2, ""),
    "rank": (1, WIDTH, 1, ""),
    "smoothness": (0, 1, 2, ""),
    "probe": (0, 100, 0, "%"),
}


@st.fragment
def show_race(methods: Sequence[Method], language: Language, seed: int) -> None:
    experiments = [experiment(method, language, seed) for method in methods]
    documents = demo_corpus(language).documents

    def advance() -> None:
        for each in experiments:
            each.advance()

    data = {
        "id": repr((methods, language, seed)),
        "epochs": EPOCHS,
        "batches": BATCHES,
        "sides": [*map(_frames, experiments)],
        "classes": [*zip(sorted({document.label for document in documents}), CLASSES, strict=False)],
        "labels": demo_graphs(language).task.labels.tolist(),
        "titles": [f"{document.label}: {document.text[:70]}…" for document in documents],
        "measures": [(name, _(each.name), _(each.meaning), *_SCALES[name]) for name, each in MEASURES.items()],
        "texts": {
            "play": pgettext("player", "Play"),
            "pause": pgettext("player", "Pause"),
            "epoch": _("Epoch {epoch} of {epochs}"),
            "slider": _("Drag to any epoch."),
            "loss": _("Loss"),
            "before": _("Epoch 0"),
            "now": _("Now"),
            "points": _("The texts’ embeddings in the plane"),
        },
    }
    show_drawing(__name__, data, on_more_change=advance)


def _frames(trained: Experiment) -> list[dict[str, Any]]:
    return [
        {"points": each.points.astype(float).round(3).tolist(), "losses": each.losses, **each.measures}
        for each in trained.snapshots
    ]
