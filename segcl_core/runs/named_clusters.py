"""The clusters that a user has named. Their texts are stored too, so a name never moves to other texts."""

import json
from dataclasses import dataclass
from pathlib import Path

import msgspec

from segcl_core.corpus.table import cell_text
from segcl_core.errors import SEGCLError
from segcl_core.runs.run import CLUSTERS_FILE, Run
from segcl_core.runs.upgrade import FIRST_BUILT
from segcl_core.support.atomic import write_result
from segcl_core.support.cache import digest
from segcl_core.translation import N_


@dataclass(frozen=True)
class NamedClusters:
    of_row: list[int]  # -1 for a text that is in no cluster
    names: list[str]  # "" for a cluster that the user has not named


def names_file(run: Run, name: str, home: Path | None = None) -> Path:
    """The file `name` in the run. If the run is not in `home`, the user's folder of runs, it is kept there instead."""
    if home is None or run.folder.parent == home:
        return run.folder / name
    made = FIRST_BUILT.get(run.folder.name, "") if run.is_built_in else run.manifest.created
    return home / f".{Path(name).stem.removeprefix('named-')}" / f"{digest(run.folder.name + made)[:32]}.json"


def stored_file(run: Run, name: str, home: Path | None) -> Path | None:
    """The user's own `names_file` if there is one, or else the one that came with the run."""
    return next(filter(Path.exists, (names_file(run, name, each) for each in (home, None))), None)


def read_clusters(run: Run, home: Path | None = None) -> dict[int, NamedClusters]:
    """By the number of clusters that was asked for. The clusters that were named last come last."""
    file = stored_file(run, CLUSTERS_FILE, home)
    if file is None:
        return {}
    try:
        stored = msgspec.convert(json.loads(file.read_bytes()), dict[int, NamedClusters], str_keys=True)
        return {count: _checked(run, named.of_row, named.names) for count, named in stored.items()}
    except (OSError, ValueError) as error:
        message = N_("The names in {file} cannot be read ({reason}). Repair the file, or delete it.")
        raise SEGCLError(message.format(file=file, reason=error)) from error


def store_clusters(run: Run, count: int, clusters: NamedClusters, home: Path | None = None) -> None:
    others = {other: named for other, named in read_clusters(run, home).items() if other != count}
    write_result(names_file(run, CLUSTERS_FILE, home), json.dumps(others | {count: clusters}, default=vars).encode())


def _checked(run: Run, of_row: list[int], names: list[str]) -> NamedClusters:
    if len(of_row) != len(run.documents) or {*of_row} - {-1} != {*range(len(names))}:
        raise ValueError(N_("it does not have one cluster for each text"))
    return NamedClusters(of_row, [*map(cell_text, names)])
