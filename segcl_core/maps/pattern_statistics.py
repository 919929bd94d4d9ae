"""A run's frequent patterns: their support, the classes that they favour, and example sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

import numpy as np
from scipy.stats import hypergeom

from segcl_core.corpus import Document
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.quotes import Mention
from segcl_core.runs.matches import Matches
from segcl_core.skeleton.codes import Code
from segcl_core.skeleton.patterns import PatternLibrary, describe

_SIGNIFICANCE = 0.01  # a pattern favours a class if the p-value is below this level
_EXAMPLES = 6


class ClassShare(NamedTuple):
    """How the texts that contain a pattern fall into one class."""

    label: str
    texts: int  # texts of the class that contain the pattern
    share: float  # their share of all labelled texts that contain the pattern
    usual: float  # the class's share of all labelled texts
    p_value: float  # the probability of so many texts or more, if pattern and class were independent

    @property
    def is_favoured(self) -> bool:
        return self.p_value < _SIGNIFICANCE


class Example(NamedTuple):
    pieces: tuple[tuple[str, bool], ...]  # the quote, with true beside the words of the match
    label: str


@dataclass(frozen=True)
class PatternSummary:
    code: Code
    text: str
    support: int  # training texts
    information: float  # how surprising its labels are, in nats
    classes: list[ClassShare]  # smallest p-value first; empty without labels
    examples: list[Example]

    def favoured(self, label: str | None) -> ClassShare | None:
        """Return that class if the pattern favours it. Without a label, return the most favoured class."""
        return next((each for each in self.classes if each.is_favoured and label in (None, each.label)), None)


def summarise(library: PatternLibrary, matches: Matches, documents: Sequence[Document]) -> list[PatternSummary]:
    """Support counts the training texts. Classes and examples come from all of the run's texts."""
    places: dict[int, dict[int, int]] = defaultdict(dict)  # pattern -> row -> position among the row's matches
    texts = list(matches)
    for row, found in enumerate(texts):
        for position, (pattern, _, _) in enumerate(found.places):
            places[pattern].setdefault(row, position)
    sizes = Counter(document.label for document in documents if document.label)
    summaries = []
    for pattern, rows in places.items():
        code = matches.codes[pattern]
        classes = _class_shares(Counter(documents[row].label for row in rows if documents[row].label), sizes)
        information = library.information(code)
        quotes = {row: texts[row].quote(position) for row, position in rows.items()}
        examples = _examples(quotes, documents, classes[0].label if classes else "")
        summaries.append(PatternSummary(code, describe(code), library.supports[code], information, classes, examples))
    return summaries


def has_quotes(summaries: Sequence[PatternSummary]) -> bool:
    """Whether the run stored the words of its matches. Runs of the first release did not."""
    return any(is_marked for summary in summaries for _, is_marked in summary.examples[0].pieces)


def search_terms(query: str, language: str) -> list[list[set[str]]]:
    """For each word of a query, the sets of pattern words that satisfy it: the word as typed, or its lemmas.

    An English word is parsed both as a verb and as a noun, so that "won" finds "win" and "rates" finds "rate".
    """
    frames = ("They {} it.", "The {} fell.") if language == "en" else ("{}",)
    terms = []
    for word in _words(query):
        term = [{word}]
        for frame in frames:
            parse = Parser("en" if language == "en" else "zh", "spacy").parse(frame.format(word))
            start = frame.index("{")
            tokens = (token for sentence in parse.sentences for token in sentence.tokens)
            term.append({t.lemma for t in tokens if start <= t.start < start + len(word) and t.pos != "PART"} or {word})
        terms.append(term)
    return terms


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def select(
    summaries: Sequence[PatternSummary],
    order: str,
    terms: Sequence[Sequence[set[str]]] = (),
    label: str | None = None,
    fewest_edges: int = 1,
) -> list[PatternSummary]:
    """Filter by `search_terms`, favoured class and size. `order` is "support", "information" or "class"."""

    def has_terms(summary: PatternSummary) -> bool:
        words = set(_words(summary.text))
        return all(any(map(words.issuperset, term)) for term in terms)

    def score(summary: PatternSummary) -> float:
        if order == "class":
            return -min((each.p_value for each in summary.classes if label in (None, each.label)), default=1)
        return summary.support if order == "support" else summary.information * np.log(summary.support)

    found = (
        summary
        for summary in summaries
        if len(summary.code) >= fewest_edges and has_terms(summary) and (label is None or summary.favoured(label))
    )
    return sorted(found, key=lambda summary: (-score(summary), -summary.support, summary.code))


def _class_shares(holders: Counter[str], sizes: Counter[str]) -> list[ClassShare]:
    """Fisher's exact test, one-sided, for the 20 classes that contain the pattern most often."""
    if len(sizes) < 2 or not holders:
        return []
    labels, counts = zip(*holders.most_common(20), strict=True)
    held, total = holders.total(), sizes.total()
    p_values = hypergeom.sf(np.array(counts) - 1, total, [sizes[label] for label in labels], held)
    classes = (
        ClassShare(label, count, count / held, sizes[label] / total, float(p_value))
        for label, count, p_value in zip(labels, counts, p_values, strict=True)
    )
    return sorted(classes, key=lambda share: (share.p_value, share.label))


def _examples(quotes: dict[int, list[Mention]], documents: Sequence[Document], first: str) -> list[Example]:
    """Choose short quotes, from each class in turn.

    A parser often mistakes the type of a rare name, so words that another text has in the same pattern come first.
    """
    marked = {row: {documents[row].text[m[2] : m[-1]] for m in own if m[2:]} for row, own in quotes.items()}
    texts = Counter(words for own in marked.values() for words in own)

    def unsuitability(row: int) -> tuple[bool, int]:
        length = sum(end - start for start, end in {(mention[0], mention[1]) for mention in quotes[row]})
        return any(texts[words] == 1 for words in marked[row]), abs(length - 60)  # a very short one is a fragment

    by_label: dict[str, list[int]] = {first: []}
    for row in sorted(quotes, key=unsuitability):
        by_label.setdefault(documents[row].label, []).append(row)
    in_turn = chain.from_iterable(zip_longest(*(each[:_EXAMPLES] for each in by_label.values())))
    chosen = [row for row in in_turn if row is not None][:_EXAMPLES]
    return [Example(_pieces(documents[row].text, quotes[row]), documents[row].label) for row in chosen]


def _pieces(text: str, mentions: Sequence[Mention]) -> tuple[tuple[str, bool], ...]:
    """Join the mentions' sentences, with "…" where text is left out, and mark their words."""
    marked = {
        i
        for mention in mentions
        for start, end in zip(mention[2::2], mention[3::2], strict=True)
        for i in range(start, end)
    }
    characters: list[tuple[str, bool]] = []
    previous_end = 0
    for start, end in sorted({(mention[0], mention[1]) for mention in mentions}):
        if characters:
            characters.append((" … " if text[previous_end:start].strip() else " ", False))
        characters += [(text[i], i in marked or {i - 1, i + 1} <= marked) for i in range(start, end)]
        previous_end = end
    runs = groupby(characters, key=lambda character: character[1])
    return tuple((re.sub(r"\s+", " ", "".join(each for each, _ in run)), is_marked) for is_marked, run in runs)
