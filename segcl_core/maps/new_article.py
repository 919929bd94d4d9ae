"""Embed a new article with a run, so that it can be put on the run's map."""

from dataclasses import dataclass, field

import numpy as np

from segcl_core.errors import SEGCLError
from segcl_core.events.event import Event
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.neighbours import NEAREST, Vectors
from segcl_core.maps.projection import PLACING_NEIGHBOURS, median_positions
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.article import article_graph, check_article, read_article
from segcl_core.pipeline.event_roles import event_roles
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.progress import Progress
from segcl_core.translation import N_


@dataclass(frozen=True)
class NewArticle:
    text: str
    neighbours: list[tuple[int, float]]  # the rows of the run's nearest texts after training, with their cosines
    events: list[Event]
    embedding: Vectors = field(compare=False)

    def position(self, positions: Vectors) -> Vectors:
        return median_positions(np.array([[row for row, _ in self.neighbours[:PLACING_NEIGHBOURS]]]), positions)[0]


def embed_article(text: str, embedded: EmbeddedTexts, progress: Progress, allow_download: bool = False) -> NewArticle:
    from segcl_core.runs.saving import load_model  # imports torch, which the rest of the map does not need

    check_article(text)
    if (language := language_of([text])) != embedded.run.manifest.config.language:
        phrase = LANGUAGE_NAMES[language]
        raise SEGCLError(
            N_("The article is in {phrase}, and this run's texts are not. Choose a run in {phrase}.").format(
                phrase=phrase
            )
        )
    model = load_model(embedded.run, "cpu", allow_download)
    graph = article_graph(read_article(text, language, model.config.parser, progress), model.config)
    embeddings = model.embed(model.prepare([graph], progress))
    if not embeddings.any():
        raise SEGCLError(
            N_("This run knows none of the article's words, so it cannot be placed. Try a longer article.")
        )
    space = embedded.space(True)
    events = event_roles(graph, find_skeleton(graph, model.library, model.config))
    return NewArticle(text, space.ranked(space.normalised(embeddings)[0], NEAREST), events, embeddings[0])
