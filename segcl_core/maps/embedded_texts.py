"""A run's texts with their nearest neighbours, clusters and typical words. Each result is cached."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from segcl_core.corpus import Document
from segcl_core.errors import SEGCLError
from segcl_core.events.event import Event
from segcl_core.maps.neighbours import NEAREST, CosineSpace, Rows, Vectors, nearest_neighbours
from segcl_core.maps.projection import drawn_rows
from segcl_core.maps.shared_events import Reason, role_terms, short_reason
from segcl_core.maps.typical_terms import TermCounts, known_words
from segcl_core.runs.matches import Matches
from segcl_core.runs.named_clusters import NamedClusters, read_clusters, store_clusters
from segcl_core.runs.run import Run
from segcl_core.skeleton.patterns import describe
from segcl_core.support.sampling import sample_rows
from segcl_core.support.whole_words import has_words
from segcl_core.translation import N_

MOST_CLASSES = 40  # a corpus with more distinct labels is shown as unlabelled
NO_TYPICAL_WORD = N_("no typical word")
MOST_CLUSTERS = 100
_MOST_FITTED = 5000  # texts that k-means is fitted on
_MOST_TRIED = 10  # clusters, when their number is not given
_LONGEST_ACRONYM = 3  # letters
_OPENING = 2000  # typical words are counted in this many characters of each text


@dataclass(frozen=True)
class Clusters:
    of_row: Rows  # -1 for a text whose embedding is zero, which is like no other
    names: list[str]  # the user's, or else each cluster's most typical words


class EmbeddedTexts:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.documents = run.documents
        self.drawn = drawn_rows(len(self.documents))
        self.labels = np.array([document.label for document in self.documents], dtype=object)
        classes = sorted(set(self.labels) - {""})
        self.classes: list[str] = classes if 1 < len(classes) <= MOST_CLASSES else []
        self.space = cache(lambda trained: CosineSpace(run.embeddings(trained)))
        self.votes = cache(self._votes)
        self.clusters = cache(self._clusters)
        self.neighbours = lru_cache(64)(self._neighbours)
        self.labelled = rows_by_label(self.documents)

    def read_ahead(self) -> None:
        """Prepare what the first selection and the first search need. An error is raised again when they need it."""
        with suppress(SEGCLError):
            self.space(True), self.space(False), self._roles, self.words, self._searched

    def search(self, query: str) -> Rows:
        """The texts that have every word of the query in their id, title, text or other columns."""
        rows = np.arange(len(self.documents))
        for word in query.split():  # "US" is not "us"
            rows = rows[has_words(self._searched.take(rows), word, not word.isupper() or len(word) > _LONGEST_ACRONYM)]
        return rows

    def _neighbours(self, row: int, trained: bool) -> list[tuple[int, float]]:
        """The nearest other texts, with their cosines."""
        space = self.space(trained)
        found = space.ranked(space.points[row], NEAREST + 1) if space.points[row].any() else []
        return [(other, cosine) for other, cosine in found if other != row][:NEAREST]

    def events(self, row: int) -> list[Event] | None:
        """A text's events with their roles, or None if the run was stored without roles."""
        return self.matches[row].events

    def reasons(self, text: str, events: Sequence[Event] | None, rows: Sequence[int]) -> list[Reason]:
        """What a text with these events shares with each of the texts `rows`."""
        words, reasons = known_words(text, self._vocabulary), []
        for row in rows:
            shared = words & known_words(self.documents[row].text, self._vocabulary)
            rarest_first = sorted(shared, key=lambda word: (self.words.share(word), word))
            reasons.append(short_reason(events, self.events(row), rarest_first, self._roles.share))
        return reasons

    def central_first(self, rows: Rows) -> Rows:
        points = self.space(True).points[rows]
        return rows[np.argsort(points @ -points.sum(axis=0), kind="stable")]

    def label_counts(self, rows: Rows) -> list[tuple[str, int]]:
        return Counter(filter(None, self.labels[rows])).most_common() if self.classes else []

    def is_mistake(self, trained: bool) -> NDArray[np.bool_]:
        """For each text, whether its neighbours vote for another label than its own."""
        votes = self.votes(trained)
        return (votes != self.labels) & (votes != "")

    def confusions(self, trained: bool) -> list[tuple[str, str, Rows]]:
        """The mistakes, grouped by true label and voted label. The largest group comes first."""
        rows = np.flatnonzero(self.is_mistake(trained))
        labels, votes = self.labels[rows], self.votes(trained)[rows]
        pairs = Counter(zip(labels, votes, strict=True)).most_common()
        return [(label, voted, rows[(labels == label) & (votes == voted)]) for (label, voted), _ in pairs]

    def named_clusters(self, count: int, home: Path | None = None) -> Clusters:
        """Once one of them has a name, these are the stored clusters. `home` is as in `names_file`."""
        if (stored := read_clusters(self.run, home).get(count)) is None:
            return self.clusters(count)
        of_row = np.where(self.space(True).points.any(axis=1), stored.of_row, -1)
        return Clusters(of_row, [name or self._typical_name(of_row == i) for i, name in enumerate(stored.names)])

    def name_cluster(self, count: int, number: int, name: str, home: Path | None = None) -> None:
        """An empty name gives the cluster its typical words again. Another tab may have renamed the run."""
        if (run := self.run.present()) is None:
            message = N_("The run {name} has been deleted or replaced, so the name was not saved.")
            raise SEGCLError(message.format(name=self.run.folder.name))
        if (stored := read_clusters(run, home).get(count)) is None:
            stored = NamedClusters(self.clusters(count).of_row.tolist(), [""] * len(self.clusters(count).names))
        stored.names[number] = name.strip()
        store_clusters(run, count, stored, home)

    def first_cluster_count(self, home: Path | None = None) -> int:
        """That of the clusters that were named last, if there are any."""
        return next(reversed(read_clusters(self.run, home)), 0) or self.default_cluster_count

    @cached_property
    def default_cluster_count(self) -> int:
        return min(len(self.classes), MOST_CLUSTERS) or best_cluster_count(self.space(True).points)

    @cached_property
    def matches(self) -> Matches:
        return Matches(self.run)

    @cached_property
    def words(self) -> TermCounts:
        known = self._vocabulary
        return TermCounts(lambda row: known_words(self.documents[row].text[:_OPENING], known), len(self.documents))

    @cached_property
    def patterns(self) -> TermCounts:
        names = [describe(code) for code in self.matches.codes]
        return TermCounts(lambda row: {names[code] for code, _, _ in self.matches[row].places}, len(self.documents))

    @cached_property
    def _vocabulary(self) -> set[str]:
        return self.run.read_json("vocabulary.json", set)

    @cached_property
    def _roles(self) -> TermCounts:
        return TermCounts(lambda row: role_terms(self.events(row) or ()), len(self.documents))

    def _votes(self, trained: bool) -> NDArray[np.object_]:
        """For each labelled text on the map, the label that its neighbours on the map vote for. Otherwise ""."""
        _, neighbours = nearest_neighbours(self.space(trained).points[self.drawn], NEAREST)
        votes = np.full(len(self.labels), "", dtype=object)
        votes[self.drawn] = [_majority(labels) for labels in self.labels[self.drawn[neighbours]]]
        votes[(self.labels == "") | ~self.space(trained).points.any(axis=1)] = ""
        return votes

    def _clusters(self, count: int) -> Clusters:
        of_row = find_clusters(self.space(True).points, count)
        return Clusters(of_row, [self._typical_name(of_row == i) for i in range(of_row.max() + 1)])

    def _typical_name(self, is_member: NDArray[np.bool_]) -> str:
        return ", ".join(word.name for word in self.words.typical(np.flatnonzero(is_member), 3)) or NO_TYPICAL_WORD

    @cached_property
    def _searched(self) -> pd.Series:
        return pd.Series(["\n".join((str(d.id), d.title, d.text, *d.columns.values())) for d in self.documents])


def rows_by_label(documents: Sequence[Document]) -> dict[str, Rows]:
    """In the order of the labels' names. Texts without a label are under ""."""
    rows = defaultdict(list)
    for row, document in enumerate(documents):
        rows[document.label].append(row)
    return {label: np.array(rows[label]) for label in sorted(rows)}


def _majority(labels: NDArray[np.object_]) -> str:
    """The most common label. The labels come nearest first, and the nearer label wins a tie."""
    counts = Counter(filter(None, labels))
    return max(counts, key=counts.__getitem__, default="")


def find_clusters(points: Vectors, count: int) -> Rows:
    """Each text's k-means cluster, where 0 is the largest. Duplicate texts can give fewer than `count` clusters."""
    from sklearn.cluster import KMeans  # takes a second to import, which opening a map should not wait for

    of_row, is_embedded = np.full(len(points), -1), points.any(axis=1)
    if not len(points := points if is_embedded.all() else points[is_embedded]):
        return of_row
    with warnings.catch_warnings(action="ignore"):  # k-means warns about duplicate texts
        means = KMeans(min(count, len(points)), n_init=5, random_state=0)
        found = means.fit(points[sample_rows(len(points), _MOST_FITTED)]).predict(points)
    of_row[is_embedded] = np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]
    return of_row


def best_cluster_count(points: Vectors) -> int:
    """The number of clusters with the best silhouette."""
    from sklearn.metrics import silhouette_score

    points = points[sample_rows(len(points), 1000)]
    points = points[points.any(axis=1)]
    tried = (find_clusters(points, count) for count in range(2, min(_MOST_TRIED, len(points) - 1) + 1))
    scores = {int(found.max()) + 1: silhouette_score(points, found) for found in tried if found.any()}
    return max(scores, key=scores.__getitem__, default=2)
