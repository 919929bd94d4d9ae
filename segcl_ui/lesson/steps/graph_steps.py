"""The steps from an article to its graph."""

from segcl_core.events.extraction import extract_events
from segcl_core.export.article_view.content import marked_text
from segcl_core.export.article_view.network import why_linked
from segcl_core.graph.building import build_graph
from segcl_core.graph.similarity import similar_elements
from segcl_core.names.resolution import extract
from segcl_core.teaching.excerpt import neighbours
from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _, pgettext
from segcl_ui.lesson.steps.picture import kind_names
from segcl_ui.lesson.steps.slide import Slide, listed


def events(lesson: Lesson) -> Slide:
    extraction, graph = lesson.inspection.extraction, lesson.inspection.graph
    node = graph.nodes[lesson.node]
    blocks = [
        (sentence, block, tuple(triple or (None,) * 3))
        for (sentence, block), triple in zip(extraction.blocks, graph.triples, strict=True)
    ]
    own = [(block, nodes) for _sentence, block, nodes in blocks if lesson.node in nodes]
    slots = [pgettext("slot", "Subject"), pgettext("slot", "Predicate"), pgettext("slot", "Object")]
    filled = [slot for _block, nodes in own for slot, i in zip(slots, nodes, strict=True) if i == lesson.node]
    return Slide(
        _("Who did what to whom"),
        _(
            "SE-GCL turns a text into one vector. Its views come from the text’s events, so it finds those first. A "
            "parser analyses each sentence, and rules extract **event blocks** from it: a subject, a predicate and an "
            "object. **Click a phrase in the table** to follow it through all the steps."
        ),
        [r"\text{%s} = (\text{%s},\ \text{%s},\ \text{%s})" % (_("Event block"), *slots)],  # noqa: UP031
        [],
        [
            (_("Phrase"), node.shown),
            (_("In sentences"), listed([str(sentence + 1) for sentence in node.sentences])),
            (_("In event blocks"), f"{len(own)} / {len(blocks)}"),
            (_("Its place in them"), listed([f"{slot} × {filled.count(slot)}" for slot in slots if slot in filled])),
            (
                _("Names of the rules"),
                listed(list(dict.fromkeys(_(block.rule.replace("_", " ")) for block, _nodes in own)), 3),
            ),
        ],
        figure={
            "kind": "events",
            "pieces": list(marked_text(extraction)),
            "blocks": [{"sentence": i, "phrases": block.phrases, "nodes": nodes} for i, block, nodes in blocks],
            "heads": slots,
            "tips": {"absent": _("This phrase is not in the graph."), "pick": _("Select this phrase’s node.")},
        },
        functions=[extract_events, extract],
        note=_("The paper gives no rules, so this project wrote them. A block may have no subject or no object."),
    )


def graph(lesson: Lesson) -> Slide:
    graph, config = lesson.inspection.graph, lesson.run.manifest.config
    node, around = graph.nodes[lesson.node], neighbours(graph, lesson.node)
    kind = kind_names()["context" if node.is_context else node.kind]
    return Slide(
        _("Events become a graph"),
        _(
            "Each element of a block is a node. All mentions of one entity share a node, which connects the events. "
            "Edges join the elements of a block, the entities of a sentence, and elements whose word vectors "
            "have a cosine above the threshold y = {y:g}. This is the **intra-relation graph**. "
            "**Switch to Matrix** to see A."
        ).format(y=config.y),
        [r"D_{ii} = \sum_j A_{ij}"],
        [
            ("i, j", _("nodes; i is the selected one")),
            ("y", _("the least cosine at which two elements count as similar")),
            ("A", _("the adjacency matrix: Aᵢⱼ is 1 if an edge joins i and j, and 0 if not")),
            ("D", _("the degree matrix: Dᵢᵢ counts the neighbours of i")),
        ],
        [
            (_("Row of A"), f"{lesson.node + 1} / {len(graph.nodes)}"),
            (_("Kind of node"), f"{kind} ({node.label})" if node.kind == "entity" else kind),
            (_("Degree Dᵢᵢ"), str(len(around))),
            (_("Edges in the graph"), str(len(graph.edges))),
        ],
        figure={
            "kind": "row",
            "caption": _("The selected node’s row of A. Each 1 is an edge, listed below."),
            "links": [{"node": i, "why": why_linked(graph.edges[edge])} for i, edge in around.items()],
        },
        functions=[build_graph, similar_elements],
        note=_(
            "The paper keeps only blocks with an entity or a repeated element. This run keeps all blocks, and adds "
            "the remaining words as context nodes."
        )
        if not config.is_paper
        else _("As in the paper, only blocks with an entity or a repeated element are kept."),
        highlight={"pairs": [(lesson.node, other) for other in around]},
        legend={"line": _("in a block"), "line dotted": _("same sentence"), "line dashed": _("similar")},
    )
