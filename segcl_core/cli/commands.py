"""What each `segcl` command does. Imports are inside the functions, because spaCy and torch take seconds to load."""

import os
import runpy
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from segcl_core.cli.shared import (
    check_out,
    given_article,
    given_corpus,
    given_layout,
    given_model,
    given_settings,
    print_json,
    say,
)
from segcl_core.config import Config
from segcl_core.corpus import read_corpus, read_text, table_at
from segcl_core.corpus.checks import other_language_notes
from segcl_core.corpus.columns import choose_columns, corpus_of
from segcl_core.corpus.dates import date_summary
from segcl_core.corpus.files import read_bytes
from segcl_core.corpus.public import fetch_public
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.registry import BertOptions
from segcl_core.evaluation.results import EXPERIMENTS
from segcl_core.export import Export, Source
from segcl_core.export.table_files import FORMATS
from segcl_core.parsing.languages import LANGUAGE_NAMES, Language
from segcl_core.support.atomic import clear_parts
from segcl_core.support.folders import CLASSROOM, STUDIO, is_classroom, results_folder, runs_folder
from segcl_core.support.memory import reuse_freed_memory
from segcl_core.support.outputs import foreign_file_error, is_replaceable, write_output
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted, duration, listed

COMPILE_UMAP = "from segcl_core.maps.projection import compile_umap; compile_umap()"


def app(options: Namespace, progress: Progress) -> None:
    """Start the app."""
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder.
    command = ["streamlit", "run", str(STUDIO / "app.py")]
    command += ["--server.port", str(options.port)] if options.port else []
    command += ["--server.headless", "true"] if options.no_browser else []
    if options.classroom:
        os.environ[CLASSROOM] = "1"
    if options.address:
        command += ["--server.address", options.address]
        if options.address not in ("127.0.0.1", "localhost", "::1") and not is_classroom():
            say("Whoever can reach this address sees all runs and can stop all jobs. For a class, add --classroom.")
    if options.fetch_models:
        import psutil

        from segcl_core.parsing.fetcher import FETCHER

        FETCHER.start()
        # A real map shows any error. The priority is the lowest, on Windows and elsewhere.
        compiling = psutil.Popen([sys.executable, "-c", COMPILE_UMAP], stderr=subprocess.DEVNULL)
        compiling.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    sys.argv = command
    runpy.run_module("streamlit", run_name="__main__")


def inspect(options: Namespace, progress: Progress) -> None:
    """Show one article's event blocks, graph and skeleton."""
    from segcl_core.export import printing
    from segcl_core.pipeline import article as inspection
    from segcl_core.runs.reading import reading_run
    from segcl_core.runs.scripts import named_library

    article = given_article(options.file, options.encoding)
    text, date = article.text, article.date
    inspection.check_article(text)
    run, config = reading_run([text], given_settings(options), options.run)
    extraction = inspection.read_article(text, cast(Language, config.language), config.parser, progress, config.vectors)
    result = inspection.inspect(extraction, named_library(run), config)
    say(*run.change_notes(), *result.notes())
    if options.export:
        from segcl_core.export.article_page import ARTICLE_EXPORTS
        from segcl_core.export.article_view.view import View

        _export(
            View(result, with_context=options.context, date=date),
            options.export,
            ARTICLE_EXPORTS,
            options,
            options.file,
        )
    elif options.json:
        print_json(printing.as_json(result, options.context, date))
    else:
        print(printing.as_text(result))


def corpus(options: Namespace, progress: Progress) -> None:
    """Show how a corpus is read: its columns, its first rows, and any warnings."""
    layout = given_layout(options)
    table = table_at(options.corpus, layout)
    read = corpus_of(table, layout)
    columns = choose_columns(table, layout)
    print(read.summary, f"Columns: {listed(table.columns, 50)}", f"Took {', '.join(columns.sources)}.", sep="\n")
    if columns.date:
        print(date_summary(read.documents))
    for document in read.documents[:5]:
        print_json({"id": document.id, "label": document.label, "split": document.split, "text": document.text[:80]})
    say(*read.notes)


def fetch(options: Namespace, progress: Progress) -> None:
    """Download one of the paper's corpora, and print the path of its file."""
    print(fetch_public(options.name))


def events(options: Namespace, progress: Progress) -> None:
    """Print each text's event blocks, a JSON line per text."""
    corpus = given_corpus(options)
    from segcl_core.export.cells import as_csv
    from segcl_core.export.of_article import EVENT_FIELDS
    from segcl_core.parsing.choice import parser_for
    from segcl_core.pipeline.readings import read_texts
    from segcl_core.runs.reading import reading_run

    run, config = reading_run(corpus.texts, given_settings(options))
    say(f"Parser: {parser_for(corpus.texts, config, progress).description}")
    rows, eventless = [], []
    for document, reading in zip(
        corpus.documents, read_texts(corpus.texts, run.library, config, progress), strict=True
    ):
        found = reading.blocks
        eventless += [] if found else [document.id]
        if options.csv:
            rows += [[document.id, *(event.get(field, "") for field in EVENT_FIELDS)] for event in found or [{}]]
        else:
            print_json({"id": document.id, "events": found})
    if options.csv:
        sys.stdout.buffer.write(as_csv(["id", *EVENT_FIELDS], rows))
    if eventless:
        say(f"No event was found in {counted(len(eventless), 'text')} (id {listed(eventless)}).")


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
        print_json({"support": support, "vertices": vertex_labels(code), "edges": edges})


def train(options: Namespace, progress: Progress) -> None:
    """Train on a corpus, and write the run with its embeddings."""
    config = Config.from_preset(**given_settings(options))
    corpus = given_corpus(options)
    from segcl_core.jobs.train_run import train_run
    from segcl_core.maps.projection import store_umap
    from segcl_core.runs.records import read_summary
    from segcl_core.support.devices import why_the_cpu

    reuse_freed_memory()
    out = options.out.resolve()
    checkpoints = out.parent / f".{out.name}.checkpoints"
    if checkpoints.exists():
        say("An earlier training was interrupted. With the same texts and settings, it is resumed.")
    run = train_run(corpus, config, options.out, progress, overwrite=options.overwrite, checkpoints=checkpoints)
    shutil.rmtree(checkpoints, ignore_errors=True)
    if options.umap:
        store_umap(run, progress)
    fitted = f"Fitted on {len(corpus.training_rows())} of {len(corpus.documents)} texts."
    say(f"{fitted} Parser: {run.manifest.parser}. Device: {run.manifest.device}.")
    say(*filter(None, [why_the_cpu(config.device)]))
    say(*(note for note in run.manifest.notes if note not in corpus.notes))
    say(*(summary.warnings if (summary := read_summary(run)) else ()))
    print(options.out)


def embed(options: Namespace, progress: Progress) -> None:
    """Embed new texts with a saved run."""
    corpus = given_corpus(options)
    import numpy as np

    from segcl_core.export.embeddings import BY_ENDING
    from segcl_core.jobs.train_run import zero_rows_note

    check_out(options, options.corpus)
    if not (encode := BY_ENDING.get(options.out.suffix.lower() or ".npy")):
        raise SEGCLError(f"Embeddings cannot be written as {options.out.suffix}. End --out in {', '.join(BY_ENDING)}.")
    model = given_model(options)
    say(*other_language_notes(corpus.documents, model.config.language))
    embeddings = model.transform(corpus.texts, progress, cached=True)
    write_output(options.out, encode(embeddings, corpus.documents))
    if empty_rows := np.flatnonzero(~embeddings.any(axis=1)).tolist():
        say(zero_rows_note(corpus, empty_rows))
    print(options.out)


def benchmark(options: Namespace, progress: Progress) -> None:
    """Score the method beside its baselines on a labelled corpus, and run the paper's other experiments."""
    config = Config.from_preset(**given_settings(options))
    corpus = given_corpus(options)
    from segcl_core.evaluation.benchmark import run_benchmark
    from segcl_core.evaluation.costs import estimate

    if options.out:
        check_out(options, options.corpus, options.reversal or options.corpus)
    threes = read_corpus(options.reversal) if options.reversal else None
    experiments = EXPERIMENTS if "all" in options.experiment else options.experiment or ["methods"]
    bert = BertOptions(options.bert, options.bert_epochs, options.bert_pieces)
    plan = (corpus, config, experiments, options.seeds, options.contextual)
    if options.estimate:
        seconds = estimate(*plan, progress, options.methods, bert)
        rows = {**seconds, "Total": sum(seconds.values())}
        lines = (f"  {name:<{max(map(len, rows))}}  {duration(own):>7}" for name, own in rows.items())
        print("Estimated time on this machine:", *lines, sep="\n")
        return
    for report in run_benchmark(*plan, progress, threes, options.methods, bert):
        if options.out:
            write_output(options.out, report.as_json().encode())
    print(FORMATS[options.format].write(report))
    if not any(result.runs for result in report.results):
        raise SEGCLError(f"No method could run. {report.results[0].failure}")


def export(options: Namespace, progress: Progress) -> None:
    """Write a run's embeddings, map or patterns, all of it as a zip, or the code that repeats it."""
    from segcl_core.export.of_run import exports_of
    from segcl_core.runs.checking import check_run
    from segcl_core.runs.run import MANIFEST, Run

    run = Run(options.run.resolve())
    check_run(run)
    offered = exports_of(run, runs_folder().resolve())
    if (options.out / MANIFEST).exists():
        raise SEGCLError(f"{options.out} is a run, whose own files must not be replaced. Choose another --out.")
    _export(run, options.names or list(offered), offered, options)


def import_(options: Namespace, progress: Progress) -> None:
    """Unpack a run's zip, and print the run's folder."""
    from segcl_core.runs.managing import import_run

    print(import_run(read_bytes(options.zip), options.zip.name, options.into or runs_folder()).folder)


def models(options: Namespace, progress: Progress) -> None:
    """Fetch the parser models and word vectors now rather than on first use, and print the parsers' folders."""
    from segcl_core.parsing.models import ensure_model
    from segcl_core.parsing.parser import Parser, spacy_model

    for language in [options.language] if options.language else LANGUAGE_NAMES:
        parser = Parser(language, options.parser or "spacy", progress)  # this fetches all that it needs
        print(ensure_model(spacy_model(language, parser.name) or language))


def clear_cache(options: Namespace, progress: Progress) -> None:
    """Delete the cached parses and graphs of all corpora. Runs and models stay."""
    from segcl_core.support.corpus_cache import clear_results

    try:
        clear_results()
    except OSError as error:
        raise SEGCLError(f"Cannot empty {results_folder()}: {error.strerror}.") from error


def _export(
    source: Source, names: list[str], offered: Mapping[str, Export[Source]], options: Namespace, *inputs: Path
) -> None:
    from segcl_core.runs.run import check_output

    if unknown := [name for name in names if name not in offered]:
        raise SEGCLError(f"There is no export called {unknown[0]} here. Choose from: {', '.join(offered)}.")
    paths = {name: options.out / name for name in names}
    for name, path in paths.items():
        check_output(path, *inputs)
        if not (options.overwrite or is_replaceable(path) or path.read_bytes() == offered[name].make(source)):
            raise foreign_file_error(path)
    for name in offered:
        clear_parts(options.out / name)
    for name, path in paths.items():
        write_output(path, offered[name].make(source))
        print(path)
