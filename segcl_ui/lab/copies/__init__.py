"""Each method's two views of a sentence's graph, or of an ordinary graph."""

from collections.abc import Sequence
from typing import Any

from segcl_core.methods.method import Method
from segcl_core.teaching.lab.copies import Copy, heard, positives
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.layout import layout_of
from segcl_core.teaching.lab.sentence import Sentence
from segcl_core.translation import _
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lab.controls import method_titles
from segcl_ui.lab.copies.columns import sentence_shape
from segcl_ui.lab.dots import damage, dots


def show_copies(shown: Sentence | LabData, methods: Sequence[Method], draw: int) -> None:
    """Any node of a sentence can be clicked. An ordinary graph has one anchor for each draw."""
    if isinstance(shown, Sentence):
        first = next(iter(shown.actors.values()), (0,))[0]
        shape, nodes, copies, hint = (
            sentence_shape(shown),
            [*range(len(shown.labels))],
            shown.copies,
            _("Click a node."),
        )
    else:
        first = layout_of(shown).anchor(draw)
        shape, nodes, copies, hint = dots(shown), [first], layout_of(shown).copies, _("Each draw has another anchor.")
    texts = {
        "first": _("Anchor’s view"),
        "second": _("Positive’s view"),
        "features": _("Kept features"),
        "dropped": _("dropped"),
        "inputs": _("The input dimensions. The empty ones are masked in every node."),
        "noPair": _("The chosen node has no pair in this draw."),
        "hint": hint,
    }
    legend = {
        "anchor": _("anchor"),
        "heard": _("sends it messages"),
        "same": _("positive"),
        "skeleton": _("skeleton positive"),
        "neighbours": _("neighbours’ positive"),
    }

    def side(method: Method, name: str) -> dict[str, Any]:
        pair = copies(method, draw)
        return {
            "copies": [
                damage(copy) | {"lost": losses(shown, copy) if isinstance(shown, Sentence) else ""} for copy in pair
            ],
            "name": name,
            "ofTexts": method.level == "text",
            "heard": heard(pair[0], method.depth, nodes),
            "positives": positives(pair[1], method, nodes),
        }

    sides = [*map(side, methods, method_titles(methods, isinstance(shown, Sentence)))]
    show_drawing(__name__, shape | {"first": first, "sides": sides, "texts": texts, "legend": legend})


def losses(sentence: Sentence, copy: Copy) -> str:
    lost, labels = sentence.lost(copy), sentence.labels
    cut = _("“{actor}” is cut off from “{verb}”.")
    return " ".join(
        [
            *(_("The negation “{words}” is lost.").format(words=labels[node]) for node in lost.negations),
            *(_("The actor “{words}” is lost.").format(words=labels[node]) for node in lost.actors),
            *(cut.format(actor=labels[actor], verb=labels[verb]) for actor, verb in lost.links),
        ]
    )
