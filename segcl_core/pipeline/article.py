"""One article, from its text to its skeleton. `segcl inspect` and the Inspect page both show this."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.events.event import Event
from segcl_core.events.extraction import Extraction, why_no_event
from segcl_core.graph.building import build_graph
from segcl_core.graph.structure import Edge, Graph, Node
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import article_parser
from segcl_core.parsing.languages import Language
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.sentences import OVERLONG_NOTE, has_overlong_sentence
from segcl_core.parsing.vectors import load_vectors
from segcl_core.skeleton.events import Match, match_events
from segcl_core.skeleton.patterns import BLOCK_REASONS, Pattern, PatternLibrary, block_sentences
from segcl_core.skeleton.ranking import rank
from segcl_core.skeleton.scripts.fitting import Fit, fit_script
from segcl_core.skeleton.selection import Skeleton, find_skeleton
from segcl_core.support.progress import Progress
from segcl_core.translation import N_, _

LONGEST_ARTICLE = 200_000  # characters


@dataclass(frozen=True)
class Inspection:
    extraction: Extraction
    graph: Graph
    skeleton: Skeleton
    library: PatternLibrary
    config: Config

    @cached_property
    def fit(self) -> Fit | None:
        """The script that the article follows."""
        return fit_script(self.graph, self.library.scripts, self.config.min_support)

    @property
    def story(self) -> tuple[Match, ...]:
        """The skeleton's events, most central first."""
        return self.skeleton.events

    @cached_property
    def ranked_events(self) -> tuple[Match, ...]:
        """The story and then all other events, in the order in which the graph should grow."""
        return tuple(rank(self.graph, match_events(self.graph, self.skeleton.matched, self.library)))

    @cached_property
    def events(self) -> list[Event]:
        """Those that have an actor or a target, in reading order. So "Ann is a pilot" is not among them."""
        told = {block for match in self.story for block in match.blocks}
        found = (event for event in self.graph.events if event.actor or event.target)
        return [replace(e, in_skeleton=e.blocks[0] in told) for e in sorted(found, key=lambda e: min(e.blocks))]

    def is_unusual(self, match: Match) -> bool:
        """Whether the main verb of a statement is rare in the article's kind of story."""
        return self.fit is not None and any(self.graph.events[i] is match.event for i in self.fit.unusual)

    def actor_of(self, match: Match) -> Node | None:
        block = self.extraction.blocks[match.blocks[0]][1]
        node = {block.object_role: match.triple.object, block.subject_role: match.triple.subject}.get("actor")
        return None if node is None else self.graph.nodes[node]

    def in_skeleton(self, edge: Edge) -> bool:
        return edge.reason in BLOCK_REASONS and {edge.source, edge.target} <= self.skeleton.nodes

    def is_skeleton_event(self, event: int) -> bool:
        triple = self.graph.triples[event]
        return triple is not None and self.skeleton.nodes.issuperset(triple.nodes)

    def support_in_words(self, pattern: Pattern) -> str:
        if pattern.source == "corpus":
            return _("{support} of {texts} training texts").format(support=pattern.support, texts=self.library.texts)
        sentences = len(self.extraction.parse.sentences)
        return _("{support} of {sentences} sentences here").format(support=pattern.support, sentences=sentences)

    def sentences_of(self, pattern: Pattern) -> list[int]:
        """The sentences that gave the edges of a pattern's occurrences."""
        pairs = (frozenset(pair) for nodes in pattern.occurrences for pair in combinations(nodes, 2))
        return sorted({sentence for pair in pairs for sentence in self._block_sentences.get(pair, ())})

    @cached_property
    def _block_sentences(self) -> dict[frozenset[int], tuple[int, ...]]:
        return block_sentences(self.graph)

    def sentences_without_event(self) -> dict[int, str]:
        """For each sentence without an event, its number and the reason."""
        with_event = {sentence for sentence, _block in self.extraction.blocks}
        return {i: why_no_event(s) for i, s in enumerate(self.extraction.parse.sentences) if i not in with_event}

    def notes(self) -> list[str]:
        notes = []
        if not self.extraction.blocks:
            notes.append(
                N_(
                    "No event was found. An event needs a verb with a subject or an object, as in “The council "
                    "approved the plan.” Give full sentences rather than keywords or a list."
                )
            )
        elif not self.graph.events:
            notes.append(
                N_(
                    "The paper preset keeps only events that have an entity or a repeated element. This text has none, "
                    "so it has no skeleton."
                )
            )
        elif not self.story:
            notes.append(N_("The skeleton size is 0, so no event is in the skeleton. Raise the size to see the story."))
        elif self.story[0].event.told.flaw:
            notes.append(
                N_("No event of this text is a whole statement, so the skeleton is only the best other event.")
            )
        if has_overlong_sentence(self.extraction.parse.text):
            notes.append(OVERLONG_NOTE)
        if self.skeleton.cut_short:
            notes.append(N_("The pattern search reached its bound on matches in one graph; some may be missing."))
        return notes


def check_article(text: str) -> None:
    if not text.strip():
        raise SEGCLError(N_("The text is empty. Give a news article in English or Chinese."))
    if len(text) > LONGEST_ARTICLE:
        raise SEGCLError(
            N_("The text has {count:,} characters, and the limit is {limit:,}. Split it up.").format(
                count=len(text), limit=LONGEST_ARTICLE
            )
        )


def read_article(text: str, language: Language, parser: str, progress: Progress, vectors: str = "full") -> Extraction:
    return extract(Parser(language, article_parser(text, language, parser), progress, vectors).parse(text))


def article_graph(extraction: Extraction, config: Config) -> Graph:
    vectors = load_vectors(extraction.parse.language, config.vectors)
    return build_graph(extraction, vectors, config.y, wide=not config.is_paper)


def inspect(extraction: Extraction, library: PatternLibrary, config: Config) -> Inspection:
    graph = article_graph(extraction, config)
    return Inspection(extraction, graph, find_skeleton(graph, library, config), library, config)
