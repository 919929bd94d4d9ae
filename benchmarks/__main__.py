"""Measure speed and memory, and print a table. The exit status is 1 if a target is missed.

DATA is a folder with the public data sets below, which you must download. Install the `bench` and `dev` extras first.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks import article, epochs, events, lab, large_map, mining, startup, training
from benchmarks.measuring import HEADER

BENCHMARKS = {
    "article": (article.usual_articles, "corpora/wikinews.jsonl.gz"),
    "accurate": (article.accurate_articles, "corpora/wikinews.jsonl.gz"),
    "bfloat16": (article.sixteen_bits, "corpora/wikinews.jsonl.gz"),
    "extremes": (article.extreme_articles, "corpora/wikinews.jsonl.gz"),
    "startup": (startup.first_screen, ""),
    "visitors": (startup.visitors, ""),
    "umap": (startup.first_umap, ""),
    "map": (large_map.hover_select_search, ""),
    "lab": (lab.first_points_and_end, ""),
    "gspan": (mining.against_peer, "graphs/Compound_422"),
    "mining": (mining.against_parsing, "corpora/wikinews.jsonl.gz"),
    "epoch": (epochs.against_peers, "corpora/thucnews.jsonl.gz"),
    "train": (training.first_and_second_run, "corpora/thucnews.jsonl.gz"),
    "train-en": (training.first_and_second_run, "corpora/20ng_6k.jsonl.gz"),
    "groups": (events.grouping, "corpora/20ng.jsonl.gz"),
    "scale": (training.whole_and_tenth, "corpora/20ng.jsonl.gz"),
}


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"{name:10}{file}" for name, (_, file) in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", type=Path, metavar="DATA", help="the data folder, or one file to use instead")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the runs and their caches")
    options, all_met = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as scratch:
        if options.keep:
            options.keep.mkdir(parents=True)
        print(HEADER)
        for measure, file in map(BENCHMARKS.__getitem__, options.only):
            source = options.data / file if options.data.is_dir() else options.data
            for figure in measure(source, options.keep or Path(scratch)):
                print(figure, flush=True)
                all_met &= figure.meets_target
    return int(not all_met)


if __name__ == "__main__":
    raise SystemExit(main())
