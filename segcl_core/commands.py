"""What each `segcl` command does. Each imports what it needs itself, since spaCy and torch take seconds."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

from segcl_core.config import SETTINGS, Config
from segcl_core.corpus import decode, read_corpus, read_text
from segcl_core.errors import SEGCLError
from segcl_core.folders import STUDIO
from segcl_core.parsing.document import LANGUAGE_NAMES
from segcl_core.progress import Progress, tracked


def app(options: Namespace, progress: Progress) -> None:
    """Start the app."""
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder.
    command = [sys.executable, "-m", "streamlit", "run", str(STUDIO / "app.py")]
    command += ["--server.port", str(options.port)] if options.port else []
    command += ["--server.headless", "true"] if options.no_browser else []
    if sys.platform != "win32":  # there, exec would hand the console back while the server runs
        os.execv(sys.executable, command)
    raise SystemExit(subprocess.call(command))


def inspect(options: Namespace, progress: Progress) -> None:
    """Show one article's event blocks, graph and skeleton."""
    from segcl_core import inspection
    from segcl_core.parsing.choice import language_of
    from segcl_core.runs import Run, built_in_run

    text = decode(sys.stdin.buffer.read(), "The input") if str(options.file) == "-" else read_text(options.file)
    inspection.check_article(text)
    language = language_of([text], options.language or "auto")
    run = Run(options.run) if options.run else built_in_run(language)
    inspection.check_run_language(run, language)
    config = replace(run.manifest.config, **_settings(options))
    parser = options.parser or (run.trusted_parser() if options.run else "auto")
    result = inspection.inspect(inspection.read_article(text, language, parser, progress), run.library, config)
    _say(*result.notes())
    if options.json:
        _print_json(inspection.as_json(result, options.context))
    else:
        print(inspection.as_text(result))


def events(options: Namespace, progress: Progress) -> None:
    """Print each text's event blocks, a JSON line per text."""
    from segcl_core.events.reading import read
    from segcl_core.inspection import events_as_json
    from segcl_core.parsing.choice import parser_for

    corpus = read_corpus(options.corpus)
    parser = parser_for(corpus.texts, Config(**_settings(options)), progress)
    _say(f"Parser: {parser.description}")
    parses = tracked(parser.parse_all(corpus.texts), "Parsing", len(corpus.documents), progress)
    for document, parse in zip(corpus.documents, parses, strict=True):
        _print_json({"id": document.id, "events": events_as_json(read(parse))})


def mine(options: Namespace, progress: Progress) -> None:
    """Mine frequent subgraphs with gSpan, a JSON line per pattern."""
    from segcl_core.skeleton import gspan
    from segcl_core.skeleton.codes import vertex_labels
    from segcl_core.skeleton.graph_file import parse_graphs

    if options.min_support < 1 or (options.max_edges is not None and options.max_edges < 1):
        raise SEGCLError("--min-support counts graphs and --max-edges counts edges: each must be at least 1.")
    graphs = parse_graphs(read_text(options.graphs))
    for code, support in gspan.mine(graphs, options.min_support, options.max_edges, None, progress).supports.items():
        edges = [[step.source, step.target, step.edge_label] for step in code]
        _print_json({"support": support, "vertices": vertex_labels(code), "edges": edges})


def train(options: Namespace, progress: Progress) -> None:
    """Train on a corpus, and write the run with its embeddings."""
    config = Config.from_preset(**_settings(options))
    corpus = read_corpus(options.corpus)
    from segcl_core.corpus_training import train_run
    from segcl_core.projection import store_umap

    run = train_run(corpus, config, options.out, progress, overwrite=options.overwrite)
    if options.umap:
        store_umap(run, progress)
    fitted = f"Fitted on {run.library.texts} of {len(corpus.documents)} texts."
    _say(f"{fitted} Parser: {run.manifest.parser}. Device: {run.manifest.device}.", *run.manifest.notes)
    print(options.out)


def embed(options: Namespace, progress: Progress) -> None:
    """Embed new texts with a saved run."""
    import numpy as np

    from segcl_core.corpus_training import zero_rows_note
    from segcl_core.runs import Run
    from segcl_core.saving import load_model

    corpus = read_corpus(options.corpus)
    embeddings = load_model(Run(options.run), options.device or "auto").transform(corpus.texts, progress)
    scratch = options.out.with_name(f".{options.out.name}.npy")
    try:
        options.out.parent.mkdir(parents=True, exist_ok=True)
        np.save(scratch, embeddings)
        scratch.replace(options.out)
    except OSError as error:
        raise SEGCLError(f"Cannot write {options.out}: {error.strerror}.") from error
    if empty_rows := np.flatnonzero(~embeddings.any(axis=1)).tolist():
        _say(zero_rows_note(corpus, empty_rows))
    print(options.out)


def models(options: Namespace, progress: Progress) -> None:
    """Fetch the parser models now rather than on first use, and print their folders."""
    from segcl_core.parsing.models import ensure_model

    for language in [options.language] if options.language else LANGUAGE_NAMES:
        print(ensure_model(language, progress))


def _settings(options: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in SETTINGS and value is not None}


def _print_json(value: dict[str, Any]) -> None:
    """These three count as line breaks for some readers of JSON Lines, so they are escaped."""
    print(json.dumps(value, ensure_ascii=False).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}))


def _say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
