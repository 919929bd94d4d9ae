"""The lab's parts on graphs without events: from PyG, from NetworkX and from files."""

import io
from dataclasses import replace
from statistics import mean

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv

from segcl_core import NodeEmbedder, SEGCLError
from segcl_core.cli import main
from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation.task import node_task
from segcl_core.methods.gcn import GCN
from segcl_core.methods.method import METHODS, presets
from segcl_core.methods.ordinary_graphs import ordinary_graph
from segcl_core.methods.views import DropEdges, two_copies
from segcl_core.support.progress import silent
from segcl_core.teaching.lab import graphs
from segcl_core.teaching.lab.copies import heard, positives
from segcl_core.teaching.lab.data import LabData, corpus_data
from segcl_core.teaching.lab.edge_lists import File, read_graph
from segcl_core.teaching.lab.experiment import Experiment
from segcl_core.teaching.lab.layout import layout_of
from segcl_ui.lab.exercises import EXERCISES

FRIENDS = [("Ann", "Bob"), ("Bob", "Zoë"), ("Zoë", "Ann"), ("Zoë", "Dan")]


def probes(method, data, seed):
    first, *_, last = Experiment(method, data, seed).finished().snapshots
    return first.measures["probe"], last.measures["probe"]


def named_edges(graph):
    return {frozenset(graph.names[node] for node in edge) for edge in graph.edge_index.T.tolist()}


def read(edges, *tables):
    return read_graph(File("edges.csv", edges.encode()), [File("nodes.csv", table.encode()) for table in tables])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("name", presets(has_events=False))
def test_every_preset_gains_ten_points_on_the_opening_graph(name, seed):
    before, after = probes(presets(False)[name], LabData.of_graph(graphs.communities()), seed)
    assert after >= before + 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_message_passing_helps_only_with_homophily(seed):
    exercise = EXERCISES["homophily"]
    low, high = (
        LabData.of_graph(graphs.communities(h, exercise.communities[1])) for h in (exercise.communities[0], 0.8)
    )
    (deep_low, shallow_low), (deep_high, shallow_high) = (
        [probes(method, data, seed)[1] for method in exercise.methods] for data in (low, high)
    )
    assert deep_low < shallow_low - 25
    assert deep_high > shallow_high


@pytest.mark.parametrize("homophily", [0, 0.35, 0.8, 1])
def test_the_communities_have_the_asked_homophily(homophily):
    graph = graphs.communities(homophily, 0)
    source, target = graph.y[graph.edge_index]
    assert (source == target).float().mean() == pytest.approx(homophily, abs=0.04)
    assert len(graph.x.unique(dim=0)) == 3


def test_a_networkx_graph_and_its_pyg_twin_give_the_same_embedding():
    club = nx.karate_club_graph()
    nx.set_node_attributes(club, dict(club.nodes(data="club")), "label")
    data = Data(
        edge_index=torch.tensor([*club.edges, (0, 0), (1, 0)]).T, num_nodes=34
    )  # one way, with a loop and a twin
    embedder = NodeEmbedder("GRACE", dimensions=16, epochs=30, device="cpu")
    np.testing.assert_array_equal(embedder.fit_transform(data), embedder.fit_transform(club))
    assert mean(embedder.losses_[-5:]) < mean(embedder.losses_[:5])
    assert embedder.score(club) >= 0.8
    assert data.x is None and data.num_edges == 80


def test_a_pyg_layer_serves_as_the_encoder_and_the_best_weights_are_kept():
    graph = graphs.karate_club()
    embedder = NodeEmbedder(encoder=GCNConv, dimensions=8, epochs=400, learning_rate=0.1, patience=3, device="cpu")
    z, best = embedder.fit_transform(graph), int(np.argmin(embedder.losses_))
    assert len(embedder.losses_) == best + 4 < 400
    np.testing.assert_allclose(z, replace(embedder, epochs=best, patience=None).fit_transform(graph), atol=1e-6)


def test_our_layer_equals_pygs():
    graph, ours, theirs = graphs.karate_club(), GCN(34, 5, 1, activation=torch.nn.Identity), GCNConv(34, 5)
    theirs.lin.weight.data = ours.layers[0][0].weight.data
    torch.testing.assert_close(ours(graph.x, graph.edge_index), theirs(graph.x, graph.edge_index))


def test_the_second_copy_may_get_another_share():
    whole = layout_of(LabData.of_graph(graphs.communities())).graphs
    kept = [copy.edge_index.shape[1] / whole.edge_index.shape[1] for copy in two_copies(whole, [DropEdges(0.2, 0.6)])]
    assert kept == pytest.approx([0.8, 0.4], abs=0.06)


@pytest.mark.parametrize(
    ("settings", "graph", "message"),
    [
        ({"method": "GraphCL"}, nx.path_graph(4), "compares whole graphs"),
        ({"views": "skeleton"}, nx.path_graph(4), "needs events"),
        ({"method": "SimCLR"}, nx.path_graph(4), "no method called 'SimCLR'"),
        ({}, nx.empty_graph(4), "no edge"),
        ({}, [(0, 1)], "PyG Data or a NetworkX graph; got list"),
        ({}, Data(torch.ones(2, 3), torch.tensor([[0], [2]])), "from 0 to 1"),
        ({}, Data(torch.full([2, 3], torch.nan), torch.tensor([[0], [1]])), "finite"),
    ],
)
def test_what_cannot_be_trained_is_named(settings, graph, message):
    with pytest.raises(SEGCLError, match=message):
        NodeEmbedder(**settings).fit(graph)


def test_masks_give_the_split_and_unlabelled_nodes_are_in_neither_part():
    y, first = torch.tensor([5, 9, -1, 5, 9, -1]), torch.arange(6) < 3
    graph = ordinary_graph(Data(None, torch.tensor([[0], [5]]), y=y, train_mask=first, test_mask=~first, num_nodes=6))
    task = node_task(graph)
    assert (graph.classes, task.train.tolist(), task.test.tolist()) == (["5", "9"], [0, 1], [3, 4])
    assert node_task(ordinary_graph(nx.path_graph(9))) is None


def test_the_marks_on_a_graph_are_those_of_its_damaged_copies():
    layout = layout_of(LabData.of_graph(graphs.karate_club()))
    first, second = layout.copies(METHODS["GRACE"], 3)
    left = nx.Graph(edge for edge, is_kept in zip(layout.edges, first.edges, strict=True) if is_kept)
    assert 30 < left.number_of_edges() < 70
    assert heard(first, 2, [0]) == {0: sorted(nx.single_source_shortest_path_length(left, 0, 2))}
    assert positives(second, METHODS["GRACE"], [7]) == {"same": {7: [7]}}


@pytest.mark.parametrize(
    "content",
    [
        *(
            (head + "".join(row.format(a=a, b=b, n=n) for n, (a, b) in enumerate(FRIENDS))).encode(encoding)
            for head, row, encoding in (
                ("", "{a},{b}\n", "utf-8"),
                ("Source,Target\r\n", '"{a}","{b}"\r\n', "utf-8-sig"),
                ("sep=;\nfrom;to\n", "{a}; {b}\n\n", "utf-8"),
                ("node_1\tnode_2\n", "{a}\t{b}\n", "utf-16"),
                ("# Friends, as of May\n# Nodes: 4\n", "  {a}   {b}\n", "utf-8"),
                ("", "{a} {b} {{}}\n", "utf-8"),
                (",target,source\n", "{n},{b},{a}\n", "utf-8"),
            )
        )
    ],
)
def test_an_edge_list_as_people_save_it(content):
    assert named_edges(read_graph(File("edges.txt", content))[0]) == {*map(frozenset, FRIENDS)}


def test_an_edge_list_in_a_spreadsheet_and_one_of_numbers_with_any_header():
    pd.DataFrame([(1, 2), (2, 3)], columns=["citing", "cited"]).to_excel(file := io.BytesIO(), index=False)
    for graph, _ in (read_graph(File("e.xlsx", file.getvalue())), read("citing,cited\n1,2\n2,3"), read("1,2\n2,3")):
        assert named_edges(graph) == {frozenset("12"), frozenset("23")}


def test_labels_and_features_follow_their_nodes_in_any_order():
    graph, notes = read(
        "a,b,1\nb,c,2", "id;Age;town\nc;3,5;Oslo\nd;2,5;Rome\na;0,5;Bonn\nb;1,5;Nice", "id,label\nb,x\na,y"
    )
    assert (graph.names, graph.classes, graph.y.tolist()) == ([*"abcd"], ["x", "y"], [1, 0, -1, -1])
    np.testing.assert_allclose(graph.x.flatten(), np.array([-1.5, -0.5, 1.5, 0.5]) / 1.25**0.5, rtol=1e-6)
    assert ["without weights" in notes[0], "left out: town" in notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["\n"], "is empty"),
        (["a,b\nb,c\nc\n"], "line 3: an edge needs two nodes"),
        (["person,friend\nAnn,Bob"], "could be a header or an edge"),
        (["a,b\nb,c", "a,1\nb,2\nc,1"], "needs a header row"),
        (["a,b\nb,c", "id,age\na,1\nb,?"], "no number in the column “age” for these nodes: b.*c"),
        (["a,b\nb,c", "id,label\na,1\na,2"], "line 3: a row needs a node of its own"),
        (["a,b\nb,c", "id,label\nx,1"], "No node of the edge list"),
    ],
)
def test_a_file_that_cannot_be_read_for_certain_gets_a_message(files, message):
    with pytest.raises(SEGCLError, match=message):
        read(*files)


def test_a_graph_that_is_too_large_to_draw_is_refused():
    with pytest.raises(SEGCLError, match="5,001 nodes"):
        LabData.of_graph(ordinary_graph(nx.path_graph(5001)))


def test_ones_own_corpus_trains_without_labels():
    documents = (replace(row, label=None) for row in demo_corpus("en").documents[:12])
    data = corpus_data(Corpus("mine", (*documents,)), Config(parser="spacy", workers=1), silent)
    trained = Experiment(METHODS["SE-GCL"], data, 0).finished().snapshots[-1]
    assert trained.points.shape == (12, 2)
    assert "probe" not in trained.measures


def test_a_damaged_cora_gets_a_message(tmp_path):
    (raw := tmp_path / "Cora" / "raw").mkdir(parents=True)
    for name in ("x", "tx", "allx", "y", "ty", "ally", "graph", "test.index"):
        (raw / f"ind.cora.{name}").write_text("")
    with pytest.raises(SEGCLError, match="Cora could not be downloaded or read"):
        graphs.cora(tmp_path)


@pytest.mark.slow
def test_dgi_comes_near_its_published_figure_on_cora(cora_folder, capsys):
    assert main(["cora", "--method", "DGI", "--seeds", "1", "--folder", str(cora_folder)]) == 0
    assert float(capsys.readouterr().out.split()[1]) == pytest.approx(82.3, abs=2.5)
