"""Read gSpan's usual text format: `t # id`, then `v id label` and `e from to label` lines."""

from segcl_core.errors import SEGCLError
from segcl_core.skeleton.codes import LabelledGraph


def parse_graphs(text: str) -> list[LabelledGraph]:
    graphs: list[tuple[dict[str, int], list[str], list[dict[int, str]]]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        match line.split():
            case []:
                continue
            case ["t", "#", "-1"]:
                break
            case ["t", *_]:
                graphs.append(({}, [], []))
            case ["v", name, label] if graphs:
                vertices, labels, neighbours = graphs[-1]
                if name in vertices:
                    raise SEGCLError(f"Line {number}: vertex {name} is declared twice in one graph.")
                vertices[name] = len(labels)
                labels.append(label)
                neighbours.append({})
            case ["e", source, target, label] if graphs:
                vertices, _, neighbours = graphs[-1]
                if source not in vertices or target not in vertices:
                    raise SEGCLError(f"Line {number}: the edge names a vertex that no 'v' line above it declares.")
                a, b = vertices[source], vertices[target]
                if a == b or neighbours[a].get(b, label) != label:
                    raise SEGCLError(f"Line {number}: loops and parallel edges are not supported.")
                neighbours[a][b] = neighbours[b][a] = label
            case _:
                expected = "'t # id', 'v id label' or 'e from to label'" if graphs else "'t # id' to open a graph"
                raise SEGCLError(f"Line {number}: expected {expected}, found '{line[:60]}'.")
    if not graphs:
        raise SEGCLError("The file holds no graph. Each one starts with a line such as 't # 0'.")
    return [LabelledGraph(labels, neighbours) for _, labels, neighbours in graphs]
