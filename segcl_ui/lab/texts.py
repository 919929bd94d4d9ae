"""The names, formulas and explanations of the lab's parts and measures."""

from typing import NamedTuple

from segcl_core.translation import N_, _, pgettext


class Explained(NamedTuple):
    name: str
    formula: str  # LaTeX
    meaning: str  # Markdown


def view_names() -> dict[str, str]:
    return {
        "drop-nodes": _("Drop nodes"),
        "drop-edges": _("Drop edges"),
        "mask-features": _("Mask features"),
        "subgraph": _("Subgraph"),
        "skeleton": _("Skeleton"),
        "neighbours": pgettext("view", "Neighbours"),
    }


def level_names(has_events: bool) -> dict[str, str]:
    if has_events:
        return {"node": _("Node and node"), "node-text": _("Node and text"), "text": _("Text and text")}
    return {"node": _("Node and node"), "node-text": _("Node and graph")}


TRIPLET = r"\max\big(d(a,p) - d(a,n) + \eta,\ 0\big)"
UPPER_BOUND = r" + \max\big(d(a,n) - d(a,p) - \eta - \theta,\ 0\big)"
OBJECTIVE_TEXTS = {
    "triplet": Explained(
        N_("Triplet"),
        TRIPLET,
        N_(
            "Each anchor has four negatives n: the batch’s positives, shuffled. Each should lie η further away than p. "
            "The upper bound pulls back those that lie more than θ = 0.9 beyond that."
        ),
    ),
    "infonce": Explained(
        N_("InfoNCE"),
        r"-\log \frac{e^{\cos(a,p)/\tau}}{e^{\cos(a,p)/\tau} + \sum_n e^{\cos(a,n)/\tau}}",
        N_(
            "A softmax should pick p among the negatives n. They are the other pairs in a random group of at most 256: "
            "both halves of those pairs or, for pairs of texts, one half. The loss is taken in both directions, "
            "after the projection head if there is one."
        ),
    ),
    "infomax": Explained(
        N_("Infomax (DGI)"),
        r"-\log \sigma\big(a^\top W \sigma(p)\big) - \log\Big(1 - \sigma\big(n^\top W \sigma(p)\big)\Big)",
        N_(
            "A learned matrix W should tell a from its negative n, which is encoded from the same edges with the "
            "nodes’ inputs shuffled. σ is the sigmoid."
        ),
    ),
    "bootstrap": Explained(
        N_("Bootstrap (BGRL)"),
        r"d\big(q(a),\ \bar p\,\big)",
        N_(
            "There are no negatives. A small network q predicts the positive. The bar marks that the positive comes "
            "from a moving average of the encoder, and gets no gradient. The loss is taken in both directions."
        ),
    ),
    "positives": Explained(
        N_("Positives only"), r"d(a,p)", N_("There are no negatives, and nothing else keeps different points apart.")
    ),
}

MEASURES = {
    "alignment": Explained(
        N_("Alignment"),
        r"\operatorname*{mean}_i\ \lVert z_i' - z_i'' \rVert^2",
        N_(
            "z′ and z″ embed two halves of one text: its odd and its even nodes. On an ordinary graph, they embed "
            "one node in two copies that each lack 20% of the edges and features. Lower is better."
        ),
    ),
    "uniformity": Explained(
        N_("Uniformity"),
        r"\log \operatorname*{mean}_{i \ne j}\ e^{-2 \lVert z_i - z_j \rVert^2}",
        N_("0 if all points coincide, about −4 if they spread evenly. Lower is better."),
    ),
    "rank": Explained(
        N_("Effective rank"),
        r"\exp\Big({-\sum_k s_k \log s_k}\Big)",
        N_(
            "How many directions the embeddings use: 1 after a complete collapse. The s are the singular values of the "
            "matrix of all z, scaled to sum to 1."
        ),
    ),
    "smoothness": Explained(
        N_("Smoothness"),
        r"\operatorname*{mean}_{u \sim v}\ \cos(h_u - \bar h,\ h_v - \bar h)",
        N_("How alike linked nodes u and v are, once the mean of all nodes is subtracted. The most is 1."),
    ),
    "probe": Explained(
        N_("Linear probe"),
        r"\hat y_i = \operatorname*{argmax}_c\ (w_c^\top z_i + b_c)",
        N_(
            "The test accuracy of a logistic regression that predicts the class c from the frozen z. Nothing else "
            "is fitted to labels."
        ),
    ),
}

DIFFERENCES = (
    N_(
        "**The presets share one small network**, so that only the chosen parts differ: a GCN with {width} dimensions, "
        "trained for {steps} steps. The benchmark runs the same views and objectives with wider networks, and gives "
        "BGRL’s encoder batch normalisation. `segcl cora` trains DGI and GRACE with their papers’ settings."
    ),
    N_(
        "**The lab’s SE-GCL is not the full model.** It has the paper’s two positives with equal weights, its triplet "
        "loss and its upper bound. Its anchor comes from one layer, and its structure positive is a weighted sum of "
        "the neighbours’ anchors. It lacks the default preset’s roles, related texts and fixed part, which matter "
        "most in our ablations. There, random nodes did almost as well as gSpan’s skeleton, and neither the structure "
        "loss nor the upper bound was missed."
    ),
    N_(
        "**No score here measures meaning.** These encoders do not read who did what to whom, and a stop word such as "
        "“not” has no input vector. The demo texts are model-written, and the encoder sees the test points too, "
        "without their labels. Use the Benchmark page to rank methods."
    ),
)
