"""Measure how much of each text is in its graph and in its skeleton, with the built-in run's patterns.

python -m benchmarks.coverage CORPUS [--every N]
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from segcl_core.corpus import read_corpus
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.article import Inspection, inspect
from segcl_core.runs.run import built_in_run
from segcl_core.skeleton.selection import find_skeleton


def measure(inspection: Inspection, unlimited_skeleton: frozenset[int]) -> dict[str, float]:
    graph, sentences = inspection.graph, inspection.extraction.parse.sentences
    content = {token.lemma for sentence in sentences for token in sentence.tokens if token.is_content}
    in_events = {word for node in graph.nodes if not node.is_context for word in node.words}
    in_graph = {word for node in graph.nodes for word in node.words}
    return {
        "words_in_event_nodes": len(in_events) / len(content) if content else 1,
        "words_in_graph": len(in_graph) / len(content) if content else 1,
        "skeleton": len(inspection.skeleton.nodes) / max(1, len(graph.event_nodes)),
        "unlimited_skeleton": len(unlimited_skeleton) / max(1, len(graph.event_nodes)),
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--every", type=int, default=1, help="take every Nth text")
    options = arguments.parse_args()

    texts = read_corpus(options.corpus).texts[:: options.every]
    language = language_of(texts)
    run = built_in_run(language)
    unlimited = replace(run.manifest.config, skeleton_share=1)
    rows = []
    for parse in Parser(language, "spacy").parse_all(texts):
        inspection = inspect(extract(parse), run.library, run.manifest.config)
        rows.append(measure(inspection, find_skeleton(inspection.graph, run.library, unlimited).nodes))

    shares = {
        "mean_words_in_event_nodes": mean(row["words_in_event_nodes"] for row in rows),
        "mean_words_in_graph": mean(row["words_in_graph"] for row in rows),
        "texts_with_skeleton": mean(row["skeleton"] > 0 for row in rows),
        "median_skeleton": median(row["skeleton"] for row in rows),
        "median_unlimited_skeleton": median(row["unlimited_skeleton"] for row in rows),
    }
    print(json.dumps({"texts": len(rows)} | {name: round(100 * share, 1) for name, share in shares.items()}))


if __name__ == "__main__":
    main()
