"""Choose a text's event skeleton: the matched events that add most to its story."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from segcl_core.config import Config
from segcl_core.graph.structure import Graph
from segcl_core.skeleton.events import Match, match_events
from segcl_core.skeleton.patterns import Pattern, PatternLibrary, find_patterns
from segcl_core.skeleton.ranking import Weights, rank


@dataclass(frozen=True, slots=True)
class Skeleton:
    nodes: frozenset[int]
    patterns: tuple[Pattern, ...]  # those that occur inside it, most informative first
    cut_short: bool  # a bound on the search was reached, so matches may be missing
    matched: tuple[Pattern, ...] = ()  # all that occur anywhere in the graph, except patterns of node kinds
    events: tuple[Match, ...] = ()  # most central first


def find_skeleton(graph: Graph, library: PatternLibrary, config: Config) -> Skeleton:
    patterns, cut_short = find_patterns(graph, library, config)
    patterns.sort(key=lambda pattern: (-_weight(pattern), -len(pattern.code), pattern.code))
    events = choose_events(graph, patterns, library, config.skeleton_share)
    nodes = frozenset(node for ranked in events for node in ranked.nodes)
    inside = [pattern for pattern in patterns if any(map(nodes.issuperset, pattern.occurrences))]
    inside += {ranked.patterns[0].code: ranked.patterns[0] for ranked in events if ranked.is_by_kind}.values()
    return Skeleton(nodes, tuple(inside), cut_short, tuple(patterns), tuple(events))


def choose_events(
    graph: Graph, patterns: Sequence[Pattern], library: PatternLibrary, share: float, weights: Weights | None = None
) -> list[Match]:
    """Take whole statements, best first, until they hold `share` of the event nodes.

    A text without a whole statement gets its best other event, so that every text with an event has a skeleton.
    """
    events = match_events(graph, patterns, library)
    chosen: list[Match] = []
    nodes: set[int] = set()
    enough = share * len(graph.event_nodes)
    for ranked in rank(graph, events, weights) if enough else ():
        if chosen and (ranked.event.told.flaw or ranked.is_repeat):
            break
        chosen.append(ranked)
        nodes |= ranked.nodes
        if len(nodes) >= enough:
            break
    return chosen


def _weight(pattern: Pattern) -> float:
    """Surprising labels make a pattern informative. Recurring within the text makes it that text's theme."""
    return pattern.information * (math.log2(pattern.support) if pattern.source == "article" else 1)
