"""A sentence's graph in columns, to be read from left to right: subjects, predicates, objects."""

from statistics import mean
from typing import Any

from segcl_core.export.article_view.network import label_width
from segcl_core.graph.structure import Graph
from segcl_core.teaching.lab.sentence import Sentence

_GAP, _ROW = 52, 33  # pixels
_SUBJECTS, _PREDICATES, _OBJECTS = 0, 1, 2


def sentence_shape(sentence: Sentence) -> dict[str, Any]:
    graph, widths = sentence.graph, [*map(label_width, sentence.labels)]
    columns, places, left = _columns(graph), {}, 0.0
    for column in sorted(set(columns)):
        members = sorted((i for i, own in enumerate(columns) if own == column), key=lambda i: _order(graph, i))
        width = max(widths[i] for i in members)
        for row, i in enumerate(members):
            places[i] = {"x": left + width / 2, "y": (row - (len(members) - 1) / 2) * _ROW, "column": column}
        left += width + _GAP
    nodes = [
        {"label": label, "title": node.text, "kind": "context" if node.is_context else node.kind, "width": widths[i]}
        | places[i]
        for i, (node, label) in enumerate(zip(graph.nodes, sentence.labels, strict=True))
    ]
    edges = [{"source": edge.source, "target": edge.target, "reason": edge.reason, "title": ""} for edge in graph.edges]
    return {"nodes": nodes, "edges": edges}


def _columns(graph: Graph) -> list[int]:
    """A name that is only part of a phrase stands outside that phrase."""
    subjects = {edge.source for edge in graph.edges if edge.reason == "subject"}
    parties = subjects | {edge.target for edge in graph.edges if edge.reason == "object"}
    columns = [
        _PREDICATES if node.kind == "predicate" else _SUBJECTS if i in subjects else _OBJECTS
        for i, node in enumerate(graph.nodes)
    ]
    for edge in graph.edges:
        if edge.reason == "names" and edge.target not in parties:
            columns[edge.target] = _SUBJECTS - 1 if edge.source in subjects else _OBJECTS + 1
    return columns


def _order(graph: Graph, node: int) -> float:
    """Predicates keep their order, and each other node lies near its predicates."""
    linked = [edge.source + edge.target - node for edge in graph.edges if node in (edge.source, edge.target)]
    predicates = [i for i in linked if graph.nodes[i].kind == "predicate"]
    return node if graph.nodes[node].kind == "predicate" else mean(predicates or linked or [node])
