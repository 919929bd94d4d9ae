import json
import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from segcl_core.errors import SEGCLError
from segcl_core.skeleton.codes import Frontier, LabelledGraph, Step, first_steps, graph_of, is_minimum, step_order
from segcl_core.skeleton.graph_file import parse_graphs
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.matching import PatternTree, match
from segcl_core.skeleton.patterns import repeats_itself


def edges_of(graph):
    return [(a, b, label) for a, around in enumerate(graph.neighbours) for b, label in around.items() if a < b]


def canonical(labels, edges):
    """The smallest description over every numbering of the vertices."""
    vertices = sorted({vertex for a, b, _ in edges for vertex in (a, b)})
    return min(
        (
            tuple(labels[vertex] for vertex in order),
            tuple(sorted((*sorted((order.index(a), order.index(b))), label) for a, b, label in edges)),
        )
        for order in permutations(vertices)
    )


def is_connected(edges):
    reached = {edges[0][0]}
    for _ in edges:
        reached |= {vertex for a, b, _ in edges if {a, b} & reached for vertex in (a, b)}
    return all(a in reached for a, _, _ in edges)


def brute_force(graph):
    """Each connected subgraph's canonical form, with the vertex sets where it lies."""
    found, edges = {}, edges_of(graph)
    for size in range(1, len(edges) + 1):
        for chosen in filter(is_connected, combinations(edges, size)):
            found.setdefault(canonical(graph.labels, chosen), set()).add(frozenset(v for e in chosen for v in e[:2]))
    return found


def form(code):
    return canonical(graph_of(code).labels, edges_of(graph_of(code)))


def random_graph(rng, vertex_labels, edge_labels):
    size = rng.randint(1, 5)
    pairs = [pair for pair in combinations(range(size), 2) if rng.random() < 0.65][:8]
    labels = rng.choices(vertex_labels, k=size)
    return LabelledGraph.from_edges(labels, [(a, b, rng.choice(edge_labels)) for a, b in pairs])


@pytest.mark.parametrize("seed", range(60))
def test_mining_and_matching_equal_brute_force(seed):
    rng = random.Random(seed)
    alphabets = rng.choice(["A", "AB", "ABC"]), rng.choice(["x", "xy"])
    graphs = [random_graph(rng, *alphabets) for _ in range(rng.randint(2, 6))]
    min_support = rng.randint(1, 3)
    counts = Counter(pattern for graph in graphs for pattern in brute_force(graph))

    supports = mine(graphs, min_support).supports

    assert sorted((form(code), n) for code, n in supports.items()) == sorted(
        (pattern, n) for pattern, n in counts.items() if n >= min_support
    )
    unseen = random_graph(rng, *alphabets)
    embeddings = match(unseen, PatternTree.of(supports), 10).embeddings
    matched = {form(code): set(map(frozenset, at)) for code, at in embeddings.items()}
    assert matched == {pattern: at for pattern, at in brute_force(unseen).items() if counts[pattern] >= min_support}


def smallest_walk(code):
    """The minimum code by its definition: at each step, the smallest extension of any walk so far."""
    pattern, walked = graph_of(code), ()
    choices = first_steps(pattern)
    while choices:
        walked += (min(choices, key=step_order),)
        choices = Frontier(walked).extensions(pattern, choices[walked[-1]])
    return walked


@pytest.mark.parametrize("seed", range(20))
def test_the_minimum_code_check_keeps_to_its_definition_on_larger_patterns(seed):
    rng = random.Random(seed)
    edges = [(a, b, rng.choice("xxxy")) for a, b in combinations(range(9), 2) if rng.random() < 0.4]
    graph = LabelledGraph.from_edges(rng.choices("AAAB", k=9), edges)
    for _ in range(20):
        code, choices = (), first_steps(graph)
        while choices:
            longer = [(*code, step) for step in choices]
            minimal = [each for each in longer if each == smallest_walk(each)]
            assert list(filter(is_minimum, longer)) == minimal
            if not minimal:
                break
            code = rng.choice(minimal)
            choices = Frontier(code).extensions(graph, choices[code[-1]])


def test_patterns_that_grow_in_many_batches_are_the_same(monkeypatch):
    rng = random.Random(0)
    graphs = [random_graph(rng, "AB", "xy") for _ in range(30)]
    together = mine(graphs, 2, max_embeddings=3)
    monkeypatch.setattr("segcl_core.skeleton.growth._BATCH", 5)
    apart = mine(graphs, 2, max_embeddings=3)
    assert list(apart.supports.items()) == list(together.supports.items())
    assert apart.cut_short


@pytest.mark.parametrize("graphs", [[], [LabelledGraph([], [])], [LabelledGraph(["A"], [{}])] * 2])
def test_graphs_without_edges_have_no_pattern(graphs):
    assert mine(graphs, 1).supports == {}


def test_a_cycle_is_found_once_under_its_minimum_code():
    triangle = LabelledGraph.from_edges("CBA", [(0, 1, "-"), (1, 2, "-"), (2, 0, "-")])
    cycles = [code for code in mine([triangle], 1).supports if len(code) == 3]
    assert cycles == [(Step(0, 1, "A", "-", "B"), Step(1, 2, "B", "-", "C"), Step(2, 0, "C", "-", "A"))]
    assert not is_minimum((Step(0, 1, "A", "-", "C"), Step(1, 2, "C", "-", "B"), Step(2, 0, "B", "-", "A")))


def test_support_counts_graphs_not_occurrences():
    star = LabelledGraph.from_edges("ABBB", [(0, leaf, "-") for leaf in (1, 2, 3)])
    assert mine([star], 2).supports == {}


def test_bounds_limit_the_search_and_say_so():
    hub = LabelledGraph.from_edges("A" + "B" * 40, [(0, leaf, "-") for leaf in range(1, 41)])
    bounded = mine([hub], 1, max_edges=3, max_embeddings=10)
    assert [len(code) for code in bounded.supports] == [1, 2, 3]
    assert bounded.cut_short
    assert match(hub, PatternTree.of(bounded.supports), 3, 10).cut_short
    assert not mine([hub], 1, max_edges=2, max_embeddings=40).cut_short


@pytest.mark.parametrize(
    ("database", "support", "count"),
    [
        ("Compound_422", 211, 29),
        ("Compound_422", 126, 120),
        ("Compound_422", 84, 932),
        ("Chemical_340", 68, 190),
        ("Chemical_340", 34, 844),
    ],
)
def test_the_standard_databases(segcl, reference_data, database, support, count):
    _, out, _ = segcl("mine", reference_data / "graphs" / database, "--min-support", support)
    supports = [json.loads(line)["support"] for line in out.splitlines()]
    assert len(supports) == count
    assert min(supports) >= support


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no graph"),
        ("v 0 A", "Line 1: expected 't # id'"),
        ("t # 0\nv 0 A\nv 0 B", "Line 3: vertex 0 is declared twice"),
        ("t # 0\nv 0 A\ne 0 1 x", "Line 3: the edge names a vertex"),
        ("t # 0\nv 0 A\ne 0 0 x", "Line 3: loops"),
        ("t # 0\nv 0 A\nv 1 A\ne 0 1 x\ne 1 0 y", "Line 5: loops and parallel edges"),
    ],
)
def test_a_bad_graph_file_names_the_line(text, cause):
    with pytest.raises(SEGCLError, match=cause):
        parse_graphs(text)


@pytest.mark.parametrize("seed", range(10))
def test_leaving_patterns_out_keeps_all_the_others(seed):
    rng = random.Random(seed)
    graphs = [random_graph(rng, "AB", "xy") for _ in range(6)]
    wanted = {code: support for code, support in mine(graphs, 1).supports.items() if not repeats_itself(code)}
    assert mine(graphs, 1, without=repeats_itself).supports == wanted != mine(graphs, 1).supports
