"""Time the Inspect page's analysis of one English article, with the parser already loaded."""

import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from unittest.mock import patch

import spacy

from benchmarks.measuring import Figure, medians
from segcl_core.corpus import read_corpus
from segcl_core.events.finding import find_events
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.models import ensure_model
from segcl_core.pipeline.article import LONGEST_ARTICLE, Inspection, read_article
from segcl_core.pipeline.article_graphs import inspect_graph, loosest_graph
from segcl_core.runs.run import built_in_run
from segcl_core.support import devices
from segcl_core.support.progress import silent

_WORDS, _ARTICLES = 600, 10
_MAX_RATIO = 15  # ten times the length may cost at most this many times as much
_GIVEN_NAMES = "Anna Boris Carla David Elena Frank Grace Henry Irene James Karen Louis Maria Nigel Olga"
_SURNAMES = (
    "Adams Baker Clark Davis Evans Foster Gordon Harris Irving Jones "
    "Keller Lewis Morgan Nelson Owens Parker Quinn Roberts Stewart Turner"
)
_RUN = built_in_run("en")


def usual_articles(corpus: Path, scratch: Path) -> Iterator[Figure]:
    texts = _usual_texts(corpus)
    bare, library = spacy.load(ensure_model("en")), _RUN.library
    moved = replace(_RUN.manifest.config, y=0.6, min_support=0.03)
    extractions = [_analyse(text).extraction for text in texts]
    kept = [(extraction, loosest_graph(extraction, _RUN.manifest.config)) for extraction in extractions]
    works = (
        lambda: [bare(text) for text in texts],
        lambda: [_analyse(text) for text in texts],
        lambda: [inspect_graph(extraction, graph, library, moved) for extraction, graph in kept],
    )
    theirs, ours, again = (1000 * seconds / len(texts) for seconds in medians(works))
    yield Figure(f"{_WORDS}-word article → events, graph, skeleton", ours, "bare spaCy", theirs, 1.2, "ms")
    yield Figure("Moving `y` and the support", again, "the first analysis", ours, 0.2, "ms")


def accurate_articles(corpus: Path, scratch: Path) -> Iterator[Figure]:
    texts, bare = _usual_texts(corpus), spacy.load(ensure_model("accurate"))
    works = (lambda: [bare(text) for text in texts], lambda: [_analyse(text, "accurate") for text in texts])
    theirs, ours = (1000 * seconds / len(texts) for seconds in medians(works, rounds=3))
    yield Figure(f"{_WORDS}-word article, accurate parser", ours, "bare `en_core_web_trf`", theirs, 1, "ms")


def sixteen_bits(corpus: Path, scratch: Path) -> Iterator[Figure]:
    """Compare the accurate parser's events in every second article, if this CPU runs it in bfloat16."""
    if devices.has_bfloat16(devices.choose_device("cpu")):
        texts = read_corpus(corpus).texts[::2]
        fast = [*map(_events_by_sentence, texts)]
        with patch.object(devices, "has_bfloat16", return_value=False):
            exact = [*map(_events_by_sentence, texts)]
        changed = sum(one.get(start) != other[start] for one, other in zip(fast, exact, strict=True) for start in other)
        yield Figure("Sentences whose events bfloat16 changes", changed, "all", sum(map(len, exact)), 0.01, "")


def extreme_articles(corpus: Path, scratch: Path) -> Iterator[Figure]:
    """Memory is the peak of what Python and NumPy allocate during the analysis."""
    joined = "\n\n".join(read_corpus(corpus).texts)
    names = [" ".join(name) for name in product(_GIVEN_NAMES.split(), _SURNAMES.split())]
    cases = {
        f"{LONGEST_ARTICLE:,}-character article": [joined[:size] for size in (LONGEST_ARTICLE, LONGEST_ARTICLE // 10)],
        f"Sentence with {len(names)} names": [f"The minister thanked {', '.join(names[::step])}." for step in (1, 10)],
    }
    for work, texts in cases.items():
        whole, tenth = medians([partial(_analyse, text) for text in texts], rounds=3)
        yield Figure(work, 1000 * whole, "a tenth of it", 1000 * tenth, _MAX_RATIO, "ms")
        whole, tenth = map(_megabytes, texts)
        yield Figure("Its memory", whole, "a tenth of it", tenth, _MAX_RATIO, "MB")


def _usual_texts(corpus: Path) -> list[str]:
    """The ten articles whose lengths are nearest to 600 words. A figure is their mean."""
    return sorted(read_corpus(corpus).texts, key=lambda text: abs(len(text.split()) - _WORDS))[:_ARTICLES]


def _analyse(text: str, parser: str = "spacy") -> Inspection:
    extraction = read_article(text, language_of([text]), parser, silent)
    return inspect_graph(
        extraction, loosest_graph(extraction, _RUN.manifest.config), _RUN.library, _RUN.manifest.config
    )


def _events_by_sentence(text: str) -> dict[int, list[str]]:
    """The key is the place at which a sentence starts."""
    extraction = read_article(text, "en", "accurate", silent)
    starts = [sentence.tokens[0].start for sentence in extraction.parse.sentences]
    found: dict[int, list[str]] = {start: [] for start in starts}
    for event in find_events(extraction, range(len(extraction.blocks))):
        found[starts[event.sentence_number - 1]].append(repr(replace(event, sentence_number=0)))
    return found


def _megabytes(text: str) -> float:
    tracemalloc.start()
    _analyse(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
