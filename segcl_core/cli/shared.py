"""What several commands do: read their common options, and print."""

import json
import sys
from argparse import Namespace
from collections.abc import Collection
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from segcl_core.config import SETTINGS
from segcl_core.corpus import Corpus, Document, Layout, read_corpus
from segcl_core.corpus.articles import article_date, article_text
from segcl_core.corpus.files import read_bytes
from segcl_core.errors import DownloadNeededError, SEGCLError
from segcl_core.support.outputs import foreign_file_error, is_replaceable

if TYPE_CHECKING:
    from segcl_core.pipeline.model import Model


def given_corpus(options: Namespace) -> Corpus:
    read = read_corpus(options.corpus, given_layout(options))
    say(*read.notes)
    return read


def given_article(path: Path, encoding: str) -> Document:
    """The path - stands for standard input."""
    from segcl_core.pipeline.dates import dateline_date

    data, name = (sys.stdin.buffer.read(), "The input") if str(path) == "-" else (read_bytes(path), path.name)
    text = article_text(data, name, encoding)
    return Document(path.name, text, date=article_date(data, name, encoding) or dateline_date(text))


def given_layout(options: Namespace) -> Layout:
    given = {field.name: getattr(options, f"layout_{field.name}") for field in fields(Layout)}
    return Layout(text=tuple(given.pop("text") or ()), **given)


def given_settings(options: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in SETTINGS and value is not None}


def given_model(options: Namespace) -> "Model":
    from segcl_core.runs.run import Run
    from segcl_core.runs.saving import load_model

    say(*(run := Run(options.run)).change_notes())
    try:
        model = load_model(run, options.device or "auto", options.allow_download)
    except DownloadNeededError as error:
        raise SEGCLError(f"{error} To download it from the Hugging Face hub, add --allow-download.") from error
    if options.parser and options.parser != model.config.parser:
        say(f"The run was parsed with {model.config.parser}. Another parser gives slightly different embeddings.")
        model.config = replace(model.config, parser=options.parser)
    return model


def check_out(options: Namespace, *inputs: Path, endings: Collection[str] = ()) -> None:
    """Before any long work: the file `--out` must be free to write, and have one of the `endings`, if any are given."""
    from segcl_core.runs.run import check_output

    check_output(options.out, *inputs)
    if not (options.overwrite or is_replaceable(options.out)):
        raise foreign_file_error(options.out)
    if endings and options.out.suffix.lower() not in endings:
        raise SEGCLError(f"The result cannot be written as {options.out.name}. End --out in {', '.join(endings)}.")


def print_json(value: dict[str, Any]) -> None:
    """Three Unicode characters are escaped, because some readers of JSON Lines take them for line breaks."""
    print(json.dumps(value, ensure_ascii=False).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}))


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
