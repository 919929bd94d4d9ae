"""For one article: the values at which minimum support and y have an effect, and what a change of a setting did."""

import math
from dataclasses import replace

from segcl_core.config import SETTINGS, Config
from segcl_core.graph.structure import Graph
from segcl_core.pipeline.article import Inspection
from segcl_core.skeleton.patterns import support_in_texts
from segcl_core.translation import _, joined, ngettext

_Y_VALUES = [i / 20 for i in range(21)]


def with_support(config: Config, share: float, graph: Graph) -> Config:
    """The page's one slider asks for the same share of a kind's texts, the training texts, and the own sentences."""
    sentences = min(int(SETTINGS["sentence_support"].high), support_in_texts(share, len(graph.sentence_offsets) // 2))
    return replace(config, min_support=share, sentence_support=max(config.sentence_support, sentences))


def support_values(inspection: Inspection) -> list[float]:
    """Whole percentages. Each drops a step of the article's script or, without a script, a matched pattern."""
    if fit := inspection.fit:
        shares = [fit.script.share(step) for step in fit.script.steps]
    else:
        shares = [p.support / inspection.library.texts for p in inspection.skeleton.matched if p.source == "corpus"]
    return sorted({math.floor(100 * share) / 100 for share in shares if share >= 0.01})[1:]


def y_values(loosest: Graph, default: float) -> list[float]:
    """The default, and thresholds in steps of 0.05. Each keeps fewer similarity edges than the one before it."""
    cosines = [round(edge.similarity, 4) for edge in loosest.edges if edge.similarity is not None]
    by_edges = {sum(cosine > y for cosine in cosines): y for y in (*_Y_VALUES, default)}
    return sorted(by_edges.values())


def describe_state(inspection: Inspection) -> str:
    """The patterns include the skeleton's patterns of node kinds, which the page lists too."""
    events, edges, skeleton = len(inspection.story), _similarity_edges(inspection), inspection.skeleton
    patterns = len({pattern.code for pattern in (*skeleton.matched, *skeleton.patterns)})
    return _("The skeleton has {events}. The graph matches {patterns} and has {edges}.").format(
        events=ngettext("{count:,} event", "{count:,} events", events).format(count=events),
        patterns=ngettext("{count:,} frequent pattern", "{count:,} frequent patterns", patterns).format(count=patterns),
        edges=ngettext("{count:,} similarity edge", "{count:,} similarity edges", edges).format(count=edges),
    )


def describe_change(before: Inspection, after: Inspection) -> str:
    """What differs between two inspections of one article."""
    steps = [len(each.fit.steps) if each.fit else 0 for each in (before, after)]
    counts = (
        (_("Steps of the script: {old} → {new}."), steps[0], steps[1]),
        (_("Similarity edges: {old} → {new}."), _similarity_edges(before), _similarity_edges(after)),
        (_("Matched patterns: {old} → {new}."), len(before.skeleton.matched), len(after.skeleton.matched)),
    )
    changes = [message.format(old=old, new=new) for message, old, new in counts if old != new]

    old, new = ([event.blocks for event in each.story] for each in (before, after))
    came, left = len({*new} - {*old}), len({*old} - {*new})
    effects = [
        message.format(count=count)
        for count, message in (
            (came, ngettext("{count:,} event joined", "{count:,} events joined", came)),
            (left, ngettext("{count:,} event left", "{count:,} events left", left)),
        )
        if count
    ]
    if [event for event in old if event in new] != [event for event in new if event in old]:
        effects.append(_("the order changed"))
    outcome = _("In the skeleton, {effects}.") if effects else _("The skeleton stayed the same.")
    return " ".join([*changes, outcome.format(effects=joined(effects))])


def _similarity_edges(inspection: Inspection) -> int:
    return sum(edge.reason == "similar" for edge in inspection.graph.edges)
