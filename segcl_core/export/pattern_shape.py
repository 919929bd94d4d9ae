"""A pattern laid out to be read from left to right: subject, predicate, object."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from segcl_core.export.article_view.network import clipped, label_width
from segcl_core.graph.structure import REASONS
from segcl_core.skeleton.codes import Code, vertex_labels
from segcl_core.skeleton.patterns import VERB
from segcl_core.translation import N_, _

_GAP, _ROW = 30, 42  # pixels


def pattern_shape(code: Code, kinds: Sequence[str]) -> dict[str, Any]:
    """`kinds` has the node kind of each vertex. A DFS code is undirected, so the kinds decide the edges' direction."""
    words = [label.removeprefix(VERB) for label in vertex_labels(code)]
    labels = [clipped(word) for word in words]
    titles = {str(reason): title for reason, title in REASONS.items()} | {
        "other": N_("another party, a time or a place")
    }
    columns, edges = {0: 0}, []
    for source, target, _source_label, reason, _target_label in code:
        head = "entity" if reason == "names" else "predicate"
        is_forward = (kinds[target] == head) != (reason in ("object", "other"))
        columns.setdefault(target, columns[source] + (1 if is_forward else -1))
        ends = (source, target) if is_forward else (target, source)
        edges.append({"source": ends[0], "target": ends[1], "reason": reason, "title": _(titles[reason])})

    centres, right = {}, 0.0
    for column in sorted(set(columns.values())):
        width = max(label_width(labels[vertex]) for vertex in columns if columns[vertex] == column)
        centres[column], right = right + width / 2, right + width + _GAP
    heights, placed, nodes = Counter(columns.values()), Counter[int](), []
    for vertex, label in enumerate(labels):
        column = columns[vertex]
        place = {"x": centres[column], "y": (placed[column] - (heights[column] - 1) / 2) * _ROW}
        nodes.append(
            {"label": label, "title": words[vertex], "kind": kinds[vertex], "width": label_width(label)} | place
        )
        placed[column] += 1
    return {"nodes": nodes, "edges": edges}


def code_lines(code: Code) -> list[str]:
    """A DFS code in the notation of the gSpan paper, one edge on each line."""
    return ["(" + ", ".join(str(part).removeprefix(VERB) for part in step) + ")" for step in code]
