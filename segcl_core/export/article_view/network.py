"""The intra-relation graph as vis-network's nodes and edges, with short labels and a fixed layout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import Any
from unicodedata import east_asian_width

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.stance import TITLES, marked
from segcl_core.export.article_view.layout import Request, place_labels
from segcl_core.export.article_view.view import View
from segcl_core.graph.building import VALUE_TYPES
from segcl_core.graph.structure import REASONS, Edge, Node
from segcl_core.parsing.document import spell
from segcl_core.pipeline.article import Inspection
from segcl_core.pipeline.stored_results import stored_result
from segcl_core.translation import _

MOST_NODES = 400  # a larger graph is unreadable and slow to lay out
_LAYOUT_STEPS = (14, 20, 32)  # the first 14, 20 and 32 events each get a layout, smaller than that of the whole graph
_LABEL_COLUMNS = 16  # Latin letters; a Chinese character takes two columns
ROW_COLUMNS = 28  # the same where a few events are laid out in rows; a name may take twice as many
_CANNOT_START_LABEL = {"DET", "PUNCT", "PART", "ADP", "CCONJ"}
_COLUMN_WIDTH, _LABEL_PADDING = 7.0, 14  # pixels, at the font size in network.js


def network_content(view: View) -> dict[str, Any]:
    """The nodes and edges of the view's last step. Earlier steps show a part of them."""
    inspection = view.inspection
    graph, core, uses = inspection.graph, inspection.skeleton.nodes, _uses(inspection)
    (labels, edges), links = _shown(view), _links(inspection)
    layouts = [
        dict(zip(nodes, stored_result(request) or place_labels(*request), strict=True))
        for nodes, request in layout_requests(view)
    ]

    def drawn_node(i: int) -> dict[str, Any]:
        node = graph.nodes[i]
        kind = "context" if node.is_context else node.kind
        long_label = _label(node, [element for element, _block in uses[i]], ROW_COLUMNS * (1 + (kind == "entity")))
        texts = {"label": labels[i] or i, "longLabel": long_label, "title": _tooltip(node, kind, uses[i])}
        return {"id": i, "shape": "box", "kind": kind, "inSkeleton": i in core, "sentences": node.sentences} | texts

    def drawn_edge(edge: Edge) -> dict[str, Any]:
        return {
            "id": f"{edge.source} {edge.target}",
            "from": edge.source,
            "to": edge.target,
            "title": why_linked(edge),
            "label": links.get((edge.source, edge.target), ""),
            "reason": edge.reason,
            "inSkeleton": inspection.in_skeleton(edge),
            "sentences": edge.sentences or graph.nodes[edge.source].sentences + graph.nodes[edge.target].sentences,
        }

    drawn = {"nodes": [*map(drawn_node, labels)], "edges": [*map(drawn_edge, edges)]}
    return drawn | {"layouts": layouts, "total": len(view.nodes)}


def layout_requests(view: View) -> Iterator[tuple[list[int], Request]]:
    """The nodes of each layout, from the smallest to the whole graph, with what `place_labels` needs for them."""
    labels, edges = _shown(view)
    for step in _LAYOUT_STEPS:
        if step < len(view.events):
            nodes = {node for event in view.events[:step] for node in event.nodes}
            nodes |= {edge.target for edge in edges if edge.source in nodes and edge.reason in ("names", "context")}
            yield _request({node: label for node, label in labels.items() if node in nodes}, edges)
    yield _request(labels, edges)


def _shown(view: View) -> tuple[dict[int, str], list[Edge]]:
    """The label of each node that is drawn, and the edges between them."""
    by_rank = dict.fromkeys([*(node for event in view.events for node in sorted(event.nodes)), *view.nodes])
    shown = sorted(list(by_rank)[:MOST_NODES])
    labels = dict(zip(shown, short_labels(view.inspection, shown), strict=True))
    return labels, [edge for edge in view.inspection.graph.edges if edge.source in labels and edge.target in labels]


def _request(labels: dict[int, str], edges: Sequence[Edge]) -> tuple[list[int], Request]:
    """A layout ignores similarity edges, so that moving y moves no node of the whole graph."""
    position = {node: i for i, node in enumerate(labels)}
    links = tuple(
        (position[edge.source], position[edge.target])
        for edge in edges
        if edge.source in position and edge.target in position and edge.reason not in ("similar", "same sentence")
    )
    return list(labels), (tuple(map(label_width, labels.values())), links)


def short_labels(inspection: Inspection, nodes: Iterable[int]) -> list[str]:
    uses = _uses(inspection)
    return [_label(inspection.graph.nodes[node], [element for element, _block in uses[node]]) for node in nodes]


def label_width(label: str) -> float:
    capitals = sum(map(str.isupper, label)) if label.isupper() else 0  # as in NUMBER, which is wider than a word
    return (_columns(label) + 0.25 * capitals) * _COLUMN_WIDTH + _LABEL_PADDING


def _uses(inspection: Inspection) -> dict[int, list[tuple[Element, EventBlock]]]:
    uses = defaultdict(list)
    for (_sentence, block), triple in zip(inspection.extraction.blocks, inspection.graph.triples, strict=True):
        for i, element in zip(triple.nodes if triple else (), block.elements, strict=False):
            uses[i].append((element, block))
    return uses


def _links(inspection: Inspection) -> dict[tuple[int, int | None], str]:
    """The words between a verb and an object that is not its own: "ban on" in "backed a ban on their use"."""
    links: dict[tuple[int, int | None], str] = {}
    for (_sentence, block), triple in zip(inspection.extraction.blocks, inspection.graph.triples, strict=True):
        if triple and block.object:
            link = [word for word in block.predicate.tokens if word not in block.verb.tokens]
            last = next((word for word in link if word.index == block.object.tokens[0].index - 1), None)
            is_linked = last is not None and last.relation in ("prep", "dative", "agent")
            words = [word for word in link if last and is_linked and word.index in (last.head, last.index)]
            links.setdefault((triple.predicate, triple.object), clipped(" ".join(word.text for word in words)))
    return links


def _label(node: Node, elements: Sequence[Element], columns: int = _LABEL_COLUMNS) -> str:
    if node.kind == "predicate":
        shortest = min(elements, key=lambda element: len(element.text))
        verb = node.wording if node.stance == "denied" else _predicate_label(shortest, columns)
        return marked(_(TITLES[node.stance]) if node.stance else "", verb)
    if _columns(node.text) <= columns:
        return node.text
    if node.label == "PERSON" and " " in node.text:
        return clipped(node.text.rpartition(" ")[2], columns)
    if node.kind == "entity" or not elements or elements[0].head.pos in ("VERB", "AUX"):  # or a reported clause
        return clipped(node.text, columns)
    words = [token for token in elements[0].tokens if token.index <= elements[0].head.index]
    if words and words[0].lemma == "no":
        return clipped(f"no … {words[-1].text}", columns)
    if node.label in VALUE_TYPES.values() or (words and words[0].pos == "NUM"):  # keep the figure
        return clipped(spell(dropwhile(lambda token: token.pos == "DET", words)), columns)
    for start, token in enumerate(words):  # the main word, with as many whole words before it as fit
        is_whole = not start or words[start - 1].space or not token.text.isascii()
        can_start = is_whole and token.pos not in _CANNOT_START_LABEL and token.relation != "mark:clf"
        if can_start and _columns(label := spell(words[start:])) <= columns:
            return label
    return clipped(elements[0].head.text, columns)


def _predicate_label(predicate: Element, columns: int) -> str:
    """Shorten a long predicate to its modal verb and its key, so that neither "may" nor "not" is lost."""
    if _columns(predicate.text) <= columns + 4:
        return predicate.text
    modals = [token.text for token in predicate.tokens if token.tag == "MD" or token.relation == "aux:modal"]
    return " ".join([*modals[:1], "…", predicate.key])


def clipped(text: str, columns: int = _LABEL_COLUMNS) -> str:
    if _columns(text) <= columns + 2:
        return text
    fitting = max(n for n in range(columns + 1) if _columns(text[:n]) <= columns)
    if columns > _LABEL_COLUMNS and " " in text[columns // 2 : fitting + 1]:  # a long label ends with a whole word
        fitting = text.rindex(" ", 0, fitting + 1)
    return text[:fitting].rstrip() + "…"


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _tooltip(node: Node, kind: str, uses: Sequence[tuple[Element, EventBlock]]) -> str:
    """List a node's whole phrase and its other wordings. For a predicate, list its event blocks."""
    if node.kind == "predicate":
        lines = [" · ".join(filter(None, block.phrases)) for _element, block in uses]
    else:
        others = (element.text for element, _block in uses if element.text != node.text)
        lines = [node.text, *(_("also: {words}").format(words=words) for words in others)]
    description = _("entity: {label}").format(label=node.label) if kind == "entity" else _(kind)
    return "\n".join([*list(dict.fromkeys(lines))[:6], f"({description})"])


def why_linked(edge: Edge) -> str:
    reason = _(REASONS[edge.reason]).capitalize()
    if edge.similarity is not None:
        return _("{reason}: cosine {cosine:.2f}").format(reason=reason, cosine=edge.similarity)
    numbers = ", ".join(str(sentence + 1) for sentence in sorted(edge.sentences)[:8])
    return _("{reason} (sentence {numbers})").format(reason=reason, numbers=numbers)
