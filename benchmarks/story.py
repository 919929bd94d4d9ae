"""Fit the weights that rank a skeleton's events, and score the stories by cross-validation.

python -m benchmarks.story SUMMARISED.jsonl.gz ... [--save]

Each file has a JSON line per article, with `text` and `summaries`, all in one language. For the score, each
article is ranked with weights that were fitted without it.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from segcl_core.events.event import Event
from segcl_core.graph.terms import terms_of
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.document import Parse
from segcl_core.parsing.languages import HAN
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.article import Inspection, inspect
from segcl_core.runs.run import built_in_run
from segcl_core.skeleton.events import match_events
from segcl_core.skeleton.ranking import FEATURES, WEIGHTS_FILE, Weights, term_features
from segcl_core.skeleton.selection import choose_events

FOLDS = 10
WORDS_READ = {"en": 25, "zh": 30}
INVERSE_PENALTY = {"en": 0.5, "zh": 3.0}  # scikit-learn's C; the weights of Chinese characters need a weaker penalty
FEWEST_ARTICLES = 6  # that must contain a Chinese character for it to get a weight; English terms get none
TERM_SCALE = 0.5  # below 1, so that the penalty keeps those weights smaller than the others


@dataclass(frozen=True)
class Example:
    inspection: Inspection
    features: NDArray[np.float64]  # (terms, features)
    shares: NDArray[np.float64]  # for each term, the share of the summaries that contain it


def example(parse: Parse, summaries: Sequence[str]) -> Example:
    run = built_in_run(parse.language)
    found = inspect(extract(parse), run.library, run.manifest.config)
    wanted = [set(terms_of(summary)) for summary in summaries]
    features = term_features(found.graph, match_events(found.graph, found.skeleton.matched, run.library))
    return Example(found, features, np.array([mean(t in terms for terms in wanted) for t in found.graph.terms.texts]))


def fit(examples: Sequence[Example]) -> Weights:
    """Each term is a positive and a negative row, weighted by its share. Every article has the same total weight."""
    texts = [each.inspection.graph.terms.texts for each in examples]
    articles = Counter(term for terms in texts for term in terms if HAN.match(term))
    encoder = DictVectorizer().fit(
        [{term: 1} for term, count in articles.items() if count >= FEWEST_ARTICLES] + [{"": 1}]
    )
    one_hot = encoder.transform({term: TERM_SCALE} for terms in texts for term in terms)
    rows = sparse.hstack([np.vstack([each.features for each in examples]), one_hot])
    shares = np.hstack([each.shares for each in examples])
    sizes = np.array([*map(len, texts)])
    balance = np.tile(np.repeat(sizes.mean() / sizes.clip(min=1), sizes), 2)
    model = LogisticRegression(C=INVERSE_PENALTY[examples[0].inspection.extraction.parse.language], max_iter=1000)
    model.fit(sparse.vstack([rows, rows]), np.repeat([1, 0], len(shares)), np.hstack([shares, 1 - shares]) * balance)
    of_features, of_terms = np.split(model.coef_[0], [len(FEATURES)])
    terms = zip(encoder.feature_names_, (TERM_SCALE * of_terms).round(2).tolist(), strict=True)
    return Weights(
        round(float(model.intercept_[0]), 3),
        dict(zip(FEATURES, of_features.round(3).tolist(), strict=True)),
        {term: weight for term, weight in terms if weight},
    )


def cross_validated_stories(examples: Sequence[Example]) -> Iterable[list[Event]]:
    for training, held_out in KFold(FOLDS).split(examples):
        weights = fit([examples[row] for row in training])
        for found in (examples[row].inspection for row in held_out):
            share = built_in_run(found.extraction.parse.language).manifest.config.skeleton_share
            events = choose_events(found.graph, found.skeleton.matched, found.library, share, weights)
            yield [match.event for match in events]


def covered(text: str, summaries: Sequence[str], language: str) -> float:
    """The share of a summary's content words that are among the first of `text`. In Chinese, of its characters."""

    def words(text: str) -> dict[str, None]:
        if language == "en":
            return {word[:5]: None for word in re.findall(r"\w{2,}|\d", text.lower()) if word not in ENGLISH_STOP_WORDS}
        return dict.fromkeys(re.findall("(?![的了在和与是有一])[一-鿿]|[0-9a-z]+", normalize("NFKC", text).lower()))

    first = [*words(text)][: WORDS_READ[language]]
    return mean(len(words(summary).keys() & first) / len(words(summary)) for summary in summaries)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("files", type=Path, nargs="+")
    arguments.add_argument("--save", action="store_true", help=f"fit on all articles and replace {WEIGHTS_FILE.name}")
    options = arguments.parse_args()

    stored: dict[str, Any] = json.loads(WEIGHTS_FILE.read_bytes())
    for file in options.files:
        rows = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
        texts = [row["text"] for row in rows]
        language = language_of(texts)
        parses = Parser(language, "spacy").parse_all(texts)
        examples = [example(parse, row["summaries"]) for parse, row in zip(parses, rows, strict=True)]
        stories = [*cross_validated_stories(examples)]
        slots = [" ".join(phrase for event in story for phrase in event.told.shown) for story in stories]
        quotes = [" ".join(event.quote for event in story) for story in stories]
        print(f"{file.name}, characters of a quote: {median(len(e.quote) for story in stories for e in story[:7])}")
        for name, told in (("first words", texts), ("story", slots), ("quotes", quotes)):
            shares = (covered(text, row["summaries"], language) for text, row in zip(told, rows, strict=True))
            print(f"{file.name}, {name}: {100 * mean(shares):.1f}")
        stored[language] = fit(examples)._asdict()
    if options.save:
        WEIGHTS_FILE.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
