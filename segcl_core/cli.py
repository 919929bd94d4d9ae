"""The `segcl` command: its arguments, and how it reports. Results go to stdout, all else to stderr."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from segcl_core import commands
from segcl_core.config import SETTINGS, Config
from segcl_core.errors import SEGCLError

_CORPUS = "JSON Lines or CSV, gzipped or not, with a 'text' column"


class ProgressBars:
    """One bar for each stage."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self.close()
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                total=total,
                bar_format=None if total else "{desc} [{elapsed}]",
                mininterval=0.1 if sys.stderr.isatty() else 5,
            )
        self._bar.update(done - self._bar.n)
        if total and done == total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._stage = None, ""


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    bars = ProgressBars()
    try:
        options.command(options, bars)
    except SEGCLError as error:
        bars.close()
        print(f"segcl: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        bars.close()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="segcl", description="Event-based graph contrastive learning for text.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[..., None], settings: Iterable[str] = ()) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(
            command.__name__, help=command.__doc__, description=command.__doc__, allow_abbrev=False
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

    inspect = add(commands.inspect, ["language", "parser", "y", "min_support", "sentence_support", "skeleton_share"])
    inspect.add_argument("file", type=Path, help="the article as UTF-8 text, or - for standard input")
    inspect.add_argument("--run", type=Path, help="take patterns and settings from this run, not the built-in one")
    inspect.add_argument("--json", action="store_true", help="print JSON")
    inspect.add_argument("--context", action="store_true", help="include context nodes in the JSON")

    add(commands.events, ["language", "parser"]).add_argument("corpus", type=Path, help=_CORPUS)

    mine = add(commands.mine)
    mine.add_argument("graphs", type=Path, help="graphs in gSpan's t/v/e format")
    mine.add_argument("--min-support", type=int, required=True, metavar="N", help="graphs that must hold a pattern")
    mine.add_argument("--max-edges", type=int, metavar="N", help="the largest pattern; default: no limit")

    train = add(commands.train, SETTINGS)
    train.add_argument("corpus", type=Path, help=_CORPUS)
    train.add_argument("--out", type=Path, required=True, metavar="RUN", help="the folder to write")
    train.add_argument("--overwrite", action="store_true", help="replace a run that is already there")
    train.add_argument("--umap", action="store_true", help="also store the UMAP plots, which the app otherwise adds")

    embed = add(commands.embed, ["device"])
    embed.add_argument("run", type=Path, help="a folder written by 'segcl train'")
    embed.add_argument("corpus", type=Path, help=_CORPUS)
    embed.add_argument("--out", type=Path, required=True, metavar="X.npy", help="the file to write")

    add(commands.models).add_argument("--language", choices=("en", "zh"), help="default: both")
    return parser
