"""A corpus's occurrences: the groups of texts that report one real happening, as the user has corrected them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segcl_core.corpus import Document
from segcl_core.graph.terms import terms_of
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.dates import dateline_date
from segcl_core.search.table import EventTable
from segcl_core.search.timeline import Entry, timeline
from segcl_core.skeleton.scripts import Script, news_scripts
from segcl_core.support.cache import digest, text_mark

_ACTORS = 6
_LONGEST_TITLE = 90  # characters
_FIRST_SENTENCE = re.compile(r".*?(?:[。！？]|(?<=[a-z]{3})[.!?](?= [A-Z])|$)")


@dataclass(frozen=True)
class Occurrence:
    table: EventTable
    rows: tuple[int, ...]  # of its texts

    @property
    def documents(self) -> list[Document]:
        return [self.table.documents[row] for row in self.rows]

    @cached_property
    def events(self) -> list[int]:
        starts, stops = (np.searchsorted(self.table.rows, self.rows, side) for side in ("left", "right"))
        return [event for start, stop in zip(starts, stops, strict=True) for event in range(start, stop)]

    @cached_property
    def script(self) -> Script | None:
        """The one that most of its texts follow, if a third of them do."""
        names = Counter(filter(None, (self.table.scripts.get(row) for row in self.rows)))
        name = next((name for name, count in names.most_common(1) if 3 * count >= len(self.rows)), None)
        return next(
            (each for language in LANGUAGE_NAMES for each in news_scripts(language).scripts if each.name == name), None
        )

    def title(self, language: str = "") -> str:
        """Its script, unless that is named anyway, and the opening that has most of what the others have."""
        openings = [opening(document) for document in self.documents]
        shared = Counter(term for document in self.documents for term in {*terms_of(document.text[:400])})

        def centrality(words: str) -> float:
            terms = {term for term in terms_of(words) if len(term) > 3 or not term.isascii()}
            return sum(shared[term] - 1 for term in terms) / (len(terms) + 3) / (1 + words.endswith(("…", "?")) / 2)

        words = max(openings, key=centrality)
        kind = self.script.title(language) if self.script else ""
        return words if kind.lower() in words.lower() else f"{kind[:1].upper()}{kind[1:]}: {words}"

    @property
    def days(self) -> list[str]:
        """The first and the last date of its texts, or one date, or none."""
        dates = sorted(document.date for document in self.documents if document.date)
        return sorted({*dates[:1], *dates[-1:]})

    @property
    def actors(self) -> dict[str, int]:
        """The names that act in most texts, each with its number of texts."""
        named = [
            (name, row) for row in self.rows for role, name in self.table.names_by_text.get(row, ()) if role == "actor"
        ]
        uses, texts = Counter(name for name, _ in named), Counter(name for name, _ in set(named))
        names = sorted(texts, key=lambda name: (-texts[name], -uses[name], name))
        return {name: texts[name] for name in names[:_ACTORS] if uses[name] > 1}

    @cached_property
    def timeline(self) -> list[Entry]:
        return timeline(self.table, self.events, self.script)


def opening(document: Document) -> str:
    """Its title, or else its first sentence. A line that is only a date, or a word or two, is neither."""
    lines = (line for line in document.text.splitlines() if len(terms_of(line)) > 4 and not dateline_date(line))
    line = document.title or _FIRST_SENTENCE.findall(next(lines, document.text).strip())[0]
    if len(words := " ".join(line.split())) <= _LONGEST_TITLE:
        return words
    return re.sub(r"[ ,]+[!-~]*$", "", words[:_LONGEST_TITLE]) + "…"


def occurrences(table: EventTable, corrections: Mapping[str, str]) -> list[Occurrence]:
    """The largest first. `corrections` gives a text's mark the name of its group.

    A text that was added since goes with the most of the corrected texts that it is grouped with.
    """
    found = table.groups
    given = [corrections.get(text_mark(document.text), "") if corrections else "" for document in table.documents]
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for group, name in zip(found, given, strict=True):
        votes[group].update([name] * bool(name))
    members: dict[object, list[int]] = defaultdict(list)
    for row, (group, name) in enumerate(zip(found, given, strict=True)):
        members[name or next(iter(votes[group].most_common(1)), (group,))[0]].append(row)
    return [Occurrence(table, tuple(rows)) for rows in sorted(members.values(), key=lambda rows: (-len(rows), rows))]


def group_numbers(found: Sequence[Occurrence]) -> list[int]:
    """For each text, its occurrence's number, from 1."""
    numbers = {row: number for number, occurrence in enumerate(found, start=1) for row in occurrence.rows}
    return [numbers[row] for row in range(len(numbers))]


def regrouped(table: EventTable, groups: Iterable[Sequence[int]]) -> dict[str, str]:
    """The corrections that make each of these lists of texts one group."""
    marks = [sorted(text_mark(table.documents[row].text) for row in rows) for rows in groups]
    return {mark: digest("".join(own))[:12] for own in marks for mark in own}
