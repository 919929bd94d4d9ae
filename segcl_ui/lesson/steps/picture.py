"""The data from which the scripts in segcl_ui/lesson/ draw a step's graph and figure."""

from math import sqrt
from typing import Any

from segcl_core.export.article_view.layout import place_labels
from segcl_core.export.article_view.network import label_width, why_linked
from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _, pgettext
from segcl_ui.lesson.steps.slide import Slide

_FRAME = (660, 200)  # the smallest width and height of the graph in pixels, between the outermost nodes' centres
_ROOM = 50  # the height in pixels that a label needs, including the space around it


def picture(lesson: Lesson, slide: Slide) -> dict[str, Any]:
    """It can be written as JSON."""
    data = {name: getattr(slide, name) for name in ("figure", "highlight", "rings", "badges")}
    return data | {
        "node": lesson.node,
        "language": lesson.inspection.extraction.parse.language,
        "graph": _graph(lesson, slide),
        "kinds": kind_names(),
        "legend": {"anchor": _("selected")} | slide.legend | ({"absent": _("left out")} if slide.absent else {}),
        "views": [
            [pgettext("view", "Graph"), _("Draw the nodes and edges.")],
            [pgettext("view", "Matrix"), _("Show the same graph as its adjacency matrix A.")],
        ],
    }


def kind_names() -> dict[str, str]:
    return {
        "entity": pgettext("node kind", "entity"),
        "predicate": pgettext("node kind", "predicate"),
        "argument": pgettext("node kind", "argument"),
        "context": pgettext("node kind", "context"),
    }


def _graph(lesson: Lesson, slide: Slide) -> dict[str, Any]:
    graph, labels = lesson.inspection.graph, lesson.excerpt.labels
    widths = tuple(map(label_width, labels))
    skeleton = lesson.inspection.skeleton.nodes if slide.skeleton is None else slide.skeleton
    room = sum(widths) * _ROOM
    width = max(_FRAME[0], 1.4 * sqrt(room))
    points = place_labels(
        widths,
        tuple((e.source, e.target) for e in graph.edges if e.reason != "similar"),
        (width, max(_FRAME[1], room / width)),
    )
    return {
        "nodes": [
            {
                "label": label,
                "title": f"{i + 1} · {node.shown}",
                "kind": "context" if node.is_context else node.kind,
                "inSkeleton": i in skeleton,
                "isAbsent": i in slide.absent,
                "x": points[i][0],
                "y": points[i][1],
                "width": widths[i],
            }
            for i, (node, label) in enumerate(zip(graph.nodes, labels, strict=True))
        ],
        "edges": [
            {
                "source": edge.source,
                "target": edge.target,
                "reason": edge.reason,
                "title": why_linked(edge),
                "inSkeleton": lesson.inspection.in_skeleton(edge) and {edge.source, edge.target} <= skeleton,
            }
            for edge in graph.edges
        ],
    }
