"""What several commands do: read their common options, and print."""

import json
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from segcl_core.config import SETTINGS
from segcl_core.corpus import Corpus, Layout, read_corpus
from segcl_core.support.outputs import foreign_file_error, is_replaceable


def given_corpus(options: Namespace) -> Corpus:
    read = read_corpus(options.corpus, given_layout(options))
    say(*read.notes)
    return read


def given_layout(options: Namespace) -> Layout:
    given = {field.name: getattr(options, f"layout_{field.name}") for field in fields(Layout)}
    return Layout(text=tuple(given.pop("text") or ()), **given)


def given_settings(options: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in SETTINGS and value is not None}


def check_out(options: Namespace, *inputs: Path) -> None:
    """Before any long work: the file `--out` must be free to write."""
    from segcl_core.runs.run import check_output

    check_output(options.out, *inputs)
    if not (options.overwrite or is_replaceable(options.out)):
        raise foreign_file_error(options.out)


def print_json(value: dict[str, Any]) -> None:
    """Three Unicode characters are escaped, because some readers of JSON Lines take them for line breaks."""
    print(json.dumps(value, ensure_ascii=False).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}))


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
