"""The small model's steps about anchors, positives and the readout."""

from segcl_core.features.batches import text_mean
from segcl_core.learning import segcl
from segcl_core.teaching.excerpt import neighbours
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.rounding import number, vector
from segcl_core.teaching.small_model import SmallEncoder, SmallVectors, train
from segcl_core.teaching.small_settings import SMALL
from segcl_core.translation import _
from segcl_ui.lesson.steps.slide import Slide, Table, listed, node_name, text_name

_NEAREST = 3


def anchor(lesson: Lesson) -> Slide:
    worked, i = lesson.worked, lesson.node
    words = [
        (word if e.any() else _("{word} (has no vector)").format(word=word), vector(e))
        for word, e in zip(worked.words[i], worked.e[i], strict=True)
    ]
    weights = [("W" if row == 0 else "", vector(values)) for row, values in enumerate(worked.model.w)]
    return Slide(
        _("Each node gets an anchor"),
        _(
            "A node’s input is the mean of its words’ vectors. A small neural network, an **MLP**, turns it into the "
            "node’s **anchor**. No edge is used here. Steps 4 to 8 run the paper’s model with only **three "
            "dimensions** and one layer, so that you can work out each number by hand."
        ),
        [r"x_i = \operatorname*{mean}_{w \in i}\ e_w \qquad h_i = \sigma(x_i W + b)"],
        [
            ("w, e", _("a word, and its pretrained vector, shortened by PCA")),
            ("x", _("a node’s input, as a row")),
            ("W, b", _("the learned weights and bias")),
            ("σ", _("the sigmoid of each number: σ(a) = 1 / (1 + exp(−a))")),
        ],
        tables=[
            Table("input", _("The input"), (_("Word w"), "e"), words, [("xᵢ", vector(worked.x[i]))]),
            Table(
                "anchor",
                _("The anchor"),
                (),
                [*weights, ("b", vector(worked.model.b))],
                [("xᵢW + b", vector(worked.a[i])), ("hᵢ", vector(worked.h[i]))],
            ),
        ],
        functions=[segcl.mlp_layer, SmallVectors, train],
        note=_(
            "Eq. 1 of the paper. The model was trained on {count} of the run’s texts, without their labels. A word "
            "without a pretrained vector gets zeros. **Each result is rounded as printed before it is used again.**"
        ).format(count=len(worked.model.documents)),
    )


def positives(lesson: Lesson) -> Slide:
    worked, i = lesson.worked, lesson.node
    around, skeleton = list(neighbours(lesson.inspection.graph, i)), lesson.inspection.skeleton.nodes
    d_event, d_structure = worked.losses.positive[:, i]
    weights = [("V" if row == 0 else "", vector(values)) for row, values in enumerate(worked.model.v)]
    return Slide(
        _("Two positives to move towards"),
        _(
            "The **event positive** is the mean anchor of the skeleton. The **structure positive** comes from a graph "
            "convolution (**GCN**): the node adds up messages from itself and its neighbours. GraphCL drops random "
            "nodes to make a view. These two views drop nothing."
        ),
        [
            r"h^+_e = \operatorname*{mean}_{j \in S}\ h_j \qquad \tilde A_{ij} = 1 / \sqrt{(D_{ii} + 1)(D_{jj} + 1)}",
            r"u_i = \textstyle\sum_{j \in N} \tilde A_{ij}\, \rho_j\, [x_j, m_j] \qquad h^+_s = \sigma(u_i V)",
        ],
        [
            ("S", _("the skeleton’s nodes") if skeleton else _("all nodes, because this text has no skeleton")),
            ("N", _("node i and its neighbours")),
            ("Ã", _("the normalised adjacency matrix, with self-loops")),
            ("ρ", _("{rho:g} for a node of the skeleton, and 1 for others").format(rho=SMALL.rho)),
            ("m", _("the mean x of a node’s neighbours; 0 if it has none")),
            ("u, V", _("the sum of the messages, and the learned weights")),
        ],
        [(_("Event distance dₑ⁺"), number(d_event)), (_("Structure distance dₛ⁺"), number(d_structure))],
        [
            Table(
                "messages",
                _("The messages to node i"),
                (_("Node j in N"), "Dⱼⱼ", "Ãᵢⱼ", "ρⱼ", "[xⱼ, mⱼ]"),
                [_message(lesson, j) for j in (i, *around)],
                [("uᵢ", vector(worked.u[i]))],
            ),
            Table(
                "structure",
                _("The structure positive"),
                (),
                [*weights, ("hᵢ", vector(worked.h[i]))],
                [
                    ("uᵢV", vector(worked.uv[i])),
                    ("hₛ⁺", vector(worked.h_structure[i])),
                    ("dₛ⁺ = ‖hᵢ − hₛ⁺‖²", number(d_structure)),
                ],
            ),
            Table(
                "event",
                _("The event positive"),
                (_("Node j in S"), "hⱼ"),
                [(node_name(lesson, j), vector(worked.h[j])) for j in worked.skeleton],
                [("hₑ⁺", vector(worked.h_event)), ("dₑ⁺ = ‖hᵢ − hₑ⁺‖²", number(d_event))],
            ),
            _all_nodes(lesson),
        ],
        functions=[segcl.gcn_layer, segcl.neighbourhood, segcl.skeleton_mean, SmallEncoder.contrasts],
        note=_("Eq. 3 and 4 of the paper, whose GCN has two layers. [x, m] joins two vectors into one of six numbers."),
        highlight={"solid": True, "nodes": [*worked.skeleton, *around], "pairs": [(i, j) for j in around]},
        rings=dict.fromkeys(around, "structure"),
        badges={j: number(worked.normalised[i, j]) for j in (i, *around)},
        legend={"skeleton": _("skeleton"), "structure": _("neighbour, with Ãᵢⱼ")},
    )


def _message(lesson: Lesson, j: int) -> tuple[str, ...]:
    worked = lesson.worked
    degree, share = f"{worked.adjacency[j].sum():g}", number(worked.normalised[lesson.node, j])
    return node_name(lesson, j), degree, share, f"{worked.rho[j]:g}", vector([*worked.x[j], *worked.m[j]])


def _all_nodes(lesson: Lesson) -> Table:
    worked, graph = lesson.worked, lesson.inspection.graph
    rows = [
        (node_name(lesson, j), listed([str(n + 1) for n in neighbours(graph, j)], len(worked.x)), vector(x), vector(h))
        for j, (x, h) in enumerate(zip(worked.x, worked.h, strict=True))
    ]
    heads = (_("Node j"), _("Its neighbours"), "xⱼ", "hⱼ")
    return Table("nodes", _("All nodes, for working out m"), heads, rows, is_folded=True)


def readout(lesson: Lesson) -> Slide:
    worked = lesson.worked
    nearest = [(worked.model.documents[t], t) for t in worked.d_texts.argsort(kind="stable")[:_NEAREST]]
    return Slide(
        _("One vector for the text"),
        _(
            "After training, positives and negatives are no longer needed. The **readout** averages the anchors into "
            "the text’s **embedding**. A linear probe or a search then uses these vectors. Texts on one topic should "
            "lie close together: **check the nearest texts**."
        ),
        [r"z = \frac{1}{n} \sum_j h_j \qquad d = \|z - z'\|^2"],
        [
            ("n", _("the number of nodes")),
            ("z, z′", _("the embeddings of this text and of another")),
            ("d", _("their squared distance")),
        ],
        [(_("Anchor hᵢ"), vector(worked.h[lesson.node])), (_("Embedding z"), vector(worked.z))],
        [
            Table(
                "readout",
                _("The readout"),
                (_("Node j"), "hⱼ"),
                [(node_name(lesson, j), vector(h)) for j, h in enumerate(worked.h)],
                [("Σ hⱼ", vector(worked.h.sum(axis=0))), ("n", str(len(worked.h))), ("z", vector(worked.z))],
            ),
            Table(
                "nearest",
                _("The nearest of the {count} training texts").format(count=len(worked.z_texts)),
                (_("Text"), _("Label"), "z′", "d"),
                [],
                [
                    (text_name(document), document.label or "–", vector(worked.z_texts[t]), number(worked.d_texts[t]))
                    for document, t in nearest
                ],
            ),
        ],
        functions=[text_mean],
        note=_(
            "A plain mean, as in the paper. Three numbers hold little of a topic, so some of these texts may not fit. "
            "Step 9 repeats the search with the full model."
        ),
    )
