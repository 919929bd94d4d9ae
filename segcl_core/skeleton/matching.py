"""Find mined patterns in a new graph."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from segcl_core.skeleton.codes import Code, Embedding, LabelledGraph


class PatternTree:
    """Codes as a tree of their steps, so that a match follows only the edges that lead to a pattern."""

    def __init__(self, code: Code = ()) -> None:
        self.code = code
        self.first: dict[str, dict[tuple[str, str], PatternTree]] = {}  # at the root, by the source's label
        self.forward: dict[int, dict[tuple[str, str], PatternTree]] = {}  # by source, then edge and target label
        self.backward: list[PatternTree] = []

    @classmethod
    def of(cls, codes: Iterable[Code]) -> "PatternTree":
        """`codes` must contain every prefix of each code. The result of `mine` always does."""
        trees: dict[Code, PatternTree] = {(): cls()}
        for code in sorted(codes, key=len):
            parent, step = trees[code[:-1]], code[-1]
            trees[code] = tree = cls(code)
            if len(code) == 1:
                parent.first.setdefault(step.source_label, {})[step[3:]] = tree
            elif step.target > step.source:
                parent.forward.setdefault(step.source, {})[step[3:]] = tree
            else:
                parent.backward.append(tree)
        return trees[()]


@dataclass(frozen=True, slots=True)
class Matched:
    embeddings: dict[Code, list[Embedding]]
    cut_short: bool  # a pattern has more than `max_embeddings`


def match(graph: LabelledGraph, patterns: PatternTree, max_edges: int, max_embeddings: int | None = None) -> Matched:
    """The embeddings in a graph of all patterns with at most `max_edges` edges."""
    labels, neighbours = graph.labels, graph.neighbours
    seeds: dict[PatternTree, list[Embedding]] = defaultdict(list)
    for a, label in enumerate(labels):
        if firsts := patterns.first.get(label):
            for b, edge_label in neighbours[a].items():
                if seed := firsts.get((edge_label, labels[b])):
                    seeds[seed].append((a, b))

    around: dict[int, dict[tuple[str, str], list[int]]] = {}  # a vertex's neighbours, by edge and vertex label
    found: dict[Code, list[Embedding]] = {}
    cut_short = False
    stack = list(seeds.items())
    while stack:
        tree, embeddings = stack.pop()
        found[tree.code] = kept = embeddings[:max_embeddings]
        cut_short |= len(kept) < len(embeddings)
        if len(tree.code) >= max_edges or not (tree.forward or tree.backward):
            continue
        grown: dict[PatternTree, list[Embedding]] = defaultdict(list)
        for source, children in tree.forward.items():
            for embedding in kept:
                if (edges := around.get(vertex := embedding[source])) is None:
                    edges = around[vertex] = {}
                    for other, edge_label in neighbours[vertex].items():
                        edges.setdefault((edge_label, labels[other]), []).append(other)
                for edge in edges.keys() & children.keys():
                    so_far = grown[children[edge]]
                    if max_embeddings is None or len(so_far) <= max_embeddings:
                        so_far += [(*embedding, other) for other in edges[edge] if other not in embedding]
        for child in tree.backward:
            source, target, _, edge_label, _ = child.code[-1]
            grown[child] = [at for at in kept if neighbours[at[source]].get(at[target]) == edge_label]
        stack += [(child, extended) for child, extended in grown.items() if extended]
    return Matched(found, cut_short)
