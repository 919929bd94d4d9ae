"""Label new texts with a model, and say why: the nearest examples, and the events that they share."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from segcl_core.corpus import Document
from segcl_core.events.event import Event
from segcl_core.maps.labeller import Labeller
from segcl_core.maps.neighbours import Vectors
from segcl_core.maps.shared_events import role_terms, shared_events
from segcl_core.maps.typical_terms import TermCounts
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.event_roles import event_roles
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.model import Model
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.progress import Progress

NEAREST_EXAMPLES = 3
_MOST_SHARED = 3


def explained(
    model: Model,
    labeller: Labeller,
    examples: Sequence[Document],
    texts: Sequence[str],
    embeddings: Vectors,
    progress: Progress,
    cached: bool,
) -> Iterator[dict[str, Any]]:
    """For each text: `labels`, `confidence` and `nearest`."""
    every = [*(example.text for example in examples), *texts]
    graphs = build_graphs(every, parser_for(every, model.config, progress), model.config, progress, cached)

    @cache
    def events(row: int) -> list[Event]:
        return event_roles(graph := graphs[row], find_skeleton(graph, model.library, model.config))

    share = TermCounts(lambda row: role_terms(events(row)), len(every)).share
    for row, (prediction, embedding) in enumerate(zip(labeller.predict(embeddings), embeddings, strict=True)):
        nearest = []
        for other, cosine in labeller.nearest(embedding, NEAREST_EXAMPLES):
            shared = shared_events(events(len(examples) + row), events(other), share)[:_MOST_SHARED]
            about = {"id": examples[other].id, "labels": examples[other].labels, "cosine": round(cosine, 3)}
            nearest.append(about | {"shared": [f"{kind}: {value}" for kind, value in shared]})
        yield prediction._asdict() | {"nearest": nearest}
