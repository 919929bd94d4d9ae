"""The names that a user has given to a run's scripts."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec

from segcl_core.errors import SEGCLError
from segcl_core.runs.named_clusters import names_file, stored_file
from segcl_core.runs.run import SCRIPT_NAMES_FILE, Run
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.atomic import write_result
from segcl_core.support.folders import runs_folder
from segcl_core.translation import N_


def named_library(run: Run, home: Path | None = None) -> PatternLibrary:
    """The run's library, whose scripts have the user's names. `home` is as in `names_file`."""
    if not (names := _names(run, home or (runs_folder() if run.is_built_in else None))):
        return run.library
    found = run.library.scripts
    scripts = tuple(replace(script, given=names.get(script.name, "")) for script in found.scripts)
    return replace(run.library, scripts=replace(found, scripts=scripts))


def name_script(run: Run, name: str, given: str, home: Path | None = None) -> None:
    """`name` is the one that mining gave. An empty `given` brings it back."""
    names = _names(run, home) | {name: " ".join(given.split())}
    write_result(names_file(run, SCRIPT_NAMES_FILE, home), json.dumps(names).encode())


def _names(run: Run, home: Path | None) -> dict[str, str]:
    file = stored_file(run, SCRIPT_NAMES_FILE, home)
    try:
        return msgspec.convert(json.loads(file.read_bytes()), dict[str, str]) if file else {}
    except (OSError, ValueError) as error:
        message = N_("The names in {file} cannot be read ({reason}). Repair the file, or delete it.")
        raise SEGCLError(message.format(file=file, reason=error)) from error
