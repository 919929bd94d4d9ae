"""Score the event blocks against what people have marked.

python -m benchmarks.extraction SENTENCES [--facts BENCHIE.gold.txt] [--parser accurate]

With --facts, triples are scored. Otherwise SENTENCES is JSON Lines with `text`, and either `times` and `places`, or
`verbs`: pairs of a verb and its readers' rating, from -3 (did not happen) to 3 (happened).
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.events.event import Event
from segcl_core.pipeline.readings import read_texts
from segcl_core.runs.run import built_in_run
from segcl_core.support.progress import silent

Blocks = list[dict[str, Any]]
_LINKING = {"a", "an", "the", "at", "by", "for", "from", "in", "near", "of", "on", "to", "在", "于", "的"}


def facts_in(gold: str) -> dict[tuple[str, str], list[str]]:
    """By sentence and cluster, a regular expression for each wording. BenchIE puts optional words in brackets."""
    facts: dict[tuple[str, str], list[str]] = defaultdict(list)
    cluster = ("", "")
    for line in ("".join(line.split()) for line in gold.splitlines()):
        if heading := re.match(r"(\d+)-+>Cluster", line):
            cluster = heading[1], str(len(facts))
        elif line.count("-->") == 2:
            facts[cluster].append(re.sub(r"\\\[((?:(?!\\[][]).)*)\\\]", r"(?:\1)?", re.escape(line)))
    return facts


def triple_scores(facts: Mapping[tuple[str, str], list[str]], found: Mapping[str, Blocks]) -> dict[str, float]:
    stated = []  # for each triple, its fact or None
    for sentence, blocks in found.items():
        own = {key: "|".join(wordings) for key, wordings in facts.items() if key[0] == sentence}
        for block in (block for block in blocks if block["subject"] and block["object"]):
            triple = "".join("{subject}-->{predicate}-->{object}".format(**block).split())
            stated.append(next((key for key in own if re.fullmatch(own[key], triple)), None))
    right = len(set(stated) - {None})
    given = right + stated.count(None)
    return {"precision": right / given, "recall": right / len(facts), "f1": 2 * right / (given + len(facts))}


def phrase_f1(marked: Sequence[list[str]], found: Sequence[list[str]]) -> float:
    """Over the words, or Chinese characters, of each sentence's phrases."""

    def pieces(sentences: Iterable[list[str]]) -> set[tuple[int, str]]:
        words = (re.findall(r"[一-鿿]|[^\W一-鿿]+", " ".join(phrases).lower()) for phrases in sentences)
        return {(row, word) for row, own in enumerate(words) for word in own if word not in _LINKING}

    return 2 * len(pieces(marked) & pieces(found)) / (len(pieces(marked)) + len(pieces(found)))


def stance_scores(rows: Sequence[dict[str, Any]], found: Sequence[list[Event]]) -> dict[str, float]:
    """The shares of doubted verbs that are told as facts, and of sure verbs that are not."""
    doubted, sure = [], []
    for ratings, events in zip((dict(row["verbs"]) for row in rows), found, strict=True):
        for event in (event for event in events if event.actor or event.target):
            rated = [ratings[word] for word in re.findall(r"[\w-]+", event.action) if word in ratings]
            is_fact = not (event.denied or event.stance)
            doubted += [is_fact] * (len(rated) == 1 and rated[0] <= 1)
            sure += [not is_fact] * (len(rated) == 1 and rated[0] >= 2.5)
    return {"false facts": mean(doubted), "lost facts": mean(sure)}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("sentences", type=Path)
    arguments.add_argument("--facts", type=Path)
    arguments.add_argument("--parser", default="spacy")
    options = arguments.parse_args()
    corpus = read_corpus(options.sentences)
    readings = list(read_texts(corpus.texts, built_in_run("en").library, Config(parser=options.parser), silent))
    found = [own.blocks for own in readings]
    if options.facts:
        by_id = {str(document.id): blocks for document, blocks in zip(corpus.documents, found, strict=True)}
        scores = triple_scores(facts_in(options.facts.read_text(encoding="utf-8")), by_id)
    else:
        rows = [*map(json.loads, gzip.decompress(options.sentences.read_bytes()).splitlines())]
        scores = {}
        for name, part in (("even", slice(0, None, 2)), ("odd", slice(1, None, 2))):
            if "verbs" in rows[0]:
                own = stance_scores(rows[part], [reading.events for reading in readings[part]])
            else:
                given = {role: [[block[role] for block in own] for own in found[part]] for role in ("time", "place")}
                own = {role: phrase_f1([row[f"{role}s"] for row in rows[part]], given[role]) for role in given}
            scores |= {f"{measure}, {name} rows": score for measure, score in own.items()}
    print(json.dumps({name: round(score, 3) for name, score in scores.items()}))


if __name__ == "__main__":
    main()
