"""Frequent patterns, mined from a corpus or from the sentences of one text, and their occurrences in a graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import filterfalse, product
from typing import Any, Literal, NamedTuple, Self

from segcl_core.config import Config
from segcl_core.graph.structure import Edge, Graph, Node
from segcl_core.skeleton.codes import Code, LabelledGraph, Step, graph_of, vertex_labels
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.matching import PatternTree, match
from segcl_core.skeleton.scripts import VERB, Scripts
from segcl_core.support.progress import Progress, silent

ANY_VERB = f"{VERB}ACTION"
BLOCK_REASONS = {"subject", "object", "names"}
_SLOTS = {"actor": "subject", "target": "object", None: "names"}  # an edge's label, by its role
MAX_EMBEDDINGS = 200  # of one pattern in one graph

Source = Literal["corpus", "article"]


@dataclass(frozen=True, slots=True)
class Pattern:
    code: Code
    source: Source
    support: int  # how many training texts, or sentences of the article, contain it
    information: float  # how surprising its labels are in the training corpus, in nats
    occurrences: tuple[frozenset[int], ...]  # for each occurrence in the graph, its nodes
    by_kind: bool = False  # its labels are node kinds; `occurrences` has only the events that no other pattern matches


@dataclass(frozen=True)
class PatternLibrary:
    """What gSpan found in a training corpus."""

    supports: dict[Code, int]
    label_counts: dict[str, int]  # how many texts contain each label; labels seen once are left out
    texts: int
    min_support: int
    cut_short: bool
    kind_supports: dict[Code, int] = field(default_factory=dict)  # patterns of node kinds; older runs have none
    by_kind: bool = False  # all its patterns have the paper's labels
    scripts: Scripts = field(default_factory=Scripts)  # stored apart

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        supports, kind_supports = (
            {tuple(Step(*step) for step in code): support for code, support in pairs}
            for pairs in (stored.pop("supports"), stored.pop("kind_supports", ()))
        )
        return cls(supports, **stored, kind_supports=kind_supports)

    def to_json(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "scripts"}
        return stored | {"supports": list(self.supports.items()), "kind_supports": list(self.kind_supports.items())}

    def surprisal(self, label: str) -> float:
        """Near zero for PERSON or "say", which almost every text contains, and high for "resign"."""
        return math.log((self.texts + 1) / self.label_counts.get(label, 1))

    def information(self, code: Code) -> float:
        """How surprising a pattern's labels are together, in nats."""
        return math.fsum(map(self.surprisal, set(vertex_labels(code)) - {ANY_VERB}))

    @cached_property
    def own_information(self) -> dict[Code, float]:
        return {code: self.information(code) for code in self.supports}

    @cached_property
    def tree(self) -> PatternTree:
        """The patterns that a skeleton may use, arranged for matching."""
        return PatternTree.of(filterfalse(repeats_itself, self.supports))


class MinedText(NamedTuple):
    """What mining reads of a text."""

    labelled: LabelledGraph
    kind_patterns: set[Code]

    @classmethod
    def of(cls, graph: Graph, config: Config) -> Self:
        return cls(_corpus_graph(graph, config.is_paper)[0], kind_patterns(graph, graph.edges))


def mine_corpus(graphs: Sequence[Graph], config: Config, progress: Progress = silent) -> PatternLibrary:
    return mine_texts([MinedText.of(graph, config) for graph in graphs], config, progress)


def mine_texts(texts: Sequence[MinedText], config: Config, progress: Progress = silent) -> PatternLibrary:
    labelled = [text.labelled for text in texts]
    kind_supports = Counter(code for text in texts for code in text.kind_patterns)
    min_support = support_in_texts(config.min_support, len(texts))
    mined = mine(labelled, min_support, config.max_edges, MAX_EMBEDDINGS, progress)
    counts = Counter(label for graph in labelled for label in set(graph.labels))
    repeated = {label: count for label, count in sorted(counts.items()) if count > 1}
    frequent = {code: support for code, support in sorted(kind_supports.items()) if support >= min_support}
    return PatternLibrary(mined.supports, repeated, len(texts), min_support, mined.cut_short, frequent, config.is_paper)


def support_in_texts(share: float, texts: int) -> int:
    return max(2, math.ceil(round(share * texts, 6)))


def find_patterns(graph: Graph, library: PatternLibrary, config: Config) -> tuple[list[Pattern], bool]:
    """The corpus patterns and article patterns in a graph, and whether the search reached `MAX_EMBEDDINGS`."""
    whole = _corpus_graph(graph, library.by_kind)
    found, cut_short = _occurrences([whole], library.tree, config)
    needed = support_in_texts(config.min_support, library.texts)
    patterns = [
        Pattern(code, "corpus", library.supports[code], library.own_information[code], occurrences)
        for code, occurrences in found.items()
        if library.supports[code] >= needed
    ]

    needed = config.sentence_support
    if not library.by_kind and (sentences := _frequent_parts(graph, needed)):
        parts = [labelled for labelled, _ in sentences]
        mined = mine(parts, needed, config.max_edges, MAX_EMBEDDINGS, without=repeats_itself)
        found, is_cut = _occurrences(sentences, PatternTree.of(mined.supports), config)
        cut_short |= mined.cut_short or is_cut
        patterns += [
            Pattern(code, "article", mined.supports[code], library.information(code), occurrences)
            for code, occurrences in found.items()
        ]
    return patterns, cut_short


def _frequent_parts(graph: Graph, min_support: int) -> list[tuple[LabelledGraph, list[int]]]:
    """The sentences' graphs without the edges that too few sentences have. Most edges of a text are such."""
    labels = _labels(graph, article_label)
    alike = defaultdict(list)
    for number, edge in enumerate(graph.edges):
        if edge.reason in BLOCK_REASONS and (first := labels[edge.source]) and (second := labels[edge.target]):
            alike[_SLOTS.get(edge.role, "other"), *sorted((first, second))].append(number)
    frequent = sorted(
        number
        for numbers in alike.values()
        if len({sentence for number in numbers for sentence in graph.edges[number].sentences}) >= min_support
        for number in numbers
    )
    return [_labelled(edges, labels, True) for edges in sentence_edges(graph.edges[n] for n in frequent).values()]


def _occurrences(
    parts: Sequence[tuple[LabelledGraph, list[int]]], patterns: PatternTree, config: Config
) -> tuple[dict[Code, tuple[frozenset[int], ...]], bool]:
    """Each pattern's occurrences in parts of one graph, and whether the search reached `MAX_EMBEDDINGS`."""
    found: dict[Code, list[frozenset[int]]] = defaultdict(list)
    cut_short = False
    for labelled, nodes in parts:
        matched = match(labelled, patterns, config.max_edges, MAX_EMBEDDINGS)
        cut_short |= matched.cut_short
        for code, embeddings in matched.embeddings.items():
            found[code] += [frozenset(map(nodes.__getitem__, embedding)) for embedding in embeddings]
    return {code: tuple(dict.fromkeys(occurrences)) for code, occurrences in found.items()}, cut_short


def block_sentences(graph: Graph) -> dict[frozenset[int], tuple[int, ...]]:
    """For the two nodes of each edge inside an event block, the sentences that gave the edge."""
    return {frozenset((e.source, e.target)): e.sentences for e in graph.edges if e.reason in BLOCK_REASONS}


def sentence_graphs(graph: Graph, label: Callable[[Node], str]) -> dict[int, tuple[LabelledGraph, list[int]]]:
    """For each sentence number, the sentence's labelled subgraph and the node id of each vertex."""
    labels = _labels(graph, label)
    by_role = label is not kind_label
    return {sentence: _labelled(edges, labels, by_role) for sentence, edges in sentence_edges(graph.edges).items()}


def sentence_edges(edges: Iterable[Edge]) -> dict[int, list[Edge]]:
    by_sentence = defaultdict(list)
    for edge in edges:
        for sentence in edge.sentences:
            by_sentence[sentence].append(edge)
    return by_sentence


def describe(code: Code) -> str:
    """A pattern as a reader would write it: "PERSON → leave → ORG (DATE)", with any other party in brackets."""
    pattern = graph_of(code)
    parts = []
    for vertex, label in enumerate(pattern.labels):
        if not label.startswith(VERB):
            continue
        subjects, objects, others = (
            " + ".join(pattern.labels[other] for other, reason in pattern.neighbours[vertex].items() if reason == role)
            for role in ("subject", "object", "other")
        )
        parts.append(
            " → ".join(filter(None, (subjects, label.removeprefix(VERB), objects))) + f" ({others})" * bool(others)
        )
    parts += [f"{s.source_label} – {s.target_label}" for s in code if s.edge_label == "names"]
    return "; ".join(parts)


def repeats_itself(code: Code) -> bool:
    """Whether a pattern has the same edge twice, as "Ruiz → ACTION; Ruiz → ACTION" has. Such a pattern is not used."""
    return len({(step.edge_label, frozenset((step.source_label, step.target_label))) for step in code}) < len(code)


def corpus_label(node: Node) -> str:
    """Across texts, names and numbers differ while the verbs recur: PERSON → resign."""
    return VERB + node.label if node.kind == "predicate" else node.label


def kind_label(node: Node) -> str:
    """The paper labels a node by its kind alone."""
    return ANY_VERB if node.kind == "predicate" else node.kind


def article_label(node: Node) -> str:
    """Within a text, the participants recur while the verbs differ: Ana Ruiz → ACTION."""
    if node.kind == "predicate":
        return ANY_VERB
    return "" if node.label in ("", "DATE", "NUMBER") else node.term


def kind_patterns(graph: Graph, edges: Iterable[Edge]) -> set[Code]:
    """The patterns of one predicate among some edges, with the paper's labels: entity → ACTION → argument."""
    ends: dict[int, tuple[set[str], set[str]]] = defaultdict(lambda: ({""}, {""}))
    for edge in edges:
        if edge.reason == "subject":
            ends[edge.target][0].add(graph.nodes[edge.source].kind)
        elif edge.reason == "object":
            ends[edge.source][1].add(graph.nodes[edge.target].kind)
    return {kind_code(*kinds) for pair in ends.values() for kinds in product(*pair) if any(kinds)}


@cache
def kind_code(subject: str, target: str) -> Code:
    """The minimum DFS code of an event whose subject and object have these kinds; "" where one is missing."""
    edges = [(0, vertex, reason) for vertex, reason, kind in ((1, "subject", subject), (2, "object", target)) if kind]
    return max(mine([LabelledGraph.from_edges([ANY_VERB, subject, target], edges)], 1).supports, key=len)


def _corpus_graph(graph: Graph, by_kind: bool) -> tuple[LabelledGraph, list[int]]:
    return _labelled(graph.edges, _labels(graph, kind_label if by_kind else corpus_label), not by_kind)


def _labels(graph: Graph, label: Callable[[Node], str]) -> list[str]:
    return [label(node) for node in graph.nodes if not node.is_context]


def _labelled(edges: Sequence[Edge], labels: Sequence[str], by_role: bool) -> tuple[LabelledGraph, list[int]]:
    """The labelled subgraph that gSpan mines, and the node id of each of its vertices.

    By role, the actor is the subject and the target is the object, also in a passive. Any other party is "other".
    """
    vertices: dict[int, int] = {}
    kept = [
        (vertices.setdefault(edge.source, len(vertices)), vertices.setdefault(edge.target, len(vertices)), slot)
        for edge in edges
        if edge.reason in BLOCK_REASONS and labels[edge.source] and labels[edge.target]
        for slot in [_SLOTS.get(edge.role, "other") if by_role else edge.reason]
    ]
    return LabelledGraph.from_edges([labels[node] for node in vertices], kept), list(vertices)
