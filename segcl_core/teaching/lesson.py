"""What the student has chosen: an article, how much of it to read, a node, the margins and the negatives."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.article import Inspection, check_article, read_article
from segcl_core.runs.run import Run, built_in_run
from segcl_core.support.progress import silent
from segcl_core.teaching.excerpt import Article, Excerpt
from segcl_core.teaching.small_settings import SMALL
from segcl_core.translation import N_

if TYPE_CHECKING:
    from segcl_core.teaching.worked import Worked


@dataclass(frozen=True)
class Lesson:
    excerpt: Excerpt
    node: int  # the selected node, counted from 0
    eta: float = SMALL.eta
    theta: float = SMALL.theta
    shuffle: int = 0  # the seed of the negatives

    @property
    def run(self) -> Run:
        return self.excerpt.article.run

    @property
    def inspection(self) -> Inspection:
        return self.excerpt.inspection

    @property
    def small_config(self) -> Config:
        return replace(SMALL, eta=self.eta, theta=self.theta)

    @cached_property
    def worked(self) -> "Worked":
        """The small model's numbers for every node."""
        from segcl_core.teaching.worked import work  # imported here, so that the first steps do not wait for torch

        return work(self.run, self.inspection, self.small_config, self.shuffle)


def open_lesson(text: str, run: Run | None = None, sentences: int | None = None, node: int | None = None) -> Lesson:
    """The lesson on a text, without the app. What is not given is chosen as on the Learn page."""
    check_article(text)
    language = language_of([text], run.manifest.config.language if run else "auto")
    run = run or built_in_run(language)
    article = Article(run, read_article(text, language, run.trusted_parser(), silent, run.manifest.config.vectors))
    excerpt = Excerpt(article, article.usual_sentences if sentences is None else sentences)
    if node is not None and node not in range(len(excerpt.labels)):
        message = N_("There is no node {node}. The graph has {nodes} nodes, counted from 0.")
        raise SEGCLError(message.format(node=node, nodes=len(excerpt.labels)))
    return Lesson(excerpt, excerpt.usual_node if node is None else node)
