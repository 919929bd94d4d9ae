"""The `segcl` command: its arguments, and how it reports. Results go to stdout, all else to stderr."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path

from segcl_core.cli import classify, commands, cora, doctor, search, story
from segcl_core.config import SETTINGS, Config
from segcl_core.corpus.days import ORDERS
from segcl_core.corpus.formats import FORMATS
from segcl_core.corpus.public import PUBLIC
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.registry import METHODS, BertOptions
from segcl_core.evaluation.results import EXPERIMENTS
from segcl_core.export.table_files import FORMATS as TABLE_FORMATS
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress_bars import ProgressBars

_STORY_SETTINGS = ("language", "parser", "vectors", "y", "min_support", "sentence_support", "skeleton_share")
_ENCODING_HELP = "of text files, such as gb18030, big5 or cp1252, if the guess is wrong"


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if scheduler := getattr(options, "scheduler", None):
        from segcl_core.support.parallel import SCHEDULER

        os.environ[SCHEDULER] = scheduler
    bars = ProgressBars()
    try:
        with memory_advice():
            options.command(options, bars)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SEGCLError, OSError) as error:  # an OSError may come from a library that meets a full disk
        bars.close()
        print(f"segcl: {error}", file=sys.stderr)
        return 1
    finally:
        bars.close()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="segcl", description="Event-based graph contrastive learning for text.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[..., None], settings: Iterable[str] = ()) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(
            command.__name__.strip("_").replace("_", "-"),
            help=command.__doc__,
            description=command.__doc__,
            allow_abbrev=False,
        )
        sub.set_defaults(command=command)
        group = sub.add_argument_group("settings")
        for name in settings:
            setting = SETTINGS[name]
            group.add_argument(
                "--" + name.replace("_", "-"),
                type=type(getattr(Config, name)),
                choices=setting.choices or None,
                help=setting.help,
            )
        return sub

    app = add(commands.app)
    app.add_argument("--port", type=int, help="default: 8501, or the next free one")
    app.add_argument("--no-browser", action="store_true", help="do not open a browser")
    app.add_argument("--classroom", action="store_true", help="keep visitors apart, and queue their jobs")
    app.add_argument(
        "--fetch-models", action="store_true", help="fetch missing models and compile UMAP while the app is open"
    )
    app.add_argument("--address", help="the address to listen on; default: 127.0.0.1, this computer only")

    inspect = add(commands.inspect, _STORY_SETTINGS)
    inspect.add_argument("file", type=Path, help="the article as .txt, .md or .html, or - for standard input")
    inspect.add_argument("--run", type=Path, help="take patterns and settings from this run, not the built-in one")
    inspect.add_argument("--encoding", default="", metavar="NAME", help=_ENCODING_HELP)
    inspect.add_argument("--json", action="store_true", help="print JSON")
    inspect.add_argument("--context", action="store_true", help="include context nodes in the JSON")
    inspect.add_argument(
        "--export",
        action="append",
        default=[],
        metavar="NAME",
        help="write events.csv, events.json, patterns.csv, graph.graphml or graph.html; may be repeated",
    )
    inspect.add_argument("--out", type=Path, default=Path(), metavar="FOLDER", help="for --export; default: this one")

    _add_corpus(add(commands.corpus))
    add(commands.fetch).add_argument("name", choices=PUBLIC)

    events = add(commands.events, ["language", "parser", "vectors", "workers"])
    _add_corpus(events)
    events.add_argument("--csv", action="store_true", help="print CSV instead, a row per event")

    tell = add(story.story, [*_STORY_SETTINGS, "workers"])
    _add_corpus(tell, f"{FORMATS}; or one article as .txt, .md or .html, or - for standard input")
    tell.add_argument("--run", type=Path, help="take patterns and settings from this run, not the built-in one")

    scripts = add(story.scripts)
    scripts.add_argument(
        "run", type=Path, nargs="?", help="a run's folder; default: the scripts that come with the app"
    )
    scripts.add_argument("--language", choices=("en", "zh"), help="of those that come with the app; default: en")

    find = add(search.search, ["language", "parser", "vectors", "workers"])
    _add_corpus(find)
    find.add_argument("--actor", default="", help="who does it: a name in any of its spellings, or words")
    find.add_argument("--action", default="", help="a verb, such as sue; its like verbs are found too")
    find.add_argument("--exact-action", action="store_true", help="find no like verbs")
    find.add_argument("--target", default="", help="who or what it is done to")
    find.add_argument("--place", default="", help="a name or words")
    find.add_argument(
        "--stance", choices=("stated", "denied", "planned", "claimed", "uncertain"), help="how the text reports it"
    )
    find.add_argument("--skeleton-only", action="store_true", help="only the events of each text's story")
    find.add_argument("--label", action="append", default=[], help="only texts with this label; may be repeated")
    for flag, about in (("--since", "on or after"), ("--until", "on or before")):
        find.add_argument(flag, type=date.fromisoformat, metavar="YYYY-MM-DD", help=f"only texts dated {about} it")
    find.add_argument("--out", type=Path, metavar="X.csv", help="write a table instead; or X.xlsx or X.parquet")

    _add_corpus(add(search.group, ["language", "parser", "vectors", "workers"]))
    report = add(search.report, ["language", "parser", "vectors", "workers"])
    _add_corpus(report)
    report.add_argument("--out", type=Path, required=True, metavar="X.html", help="the file to write")
    report.add_argument("--report-language", choices=("en", "zh"), default="en", help="of its headings; default: en")

    mine = add(commands.mine)
    mine.add_argument("graphs", type=Path, help="graphs in gSpan's t/v/e format")
    mine.add_argument("--min-support", type=int, required=True, metavar="N", help="graphs that must hold a pattern")
    mine.add_argument("--max-edges", type=int, metavar="N", help="the largest pattern; default: no limit")

    train = add(commands.train, SETTINGS)
    _add_corpus(train)
    train.add_argument("--out", type=Path, required=True, metavar="RUN", help="the folder to write")
    train.add_argument("--overwrite", action="store_true", help="replace a run that is already there")
    train.add_argument("--umap", action="store_true", help="also store the UMAP plots, which the app otherwise adds")

    embed, label = (add(command, ["device", "parser"]) for command in (commands.embed, classify.classify))
    for command in (embed, label):
        command.add_argument("run", type=Path, help="a folder written by 'segcl train'")
        _add_corpus(command)
        command.add_argument("--allow-download", action="store_true", help="of a sentence encoder that the run names")
    label.add_argument("--examples", type=Path, metavar="FILE", help="a labelled corpus; default: the run's labels")
    label.add_argument("--out", type=Path, metavar="X.csv", help="write a table instead; or X.xlsx or X.parquet")
    embed.add_argument("--out", type=Path, required=True, metavar="X.npy", help="or X.csv, X.parquet or X.tsv")

    benchmark = add(commands.benchmark, SETTINGS)
    _add_corpus(benchmark)
    benchmark.add_argument(
        "--experiment",
        action="append",
        default=[],
        choices=[*EXPERIMENTS, "all"],
        help="Table 1, Table 2, Fig. 4, 5 or 6 of the paper; may be repeated; default: methods",
    )
    benchmark.add_argument("--seeds", type=int, default=3, metavar="N", help="from --seed upwards; default: 3")
    benchmark.add_argument("--contextual", action="store_true", help="add the methods that use a sentence encoder")
    benchmark.add_argument("--reversal", type=Path, metavar="FILE", help="your own sentences for the reversal test")
    benchmark.add_argument(
        "--methods",
        type=lambda names: names.lower().replace(",", " ").split(),
        action="extend",
        default=[],
        metavar="A,B",
        help=f"of {', '.join(METHODS)}; or quick, all or usual, the default, which has no slow one on a CPU",
    )
    for flag, name, kind, about in (
        ("--bert", "model", "NAME", "a hub name or folder; auto is the base model of the corpus's language"),
        ("--bert-epochs", "epochs", "N", "of fine-tuning"),
        ("--bert-pieces", "pieces", "N", "word pieces read of each text"),
    ):
        usual = getattr(BertOptions, name)
        benchmark.add_argument(flag, type=type(usual), default=usual, metavar=kind, help=f"{about}; default: {usual}")
    benchmark.add_argument(
        "--estimate", action="store_true", help="only time a sample, and print how long it all would take"
    )
    benchmark.add_argument("--format", choices=TABLE_FORMATS, default="markdown", help="of the printed tables")
    benchmark.add_argument("--json", action="store_const", const="json", dest="format", help="as --format json")
    benchmark.add_argument("--out", type=Path, metavar="X.json", help="also write the JSON there, after each result")

    for command in (train, embed, benchmark):
        command.add_argument("--scheduler", metavar="ADDRESS", help="parse on the Dask cluster with this scheduler")

    published = add(cora.cora, ["device"])
    published.add_argument("--method", action="append", choices=("DGI", "GRACE"), help="default: both")
    published.add_argument("--seeds", type=int, default=5, metavar="N", help="from 0 upwards; default: 5")
    published.add_argument("--folder", type=Path, help="that holds Cora/raw, or will; default: in the cache")

    export = add(commands.export)
    export.add_argument("run", type=Path, help="a run's folder")
    export.add_argument("names", nargs="*", metavar="NAME", help="such as run.zip or embeddings.csv; default: all")
    export.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where to write them")

    for command in (inspect, find, report, embed, label, benchmark, export):
        command.add_argument("--overwrite", action="store_true", help="replace a file that segcl did not write")

    unpack = add(commands.import_)
    unpack.add_argument("zip", type=Path, help="a run.zip")
    unpack.add_argument("--into", type=Path, metavar="FOLDER", help="default: the app's runs folder")

    add(commands.models, ["parser"]).add_argument("--language", choices=("en", "zh"), help="default: both")
    add(commands.clear_cache)
    add(doctor.doctor)
    return parser


def _add_corpus(command: argparse.ArgumentParser, formats: str = FORMATS) -> None:
    command.add_argument("corpus", type=Path, help=formats)
    group = command.add_argument_group("reading the corpus", "All are guessed. A COLUMN is a name, or a number from 1.")
    group.add_argument(
        "--text-column", dest="layout_text", action="append", metavar="COLUMN", help="repeat it to join columns"
    )
    for role in ("title", "label", "split", "id", "date"):
        group.add_argument(f"--{role}-column", dest=f"layout_{role}", metavar="COLUMN", help="or 'none'")
    about = "of day, month and year in dates such as 02/03/2024; it is never guessed"
    group.add_argument("--date-order", dest="layout_date_order", choices=ORDERS, default="", help=about)
    group.add_argument("--header-row", dest="layout_header_row", type=int, metavar="N", help="from 1; 0 for no header")
    group.add_argument("--sheet", dest="layout_sheet", default="", metavar="NAME", help="of a spreadsheet")
    group.add_argument("--encoding", dest="layout_encoding", default="", metavar="NAME", help=_ENCODING_HELP)
