"""For one article: the values at which minimum support and y have an effect, and what a change of a setting did."""

import math
from dataclasses import replace

from segcl_core.config import SETTINGS, Config
from segcl_core.events.extraction import Extraction
from segcl_core.graph.structure import Graph
from segcl_core.pipeline.article import Inspection
from segcl_core.pipeline.article_graphs import inspect_graph
from segcl_core.skeleton.patterns import PatternLibrary, support_in_texts
from segcl_core.translation import _, joined, ngettext

_SUPPORT_FACTOR = 1.25  # between one support that is tried and the next
_Y_VALUES = [i / 20 for i in range(21)]


def with_support(config: Config, library: PatternLibrary, texts: int, graph: Graph) -> Config:
    """The page's one slider asks for the same share of the training texts, and of the article's own sentences."""
    share = min(1, texts / library.texts)
    sentences = min(int(SETTINGS["sentence_support"].high), support_in_texts(share, len(graph.sentence_offsets) // 2))
    return replace(config, min_support=share, sentence_support=max(config.sentence_support, sentences))


def support_values(extraction: Extraction, loosest: Graph, library: PatternLibrary, config: Config) -> list[int]:
    """Supports, in training texts. Each one changes the story, or the pattern that is shown for an event."""
    values: list[int] = []
    support, previous = library.min_support, None
    while True:
        story = inspect_graph(extraction, loosest, library, with_support(config, library, support, loosest)).story
        if (outcome := [(event.blocks, event.patterns[0].code) for event in story]) != previous:
            values.append(support)
        if support >= library.texts or all(event.patterns[0].by_kind for event in story):
            return values
        support, previous = min(library.texts, math.ceil(_SUPPORT_FACTOR * support)), outcome


def y_values(loosest: Graph, default: float) -> list[float]:
    """The default, and thresholds in steps of 0.05. Each keeps fewer similarity edges than the one before it."""
    cosines = [round(edge.similarity, 4) for edge in loosest.edges if edge.similarity is not None]
    by_edges = {sum(cosine > y for cosine in cosines): y for y in (*_Y_VALUES, default)}
    return sorted(by_edges.values())


def describe_state(inspection: Inspection) -> str:
    events, patterns, edges = len(inspection.story), len(inspection.skeleton.matched), _similarity_edges(inspection)
    return _("The skeleton has {events}. The graph matches {patterns} and has {edges}.").format(
        events=ngettext("{count:,} event", "{count:,} events", events).format(count=events),
        patterns=ngettext("{count:,} frequent pattern", "{count:,} frequent patterns", patterns).format(count=patterns),
        edges=ngettext("{count:,} similarity edge", "{count:,} similarity edges", edges).format(count=edges),
    )


def describe_change(before: Inspection, after: Inspection) -> str:
    """What differs between two inspections of one article."""
    counts = (
        (_("Similarity edges: {old} → {new}."), _similarity_edges(before), _similarity_edges(after)),
        (_("Matched patterns: {old} → {new}."), len(before.skeleton.matched), len(after.skeleton.matched)),
    )
    changes = [message.format(old=old, new=new) for message, old, new in counts if old != new]

    old, new = ({event.blocks: event.patterns[0].code for event in each.story} for each in (before, after))
    came, left = len(new.keys() - old.keys()), len(old.keys() - new.keys())
    moved = sum(old[event] != new[event] for event in old.keys() & new.keys())
    effects = [
        message.format(count=count)
        for count, message in (
            (came, ngettext("{count:,} event joined", "{count:,} events joined", came)),
            (left, ngettext("{count:,} event left", "{count:,} events left", left)),
            (moved, ngettext("{count:,} event got another pattern", "{count:,} events got another pattern", moved)),
        )
        if count
    ]
    if [event for event in old if event in new] != [event for event in new if event in old]:
        effects.append(_("the order changed"))
    outcome = _("In the skeleton, {effects}.") if effects else _("The skeleton stayed the same.")
    return " ".join([*changes, outcome.format(effects=joined(effects))])


def _similarity_edges(inspection: Inspection) -> int:
    return sum(edge.reason == "similar" for edge in inspection.graph.edges)
