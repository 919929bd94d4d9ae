"""Each method's two views of a sentence's graph."""

from collections.abc import Sequence
from typing import Any

from segcl_core.methods.method import Method
from segcl_core.teaching.sentence import Copy, Sentence, heard, positives, two_copies
from segcl_core.translation import _
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lab.copies.layout import sentence_shape


def show_copies(sentence: Sentence, methods: Sequence[Method], draw: int) -> None:
    texts = {
        "first": _("Anchor’s view"),
        "second": _("Positive’s view"),
        "features": _("Kept features"),
        "dropped": _("dropped"),
        "inputs": _("The input dimensions. The empty ones are masked in every node."),
        "noPair": _("The chosen node has no pair in this draw."),
        "click": _("Click a node."),
    }
    legend = {
        "anchor": _("anchor"),
        "heard": _("sends it messages"),
        "same": _("positive"),
        "skeleton": _("skeleton positive"),
        "neighbours": _("neighbours’ positive"),
    }
    sides = [_side(sentence, method, draw) for method in methods]
    first = sentence.actors[0][0] if sentence.actors else 0
    show_drawing(
        __name__, {**sentence_shape(sentence), "first": first, "sides": sides, "texts": texts, "legend": legend}
    )


def _side(sentence: Sentence, method: Method, draw: int) -> dict[str, Any]:
    first, second = two_copies(sentence, method, draw)
    return {
        "copies": [_copy(sentence, copy) for copy in (first, second)],
        "ofTexts": method.level == "text",
        "heard": heard(first, method.depth),
        "positives": positives(second, method),
    }


def _copy(sentence: Sentence, copy: Copy) -> dict[str, Any]:
    lost = [
        *(_("The negation “{words}” is lost.").format(words=sentence.labels[node]) for node in copy.lost_negations),
        *(_("“{words}” is lost as an actor.").format(words=sentence.labels[node]) for node in copy.lost_actors),
    ]
    is_whole = all(copy.nodes) and all(copy.edges)
    note = " ".join(lost) or (_("The graph is whole.") if is_whole else _("No actor and no negation is lost."))
    return {"nodes": copy.nodes, "edges": copy.edges, "inputs": copy.inputs, "note": note, "isLoss": bool(lost)}
