"""The first sentences of an article, which give a graph that is small enough to read on a projector."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from segcl_core.errors import SEGCLError
from segcl_core.events.extraction import Extraction
from segcl_core.export.article_view.network import short_labels
from segcl_core.graph.structure import Graph, Node
from segcl_core.names.resolution import extract
from segcl_core.pipeline.article import Inspection, article_graph, inspect
from segcl_core.runs.run import Manifest, Run
from segcl_core.skeleton.codes import Step, first_steps
from segcl_core.skeleton.patterns import article_label, sentence_graphs
from segcl_core.skeleton.scripts.fitting import Fit, fit_script
from segcl_core.translation import N_

if TYPE_CHECKING:
    from segcl_core.teaching.batch import RunBatch

_EASY_NODES, _READABLE_NODES, MOST_NODES = 30, 70, 300


@dataclass(frozen=True)
class Article:
    run: Run
    extraction: Extraction
    manifest: Manifest = field(init=False)  # a run that was trained again in the same folder makes another article

    def __post_init__(self) -> None:
        object.__setattr__(self, "manifest", self.run.manifest)

    @cached_property
    def graph(self) -> Graph:
        graph = article_graph(self.extraction, self.run.manifest.config)
        if not graph.nodes or not self.extraction.blocks:
            raise SEGCLError(N_("No event was found in this text. Pick a sample, or paste full sentences."))
        return graph

    @cached_property
    def fit(self) -> Fit | None:
        return fit_script(self.graph, self.run.library.scripts, self.run.manifest.config.min_support)

    @property
    def most_sentences(self) -> int:
        return self._sentences_within(MOST_NODES)

    @cached_property
    def usual_sentences(self) -> int:
        """Few enough for an easy graph or, while the graph stays readable, enough for gSpan to find a pattern."""
        easy, readable = map(self._sentences_within, (_EASY_NODES, _READABLE_NODES))
        if self.first_repeat and self.first_repeat <= readable:
            return max(easy, self.first_repeat)
        return max(easy, min(self.run.manifest.config.sentence_support, self.most_sentences))

    @cached_property
    def first_repeat(self) -> int | None:
        """How many sentences must be read before an edge is frequent. None if the lesson cannot read so many."""
        config = self.run.manifest.config
        earliest = _first_repeat(self.graph, config.sentence_support) or self.most_sentences
        for count in range(earliest, self.most_sentences + 1):  # fewer sentences may resolve their names otherwise
            if _first_repeat(article_graph(opening(self.extraction, count), config), config.sentence_support):
                return count
        return None

    def _sentences_within(self, nodes: int) -> int:
        """How many of the first sentences give at most `nodes` nodes. The result is always enough for one node."""
        firsts = sorted(node.sentences[0] for node in self.graph.nodes)
        return len(self.extraction.parse.sentences) if len(firsts) <= nodes else max(firsts[nodes], firsts[0] + 1)


@dataclass(frozen=True)
class Excerpt:
    """The lesson treats these sentences as the whole text."""

    article: Article
    sentences: int

    def __post_init__(self) -> None:
        if not 1 <= self.sentences <= (most := self.article.most_sentences):
            raise SEGCLError(N_("The lesson can read from 1 to {most} sentences of this text.").format(most=most))

    @cached_property
    def inspection(self) -> Inspection:
        run = self.article.run
        inspection = inspect(opening(self.article.extraction, self.sentences), run.library, run.manifest.config)
        if not inspection.graph.nodes:
            raise SEGCLError(N_("The first sentences give no graph node. Read more sentences."))
        return inspection

    @cached_property
    def labels(self) -> list[str]:
        """A short name for each node."""
        return short_labels(self.inspection, range(len(self.inspection.graph.nodes)))

    @cached_property
    def usual_node(self) -> int:
        """A verb of the skeleton that the run knows. With about two neighbours, it is quick to work by hand."""
        graph, vocabulary = self.inspection.graph, self.article.run.read_json("vocabulary.json", set)

        def rank(node: int) -> tuple[bool, bool, bool, int]:
            is_verb, extra = graph.nodes[node].kind == "predicate", abs(len(neighbours(graph, node)) - 2)
            return (
                not vocabulary.isdisjoint(graph.nodes[node].words),
                node in self.inspection.skeleton.nodes,
                is_verb,
                -extra,
            )

        return max(range(len(graph.nodes)), key=rank)

    def node_like(self, other: "Excerpt", node: int) -> int:
        """The node here that is `node` of another excerpt of the article, or else the usual one."""
        theirs, ours = other.inspection.graph.nodes, self.inspection.graph.nodes

        def likes(nodes: Sequence[Node]) -> list[int]:
            return [
                i
                for i, n in enumerate(nodes)
                if (n.key, n.sentences[0]) == (theirs[node].key, theirs[node].sentences[0])
            ]

        return dict(zip(likes(theirs), likes(ours), strict=False)).get(node, self.usual_node)

    @cached_property
    def run_batch(self) -> "RunBatch":
        """The excerpt as the run's own model sees it."""
        from segcl_core.teaching.batch import make_batch  # imported here, so that the first steps do not wait for torch

        return make_batch(self.inspection.graph, self.article.run)


def opening(extraction: Extraction, sentences: int) -> Extraction:
    """Extract the events again, as if the text ended after this many sentences."""
    kept = extraction.parse.sentences[:sentences]
    return extract(replace(extraction.parse, text=extraction.parse.text[: kept[-1].tokens[-1].end], sentences=kept))


def neighbours(graph: Graph, node: int) -> dict[int, int]:
    """Maps each neighbour to the index of the edge that leads to it."""
    ends = {e.source + e.target - node: i for i, e in enumerate(graph.edges) if node in (e.source, e.target)}
    return dict(sorted(ends.items()))


def _first_repeat(graph: Graph, support: int) -> int | None:
    seen = Counter[Step]()
    for sentence, (labelled, _) in sorted(sentence_graphs(graph, article_label).items()):
        seen.update(first_steps(labelled).keys())
        if max(seen.values(), default=0) >= support:
            return sentence + 1
    return None
