"""Read a user's graph: an edge list, and tables with the nodes' labels and features."""

import csv
import math
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from sklearn.preprocessing import scale
from torch_geometric.data import Data

from segcl_core.corpus.files import decode
from segcl_core.corpus.table import Layout, Row, cell_text
from segcl_core.corpus.workbooks import read_workbook
from segcl_core.errors import SEGCLError
from segcl_core.methods.ordinary_graphs import ordinary_graph
from segcl_core.support.wording import listed
from segcl_core.translation import N_

_SOURCE = re.compile(r"(source|src|from|start)(node)?(id)?|(node|id|vertex)[1a]|起点|源(节点)?")
_TARGET = re.compile(r"(target|dst|dest|destination|to|end)(node)?(id)?|(node|id|vertex)[2b]|终点|目标(节点)?")
_NODE = re.compile(r"(node|vertex)?id|node|vertex|节点|编号")
_CLASS = re.compile(r"class(es)?|category|community|y|类别")
_LABEL = re.compile(r"labels?|标签")  # Gephi's files have a name there, so a column of classes comes first


class File(NamedTuple):
    name: str
    content: bytes


def read_graph(edges: File, tables: Sequence[File] = ()) -> tuple[Data, list[str]]:
    """The graph, and notes on what was left out. Features other than 0 and 1 are standardised."""
    graph, notes = _edges(edges)
    features: list[dict[str, float]] = []
    for table in tables:
        columns = _columns(table, graph)
        names = [*columns]
        at = next((at for kind in (_CLASS, _LABEL) if (at := _find(kind, names)) is not None), None)
        if at is not None:
            nx.set_node_attributes(graph, columns.pop(names[at]), "label")
        numbers = {name: {node: _number(cell) for node, cell in cells.items()} for name, cells in columns.items()}
        words = [name for name, column in numbers.items() if all(map(math.isnan, column.values()))]
        for name in (name for name in numbers if name not in words):
            if missing := [node for node in graph if not math.isfinite(numbers[name].get(node, math.nan))]:
                message = N_("{file} has no number in the column “{column}” for these nodes: {nodes}.")
                raise SEGCLError(message.format(file=table.name, column=name, nodes=listed(missing)))
            features.append(numbers[name])
        if words:
            note = N_("These columns of {file} hold no numbers, and were left out: {columns}. Classes go in “label”.")
            notes.append(note.format(file=table.name, columns=listed(words)))
    if features:
        if missing := [node for node in graph if any(node not in column for column in features)]:
            raise SEGCLError(N_("These nodes have no features: {nodes}.").format(nodes=listed(missing)))
        x = np.array([[column[node] for column in features] for node in graph])
        nx.set_node_attributes(graph, dict(zip(graph, x if np.isin(x, (0, 1)).all() else scale(x), strict=True)), "x")
    return ordinary_graph(graph), notes


def _edges(file: File) -> tuple[nx.Graph, list[str]]:
    rows = _rows(file)
    if short := [row.line for row in rows if row.filled < 2]:
        raise SEGCLError(N_("{file}, line {line}: an edge needs two nodes.").format(file=file.name, line=short[0]))
    first, ends = rows[0].cells, [_find(kind, rows[0].cells) for kind in (_SOURCE, _TARGET)]
    if has_header := None not in ends:
        source, target = (int(at or 0) for at in ends)
    else:
        source, target, others = 0, 1, {cell for row in rows[1:] for cell in row.cells[:2]}
        is_numbered = bool(others) and all(map(str.isdigit, others))
        has_header = is_numbered and not any(map(str.isdigit, first[:2]))
        if others and not is_numbered and others.isdisjoint(first[:2]):
            message = N_("“{row}” in {file} could be a header or an edge. Begin the file with the row: source,target")
            raise SEGCLError(message.format(row=" ".join(first[:2]), file=file.name))
    graph = nx.Graph()
    for line, cells in rows[has_header:]:
        if len(cells) <= max(source, target) or not (cells[source] and cells[target]):
            raise SEGCLError(N_("{file}, line {line}: an edge needs two nodes.").format(file=file.name, line=line))
        graph.add_edge(cells[source], cells[target])
    note = N_("{file} has more than two columns. Only the two ends of each edge were read, without weights.")
    return graph, [note.format(file=file.name)] * any(row.filled > 2 for row in rows)


def _columns(file: File, graph: nx.Graph) -> dict[str, dict[str, str]]:
    """Each column's cell for each node. A node without edges is added to `graph`."""
    (_, header), *rows = _rows(file)
    at, by_node = _find(_NODE, header) or 0, {}
    if header[at] in graph:
        message = N_("{file} needs a header row, such as: id,label,age. Without one, a label looks like a feature.")
        raise SEGCLError(message.format(file=file.name))
    for line, cells in rows:
        cells += [""] * (len(header) - len(cells))
        if any(cells[len(header) :]) or not cells[at] or cells[at] in by_node:
            message = N_("{file}, line {line}: a row needs a node of its own, and no more cells than the header.")
            raise SEGCLError(message.format(file=file.name, line=line))
        by_node[cells[at]] = cells
    if by_node.keys().isdisjoint(graph):
        message = N_("No node of the edge list is in {file}. Put the nodes in the first column, or name it “id”.")
        raise SEGCLError(message.format(file=file.name))
    graph.add_nodes_from(by_node)
    kept = [(place, name) for place, name in enumerate(header) if place != at and name]
    if len({name for _, name in kept}) < len(kept):
        raise SEGCLError(N_("Two columns of {file} have the same name.").format(file=file.name))
    return {name: {node: cells[place] for node, cells in by_node.items()} for place, name in kept}


def _rows(file: File) -> list[Row]:
    """Cells are separated by tabs, semicolons, commas or spaces. Lines of comment, with # or %, may open the file."""
    if file.name.lower().endswith(".xlsx"):
        columns = read_workbook(file.content, file.name, Layout(header_row=0)).columns.values()
        table = [[*map(cell_text, cells)] for cells in zip(*columns, strict=True)]
    else:
        text = decode(file.content, file.name)
        body = re.sub(r"\A(?:(?:[#%](?:[ #%].*)?|sep=.)?\n)*", "", text)
        separator = next((mark for mark in "\t;," if mark in body.partition("\n")[0]), " ")
        lines = [""] * (text.count("\n") - body.count("\n")) + body.split("\n")
        lines = [re.sub(r" \{.*\}$", "", line.strip()) for line in lines] if separator == " " else lines  # NetworkX's
        table = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
        if separator == ";":  # as saved where the comma is the decimal mark
            table = [[re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", cell) for cell in cells] for cells in table]
    rows = [Row(line, [cell.strip() for cell in cells]) for line, cells in enumerate(table, start=1)]
    if not (rows := [row for row in rows if row.filled]):
        raise SEGCLError(N_("{file} is empty.").format(file=file.name))
    return rows


def _find(kind: re.Pattern[str], names: Collection[str]) -> int | None:
    return next((at for at, name in enumerate(names) if kind.fullmatch(re.sub(r"[\W_]", "", name.casefold()))), None)


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
