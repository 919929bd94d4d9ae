"""Time `segcl train` from the start of its process to its end. A first run has an empty cache."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import ONE_THREAD, Figure, python
from segcl_core.corpus import Document, read_corpus
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.parsing.models import ensure_model

_BARE_SPACY = """
import json, sys, spacy
with open(sys.argv[2], encoding="utf-8") as lines:
    for _ in spacy.load(sys.argv[1]).pipe((json.loads(line)["text"] for line in lines), batch_size=16):
        pass
"""
_MAX_GIGABYTES = 4
_ARTICLES = 2000
_SHORT_TEXTS, _SHORT_WORDS = 127_600, 20  # as many as the paper's AG News has; the fewest words of one


def first_and_second_run(corpus: Path, scratch: Path) -> Iterator[Figure]:
    documents = read_corpus(corpus).documents[:_ARTICLES]
    language = language_of([document.text for document in documents])
    copy, title = _copy(documents, scratch / f"{language}.jsonl"), LANGUAGE_NAMES[language]
    bare, _ = python("-c", _BARE_SPACY, ensure_model(language), copy, watch_memory=False, **ONE_THREAD)
    first, _ = _train(copy)
    yield Figure(
        f"`segcl train`, {len(documents):,} unseen {title} articles", first, "bare spaCy on one core", bare, 0.65
    )
    again, _ = _train(copy, "--eta", 1, "--theta", 0.5, "--w-event", 2, "--w-structure", 0.5)
    yield Figure("The same with other η, θ, Wₑ and Wₛ", again, "the first run", first, 0.15)


def whole_and_tenth(corpus: Path, scratch: Path) -> Iterator[Figure]:
    """The texts are distinct passages of the corpus, so scores on them mean nothing."""
    passages = {text: document.label for document in read_corpus(corpus).documents for text in _passages(document.text)}
    documents = [Document(row, *passage) for row, passage in zip(range(_SHORT_TEXTS), passages.items(), strict=False)]
    tenth, _ = _train(_copy(documents[::10], scratch / "tenth.jsonl"), watch_memory=True)
    whole, gigabytes = _train(_copy(documents, scratch / "whole.jsonl"), watch_memory=True)
    yield Figure(f"`segcl train`, {len(documents):,} unseen short texts", whole, "every tenth of them", tenth, 12)
    yield Figure("Its peak memory, over all processes", gigabytes, "the limit", _MAX_GIGABYTES, 1, "GB")


def _passages(text: str) -> Iterator[str]:
    words: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+", text):
        if len(words := words + sentence.split()) >= _SHORT_WORDS:
            yield " ".join(words[: 3 * _SHORT_WORDS])
            words = []


def _copy(documents: Sequence[Document], path: Path) -> Path:
    path.write_text("".join(json.dumps(document.as_json()) + "\n" for document in documents), encoding="utf-8")
    return path


def _train(corpus: Path, *options: object, watch_memory: bool = False) -> tuple[float, float]:
    command = ("-m", "segcl_core", "train", corpus, "--out", corpus.with_suffix(".run"), "--overwrite")
    cache = str(corpus.with_suffix(".cache"))
    options = ("--parser", "spacy", "--device", "cpu", *options)
    return python(*command, *options, watch_memory=watch_memory, SEGCL_RESULTS=cache)
