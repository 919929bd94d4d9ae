"""The labels that a user has given to a run's texts."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from filelock import FileLock

from segcl_core.corpus.documents import split_labels
from segcl_core.corpus.table import cell_text
from segcl_core.errors import SEGCLError
from segcl_core.runs.named_clusters import names_file, stored_file
from segcl_core.runs.run import LABELS_FILE, Run
from segcl_core.support.atomic import write_result
from segcl_core.translation import N_


def read_labels(run: Run, home: Path | None = None) -> dict[int, list[str]]:
    """By the text's row. `home` is as in `names_file`."""
    file = stored_file(run, LABELS_FILE, home)
    try:
        stored = msgspec.convert(json.loads(file.read_bytes()), dict[int, list[str]], str_keys=True) if file else {}
        if not all(0 <= row < len(run.documents) for row in stored):
            raise ValueError(N_("it names a row that the run does not have"))
    except (OSError, ValueError) as error:
        message = N_("The labels in {file} cannot be read ({reason}). Repair the file, or delete it.")
        raise SEGCLError(message.format(file=file, reason=error)) from error
    return {row: [*map(cell_text, labels)] for row, labels in stored.items() if labels}


def store_labels(run: Run, changes: Mapping[int, Sequence[str]], home: Path | None = None) -> None:
    """No labels take a text's labels away. Another tab may have renamed the run, or may be labelling too."""
    if (present := run.present()) is None:
        message = N_("The run {name} has been deleted or replaced, so the labels were not saved.")
        raise SEGCLError(message.format(name=run.folder.name))
    with FileLock((home or present.folder.parent) / ".labels.lock"):
        labels = read_labels(present, home) | {row: split_labels(";".join(own)) for row, own in changes.items()}
        content = json.dumps({row: own for row, own in sorted(labels.items()) if own})
        write_result(names_file(present, LABELS_FILE, home), content.encode())
