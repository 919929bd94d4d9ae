"""The opening step: contrastive learning on three made-up points."""

import numpy as np

from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.rounding import number, vector
from segcl_core.translation import _
from segcl_ui.lesson.steps.slide import Slide, Table

_ANCHOR, _POSITIVE, _NEGATIVE = np.array([[0.3, 0.6], [0.7, 0.9], [-0.4, 0.9]])


def idea(lesson: Lesson) -> Slide:
    near, far = (float(np.square(_ANCHOR - point).sum()) for point in (_POSITIVE, _NEGATIVE))
    loss = max(near - far + lesson.eta, 0)
    points = {
        "anchor": (_("anchor h"), _("The storm closed the port."), _ANCHOR),
        "positive": (_("positive h⁺"), _("The port was shut by a storm."), _POSITIVE),
        "negative": (_("negative h⁻"), _("The striker scored twice."), _NEGATIVE),
    }
    return Slide(
        _("Learning by comparing"),
        _(
            "**Contrastive learning** compares a vector, the **anchor**, with two others. The **positive** should mean "
            "the same, so it is pulled nearer. The **negative** should not, so it is pushed away. No label is needed: "
            "a positive is another **view** of the same text, and a negative is drawn at random. "
            "In *graph* contrastive learning, the views come from a graph."
        ),
        [r"d^+ = \|h - h^+\|^2 \qquad d^- = \|h - h^-\|^2", r"\zeta = \max(d^+ - d^- + \eta,\ 0)"],
        [
            ("h, h⁺, h⁻", _("the anchor, the positive and the negative")),
            ("d⁺, d⁻", _("squared distances: ‖ ‖² adds up the squares")),
            ("η", _("the margin: how much larger than d⁺ we want d⁻ to be")),
            ("ζ", _("the triplet loss, which training makes smaller")),
        ],
        tables=[
            Table(
                "triplet",
                _("The triplet loss"),
                (),
                [*((name, vector(point)) for name, _text, point in points.values()), ("η", number(lesson.eta, 2))],
                [("d⁺", number(near)), ("d⁻", number(far)), ("ζ", number(loss))],
            ),
            _methods(),
        ],
        figure={
            "kind": "triplet",
            "points": {
                role: {"name": name, "text": text, "at": point.tolist()} for role, (name, text, point) in points.items()
            },
            "radius": (near + lesson.eta) ** 0.5,
            "hasLoss": loss > 0,
            "caption": _("Three made-up points. A negative inside the circle, where d⁻ < d⁺ + η, has a loss."),
        },
        note=_(
            "Labels come in only to judge the result: the model is frozen, and a logistic regression is fitted on its "
            "vectors. This test is called a **linear probe**."
        ),
        controls=("eta",),
    )


def _methods() -> Table:
    return Table(
        "methods",
        _("Methods differ in how they make the pairs"),
        (_("Method"), _("Positive"), _("Negative"), _("Loss")),
        [
            ("GraphCL", _("a copy of the graph with parts dropped"), _("the other graphs"), "InfoNCE"),
            ("DGI", _("the summary of the node’s graph"), _("nodes with shuffled features"), _("cross-entropy")),
            ("SE-GCL", _("the main events; the neighbours"), _("shuffled nodes"), _("triplet")),
        ],
    )
