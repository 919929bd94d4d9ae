"""The checker passes the teacher's solutions, and names a mistake that is planted in them."""

import ast

import nbclient
import nbformat
import pytest

from segcl_core import SEGCLError, check_homework
from segcl_core.support.folders import STUDIO
from segcl_core.teaching.homework import TASKS
from segcl_core.teaching.lab.graphs import communities

SOLUTIONS = (STUDIO / "examples" / "teacher" / "solutions.py").read_text(encoding="utf-8")


def notebook():
    return nbformat.read(STUDIO / "examples" / "homework.ipynb", 4)


def solved(name, right="", wrong=""):
    assert not right or right in SOLUTIONS
    exec(SOLUTIONS.replace(right, wrong, 1), names := {})
    return names[name]


@pytest.mark.parametrize("task", TASKS)
def test_a_solution_passes_and_the_empty_task_does_not(task):
    assert check_homework(solved(task))
    (cell,) = (cell for cell in notebook().cells if cell.source.startswith(f"def {task}("))
    exec(cell.source, names := {})
    assert repr(check_homework(names[task])) == "✗ This task is not written yet."


@pytest.mark.parametrize(
    ("task", "right", "wrong", "hint"),
    [
        ("gcn_layer", "torch.stack([loops, loops])", "edge_index[:, :0]", "Add self-loops"),
        ("gcn_layer", "scale[source] * scale[target]", "scale[target] ** 2", "mean of the neighbours"),
        ("gcn_layer", "** -0.5", "** 0.0", "not normalised"),
        ("gcn_layer", "arange(len(x),", "arange(edge_index.max() + 1,", "last nodes have no edges"),
        ("gcn_layer", "x @ weight", "x @ weight.detach()", "not its gradient"),
        ("gcn_layer", "x @ weight", "x @ weight.T", "failed on a hidden input: RuntimeError"),
        ("drop_edges", ">= p]", "< p]", "Drop it with probability p"),
        ("drop_edges", ">= p]", ">= p * p]", "you drop 9%|you drop 8%|you drop 10%"),
        ("drop_edges", "torch.cat([kept, kept.flip(0)], dim=1)", "kept", "one direction only"),
        ("drop_edges", "    once =", "    torch.manual_seed(1)\n    once =", "same view"),
        ("info_nce", "normalize(first), normalize(second)", "first, second", "dot products"),
        ("info_nce", " - within.diag()", "", "its own negative"),
        ("info_nce", " + within.sum(dim=1) - within.diag()", "", "own view"),
        ("info_nce", "one_way(b, a)", "one_way(a, b)", "both directions"),
        ("info_nce", ".log().mean()", ".log().sum()", "Take the mean"),
        ("info_nce", ".log().mean()", ".log()", "A loss is one number"),
        ("info_nce", "return -(", "return (", "sign is wrong"),
        ("info_nce", ".log().mean()", ".log2().mean()", "differs from the engine"),
        ("bounded_triplet", "near.detach()", "near", "detach d⁺"),
        ("bounded_triplet", " - eta - theta", " - theta", "begins at η"),
        ("bounded_triplet", "(far - near.detach() - eta - theta).relu()", "0", "upper bound is missing"),
        ("bounded_triplet", "(near - far + eta).relu()", "(near - far + eta)", "must cost 0"),
        ("grow", "set(edges)", "edges", "Count graphs, not matches"),
        ("grow", "support >= min", "support > min", "equals the minimum"),
        ("grow", "support >= min_support", "support", "must be pruned"),
        ("grow", "for i in path:", "for i in range(last + 1):", "rightmost path"),
        ("grow", "for i in path:", "for i in [last]:", "Forward edges are missing"),
        ("grow", "if graph.has_edge(", "if False and graph.has_edge(", "Backward edges are missing"),
        ("grow", " and frozenset((last, i)) not in joined", "", "already has"),
        ("grow", " if node not in match", "", "outside the match"),
    ],
)
def test_a_planted_mistake_is_named(task, right, wrong, hint):
    mark = check_homework(solved(task, right, wrong))
    assert not mark
    assert any(words in mark.message for words in hint.split("|")), mark


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("", "", ""),
        ("gcn_layer(gcn_layer(x, edge_index, self.first).relu(), edge_index, self.second)", "x @ self.first", "edges"),
        ("return info_nce(pairs", "return -info_nce(pairs", "sign of the loss|gains too little"),
        ("objective=my_objective", "objective='infonce'", "the lab’s"),
    ],
)
def test_the_last_task_needs_ones_own_parts_to_learn(right, wrong, hint):
    graph = communities()
    mark = check_homework(solved("my_embedder", right, wrong)().fit(graph), graph)
    assert mark.passed == (not hint), mark
    assert any(words in mark.message for words in hint.split("|")), mark


def test_hints_come_in_chinese_and_an_unknown_task_is_named():
    assert (
        "自环"
        in check_homework(
            solved("gcn_layer", "torch.stack([loops, loops])", "edge_index[:, :0]"), language="zh"
        ).message
    )
    with pytest.raises(SEGCLError, match="No task is called 'print'"):
        check_homework(print)


@pytest.mark.slow
def test_the_notebook_runs_on_cora_with_the_solutions_in_its_tasks(cora_folder, monkeypatch):
    written = {node.name: ast.unparse(node) for node in ast.parse(SOLUTIONS).body if hasattr(node, "name")}
    filled = notebook()
    for cell in (cell for cell in filled.cells if "task" in cell.metadata.get("tags", ())):
        own = (written[node.name] for node in ast.parse(cell.source).body)
        cell.source = "\n".join(["from collections import Counter", "from torch.nn.functional import normalize", *own])
    monkeypatch.setenv("PYTHONPATH", str(STUDIO))
    nbclient.execute(filled, cwd=cora_folder.parent, timeout=600)
    shown = [
        output["data"]["text/plain"] for cell in filled.cells for output in cell.get("outputs", []) if "data" in output
    ]
    assert [text[0] for text in shown] == ["✓"] * 6, shown
