"""The small model's steps about negatives and losses."""

from typing import Any

import numpy as np

from segcl_core.config import Config
from segcl_core.learning import segcl
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.rounding import number, vector
from segcl_core.teaching.small_model import SmallEncoder
from segcl_core.teaching.small_settings import SMALL
from segcl_core.teaching.worked import WorkedLosses
from segcl_core.translation import _
from segcl_ui.lesson.steps.slide import Slide, Table, text_name


def negatives(lesson: Lesson) -> Slide:
    worked, i = lesson.worked, lesson.node
    sources, own_nodes = worked.sources[:, i].tolist(), len(worked.h)
    cards = [_card(lesson, source) for source in sources]
    own = [source for source in sources if source < own_nodes]
    rows = [
        (f"{t + 1} · {card['text']}", vector(worked.x_negative[t, i]), vector(worked.h_negative[t, i]), number(d))
        for t, (card, d) in enumerate(zip(cards, worked.losses.negative[0, :, i], strict=True))
    ]
    sizes = [own_nodes, *np.bincount(worked.model.batch.text).tolist()]
    return Slide(
        _("Negatives come from a shuffle"),
        _(
            "With only positives, all anchors could move to one point: a **collapse**. Negatives prevent this. The "
            "anchors of a batch of texts are shuffled, and the one that lands in a node’s place is its negative. Some "
            "will be on the node’s own topic, and should not be pushed away. They are called **false negatives**. "
            "Can you find one?"
        ),
        [r"H^- = \operatorname{shuffle}(H) \qquad d^-_t = \|h_i - h^-_t\|^2"],
        [
            ("H, H⁻", _("all anchors of the batch, before and after a shuffle")),
            ("k, t", _("there are k = {k} shuffles, and t counts them").format(k=SMALL.negatives)),
        ],
        [
            (_("Texts in the batch"), str(len(sizes))),
            (_("Nodes in the batch"), f"{sum(sizes):,}"),
            (_("Negatives from this article"), f"{len(own)} / {len(sources)}"),
        ],
        [
            Table(
                "negatives",
                _("The distances from the anchor"),
                (_("Negative t"), "x", "h", "d⁻"),
                [(_("anchor hᵢ"), vector(worked.x[i]), vector(worked.h[i]), "")],
                rows,
            )
        ],
        {
            "kind": "shuffle",
            "caption": _("The batch’s texts, with this article first, and where each negative came from"),
            "sizes": sizes,
            "negatives": cards,
        },
        [segcl.shuffle, segcl.squared_distance, SmallEncoder.contrasts],
        _("Eq. 2 of the paper. The labels are shown for you. The model never sees them, so it cannot tell."),
        rings=dict.fromkeys(own, "negative"),
        legend={"negative": _("a negative from this article")},
        controls=("node", "shuffle"),
    )


def _card(lesson: Lesson, source: int) -> dict[str, Any]:
    model, nodes = lesson.worked.model, lesson.inspection.graph.nodes
    if source < len(nodes):
        return {"source": source, "text": nodes[source].shown, "from": _("This article"), "label": ""}
    row = source - len(nodes)
    document = model.documents[int(model.batch.text[row])]
    return {"source": source, "text": model.phrases[row], "from": text_name(document), "label": document.label or ""}


def losses(lesson: Lesson) -> Slide:
    each, config = lesson.worked.losses, lesson.small_config
    return Slide(
        _("Three losses"),
        _(
            "Each positive has a **triplet loss**: a negative should lie at least η further away than the positive. "
            "The **upper bound** pulls back a negative that lies more than η + θ further away."
        ),
        [
            r"\zeta_p = \tfrac{1}{k} \textstyle\sum_t \max(d^+_p - d^-_t + \eta,\ 0)",
            r"\zeta_u = \tfrac{1}{2k} \textstyle\sum_p \sum_t \max(d^-_t - d^+_p - \eta - \theta,\ 0)",
            r"\zeta = W_e\, \zeta_e + W_s\, \zeta_s + W_u\, \zeta_u",
        ],
        [
            ("p", _("the kind of positive: e (event) or s (structure)")),
            ("θ", _("the width of the band in which a negative has no loss")),
            ("Wₑ, Wₛ, Wᵤ", _("the weights of the three losses")),
        ],
        [
            (_("Event loss ζₑ"), number(each.event[lesson.node])),
            (_("Structure loss ζₛ"), number(each.structure[lesson.node])),
            (_("Upper bound loss ζᵤ"), number(each.upper[lesson.node])),
            (_("Total loss ζ"), number(each.total[lesson.node])),
        ],
        loss_tables(each, lesson.node, config),
        figure=_margins(each, lesson.node, config),
        functions=[segcl.triplet_loss, segcl.upper_bound_loss, segcl.total_loss],
        note=_(
            "Eq. 6 to 10 of the paper, where Eq. 9 lacks a minus sign. Training averages ζ over all nodes. The sliders "
            "do not train the model again. In our ablations, ζₛ and ζᵤ are not missed (step 9)."
        ),
        badges={node: number(total) for node, total in enumerate(each.total)},
        legend={"": _("numbers: each node’s loss ζ")},
        controls=("eta", "theta", "node", "shuffle"),
    )


def loss_tables(each: WorkedLosses, row: int, config: Config) -> list[Table]:
    """A column for each kind of positive and each term. A node without a positive has dashes, which count as 0."""

    def pair(values: Any) -> list[str]:
        return [number(value) if has else "–" for value, has in zip(values, each.has_positive[:, row], strict=True)]

    distances = ["d⁻"] if np.array_equal(*each.negative) else ["d⁻, p = e", "d⁻, p = s"]
    terms = [
        (f"t = {t + 1}", *pair(negative)[: len(distances)], *pair(each.near[:, t, row]), *pair(each.far[:, t, row]))
        for t, negative in enumerate(each.negative[..., row].T)
    ]
    heads = (*distances, *(_("in {loss}").format(loss=name) for name in ("ζₑ", "ζₛ", "ζᵤ, e", "ζᵤ, s")))
    given = [*zip(("dₑ⁺", "dₛ⁺"), pair(each.positive[:, row]), strict=True)]
    given += [("η, θ", f"{config.eta:g}, {config.theta:g}")]
    given += [("Wₑ, Wₛ, Wᵤ", f"{config.w_event:g}, {config.w_structure:g}, {config.w_upper:g}")]
    sums = zip(("ζₑ", "ζₛ", "ζᵤ", "ζ"), (each.event, each.structure, each.upper, each.total), strict=True)
    return [
        Table("terms", _("Each negative’s max(…, 0)"), ("", *heads), [], terms),
        Table("losses", _("The losses"), (), given, [(name, number(values[row])) for name, values in sums]),
    ]


def _margins(each: WorkedLosses, row: int, config: Config) -> dict[str, Any]:
    lanes = [
        {
            "name": name,
            "colour": colour,
            "positive": each.positive[p, row].item(),
            "negatives": each.negative[p, :, row].tolist(),
            "short": each.near[p, :, row].tolist(),
            "over": each.far[p, :, row].tolist(),
        }
        for p, (colour, name) in enumerate({"event": "p = e", "structure": "p = s"}.items())
    ]
    return {
        "kind": "margins",
        "caption": _("Squared distances from the anchor. The band is from d⁺ + η to d⁺ + η + θ. An arrow is a loss."),
        "band": _("no loss"),
        "lanes": lanes,
        "eta": config.eta,
        "theta": config.theta,
    }
