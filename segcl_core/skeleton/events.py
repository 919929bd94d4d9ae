"""Each event of a graph with the frequent patterns that match it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from segcl_core.events.event import Event
from segcl_core.graph.structure import Edge, Graph, Triple
from segcl_core.skeleton.patterns import Pattern, PatternLibrary, Source, kind_patterns, sentence_edges


@dataclass(slots=True)
class Match:
    """An event, with its place in the graph, its patterns and its rank."""

    number: int  # in `Graph.statements`
    event: Event
    triple: Triple  # of its main block
    nodes: set[int]  # of its blocks and its matches
    patterns: list[Pattern]  # never empty; the most informative first
    matched_nodes: dict[str, set[int]]  # for each source of patterns, the nodes of its matches
    score: float = 0  # what it adds to the events before it, but at most the score of the one before it
    is_repeat: bool = False  # another event says the same

    @property
    def blocks(self) -> tuple[int, ...]:
        return self.event.told.blocks

    @property
    def is_by_kind(self) -> bool:
        return self.patterns[0].by_kind


def match_events(graph: Graph, patterns: Sequence[Pattern], library: PatternLibrary) -> list[Match]:
    """A pattern matches an event if it occurs within the event's nodes and the entities that those nodes name.

    An event that none of `patterns` matches is matched by its pattern of node kinds: entity → ACTION → argument.
    """
    events = []
    by_predicate: dict[int, Match] = {}
    for number, statement in enumerate(graph.statements):
        triples = [triple for block in statement.told.blocks if (triple := graph.triples[block])]
        nodes = {node for triple in triples for node in triple if node is not None}
        events.append(Match(number, statement, triples[0], nodes, [], {"corpus": set(), "article": set()}))
        by_predicate |= {triple.predicate: events[-1] for triple in triples}

    predicates = frozenset(by_predicate)
    for pattern in patterns:
        for occurrence in pattern.occurrences:
            if len(verbs := occurrence & predicates) != 1:
                break  # the pattern describes no event, or several
            event = by_predicate[min(verbs)]
            if occurrence <= event.nodes or all(graph.nodes[n].kind == "entity" for n in occurrence - event.nodes):
                event.nodes |= occurrence
                event.matched_nodes[pattern.source] |= occurrence
                if not event.patterns or event.patterns[-1] is not pattern:
                    event.patterns.append(pattern)
    _match_by_kind(graph, [event for event in events if not event.patterns], library)
    return events


def _match_by_kind(graph: Graph, events: Sequence[Match], library: PatternLibrary) -> None:
    """Where the library lacks a pattern, as that of an older run does, its support is counted in the sentences."""
    by_code = defaultdict(list)
    edges: dict[tuple[int | None, int | None], Edge] = {
        (edge.source, edge.target): edge for edge in graph.edges if edge.reason in ("subject", "object")
    }
    for event in events:
        subject, predicate, target = event.triple
        pairs = ((subject, predicate), (predicate, target), (target, predicate), (predicate, subject))
        found = kind_patterns(graph, (edges[pair] for pair in pairs if pair in edges))
        by_code[max(found, key=lambda code: (len(code), code))].append(event)
    source: Source = "corpus"
    supports = library.kind_supports
    if not by_code.keys() <= supports.keys():
        source, parts = "article", sentence_edges(graph.edges).values()
        supports = Counter(code for part in parts for code in kind_patterns(graph, part))
    for code, matched in by_code.items():
        occurrences = tuple(frozenset(event.triple.nodes) for event in matched)
        pattern = Pattern(code, source, supports[code], 0.0, occurrences, by_kind=True)
        for event in matched:
            event.patterns.append(pattern)
