"""The last task: a student's own parts, trained on a graph."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize

from segcl_core.errors import SEGCLError
from segcl_core.evaluation.measures import uniformity
from segcl_core.methods.ordinary_graphs import ordinary_graph
from segcl_core.support.sampling import sample_rows
from segcl_core.teaching.lab.embedder import NodeEmbedder
from segcl_core.translation import _

_GAIN = 0.05  # of accuracy, over the same encoder before training
_COLLAPSED = -0.1  # uniformity


def mark_training(embedder: NodeEmbedder, graph: Any) -> tuple[bool, str]:
    if graph is None:
        raise SEGCLError(_("Give the graph too: check_homework(embedder, graph)."))
    z, checked = embedder.transform(graph), ordinary_graph(graph)
    rewired = checked.clone().update({"edge_index": checked.edge_index[:, :1]})
    before, after = replace(embedder, epochs=0).fit(graph).score(graph), embedder.score(graph)
    faults = {
        _("Some parts are the lab’s. Give your own views, objective and encoder."): any(
            part is None or isinstance(part, str) for part in (embedder.views, embedder.objective, embedder.encoder)
        ),
        _("The encoder does not use the edges. Each layer should call your gcn_layer."): np.allclose(
            z, embedder.transform(rewired)
        ),
        _("The embeddings have collapsed. Check the sign of the loss, and that it has negatives."): uniformity(
            normalize(z[sample_rows(len(z), 500)])
        )
        > _COLLAPSED,
        _(
            "Training gains too little. Check that the loss compares anchors with positives, and train for longer."
        ): after < before + _GAIN,
    }
    hint = next((hint for hint, is_made in faults.items() if is_made), "")
    scores = _("The probe is {before:.1%} before training, and {after:.1%} after it.").format(
        before=before, after=after
    )
    return not hint, f"{scores} {hint}".strip()
