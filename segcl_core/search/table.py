"""A corpus's table of events, and its filters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from segcl_core.corpus import Document
from segcl_core.corpus.days import span
from segcl_core.corpus.text_table import text_table
from segcl_core.events.event import COLUMNS, Event, Piece
from segcl_core.events.like_verbs import are_like
from segcl_core.names.across_texts import join_names, likely_spellings
from segcl_core.parsing.verb_forms import lemmas_of
from segcl_core.pipeline.dates import when
from segcl_core.support.whole_words import has_words

ROLES = ("actor", "target", "other")
STANCES = ("stated", "denied", "planned", "claimed", "uncertain")
_MOST_SPELLINGS = 6

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Query:
    """An event must fit every field that is not empty."""

    actor: str = ""
    action: str = ""
    target: str = ""
    place: str = ""
    stance: str = ""  # one of `STANCES`; "stated" is none of the others
    skeleton_only: bool = False
    labels: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    cells: tuple[tuple[str, str], ...] = ()  # a column of the text, and words that it must hold
    unlike: tuple[str, ...] | None = ()  # the like verbs that the action should not find; None for all of them

    @property
    def is_narrowed(self) -> bool:
        return replace(self, unlike=()) != Query()


class EventTable:
    """An event is known by its position, which is also its index in each DataFrame that comes from here."""

    def __init__(self, stored: pa.Table, documents: Sequence[Document], corrections: Mapping[str, str]) -> None:
        self.documents, self._stored = documents, stored
        self.rows: NDArray[np.int32] = stored["row"].to_numpy()  # of each event's text
        self.texts = text_table(documents, COLUMNS)
        spans = [span(document.date) if document.date else (None, None) for document in documents]
        days = pd.DataFrame(spans, columns=["first", "last"], dtype="datetime64[s]")  # a date may be a month or a year
        self.dates = days if days["first"].count() else None  # of each text
        listed = stored["parties"].combine_chunks()
        parties = pa.Table.from_struct_array(listed.flatten()).to_pandas()
        parties["event"] = pc.list_parent_indices(listed).to_numpy()
        is_name = parties["type"] != ""  # a phrase that is a name in one text is a name in all
        parties.loc[~is_name & parties["text"].isin({*parties["text"][is_name].unique(), *corrections}), "type"] = (
            "NAME"
        )
        named = parties[parties["type"] != ""]
        uses = named.assign(row=self.rows[named["event"]]).groupby(["text", "type"])["row"].nunique()
        shortened = named.loc[named["spelling"] != "", ["spelling", "text"]].drop_duplicates().itertuples(index=False)
        joined = join_names(((name, kind, texts) for (name, kind), texts in uses.items()), shortened)
        self.names = {spelling: corrections.get(spelling, name) for spelling, name in joined.items()}  # by spelling
        parties["name"] = named["text"].map(self.names).astype("str").reindex(parties.index).fillna(parties["text"])
        self.parties = parties.drop_duplicates(["event", "role", "name"])
        self._in_role = {role: self.parties[self.parties["role"] == role] for role in ROLES}
        events = stored.select(COLUMNS).to_pandas()
        self.events = events.assign(**{role: self._listed(role) for role in ROLES}, when=self._when())

    def search(self, query: Query) -> pd.DataFrame:
        """The events that fit, in reading order, each with the columns of its text."""
        return self.at(np.flatnonzero(self.matching(query)))

    def at(self, events: Sequence[int] | NDArray[np.intp]) -> pd.DataFrame:
        found = self.events.take(events)
        return pd.concat([found, self.texts.take(self.rows[events]).set_axis(found.index)], axis=1)

    def matching(self, query: Query) -> Mask:
        events, fits = self.events, self._texts_matching(query)[self.rows]
        for role in ("actor", "target"):
            if words := getattr(query, role).strip():
                fits &= self.with_party(role, words)
        if query.action.strip():
            fits &= self._with_action(query.action, query.unlike)
        if query.place.strip():
            spellings = (query.place, *self.spellings(self.name_of(query.place)))
            fits &= np.any([has_words(events["place"], spelling) for spelling in spellings], axis=0)
        if query.skeleton_only:
            fits &= events["in_skeleton"].to_numpy()
        if query.stance:
            marks = {name: events[name] for name in ("denied", "planned", "uncertain")}
            marks["claimed"] = events["claimed_by"] != ""
            fits &= np.asarray(marks[query.stance]) if query.stance in marks else ~np.any([*marks.values()], axis=0)
        return fits

    def count_texts(self, events: Mask) -> int:
        return int(np.count_nonzero(np.bincount(self.rows[events])))

    def name_of(self, words: str) -> str:
        """The entity that has this name or spelling, or "" if none has."""
        return self._by_spelling.get(words.strip()) or self._by_spelling.get(words.strip().casefold(), "")

    def spellings(self, name: str) -> list[str]:
        return sorted(spelling for spelling, joined in self.names.items() if joined == name)

    def other_spellings(self, role: str, words: str) -> dict[str, int]:
        """The names that may be the same entity, and that a search for `words` does not find, with their events."""
        missed = self._in_role[role][~self.with_party(role, words)[self._in_role[role]["event"]]]
        names = missed["name"][missed["type"] != ""].value_counts().index
        likely = likely_spellings(self.name_of(words) or words.strip(), names)[:_MOST_SPELLINGS]
        return {name: int(self.with_party(role, name).sum()) for name in likely}

    def events_at(self, positions: Sequence[int]) -> list[Event]:
        """Each with its columns and the pieces of its quote."""
        taken = np.asarray(positions, np.intp)
        rows, pieces = self.events.take(taken).to_dict("records"), self._stored["pieces"].take(taken)
        own = (tuple(Piece(**piece) for piece in listed) for listed in pieces.to_pylist())
        return [Event(**row, pieces=each) for row, each in zip(rows, own, strict=True)]

    def blocks(self, event: int) -> list[int]:
        return self._stored["blocks"][event].as_py()

    @cached_property
    def name_counts(self) -> pd.Series:
        """In how many events each entity takes part, most first."""
        named = self.parties[self.parties["type"] != ""]
        return named.drop_duplicates(["event", "name"])["name"].value_counts()

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        exact = {name: name for name in self.names.values()} | self.names
        return {spelling.casefold(): name for spelling, name in exact.items()} | exact

    def with_party(self, role: str, words: str) -> Mask:
        """A name finds only its entity, and not "Quill's aide". Other words are sought in names and phrases alike."""
        parties, has_case = self._in_role[role], words.lower() != words.upper()
        names = {self.name_of(words)} - {""}
        if not names and has_case:
            known = self.name_counts.index.to_series()
            names = set(known[has_words(known, words)])
        if not names:
            fits = has_words(parties["name"], words)
        else:
            fits = (parties["name"].isin(names) | (parties["name"].str.lower() == words.lower())).to_numpy()
            fits = fits | (parties["spelling"] == words).to_numpy()  # a text's own short form of a longer name
            if has_case:  # some text has "Police" in a name, but "police" is a word too
                fits = fits | has_words(parties["name"], words.lower(), ignore_case=False)
        return np.bincount(parties["event"].to_numpy()[fits], minlength=len(self.rows)) > 0

    def like_actions(self, words: str) -> list[str]:
        """The corpus's other verbs that mean much the same, the commonest first."""
        (numbers, lemmas), forms = self._lemmas, _forms(words)
        counts = np.bincount(numbers, minlength=len(lemmas))
        others = ((number, lemma) for number, lemma in enumerate(lemmas.tolist()) if lemma not in forms)
        found = [number for number, lemma in others if any(are_like(form, lemma) for form in forms)]
        return [lemmas[number] for number in sorted(found, key=lambda number: -counts[number])]

    def _with_action(self, words: str, unlike: Sequence[str] | None) -> Mask:
        """Any form of a verb finds all of its forms. A helping verb, such as "began", is found as it is written."""
        numbers, lemmas = self._lemmas
        fits = np.any([has_words(lemmas, form) for form in _forms(words)], axis=0)
        own = fits[numbers] if fits.any() else has_words(self.events["action"], words)
        return own if unlike is None else own | lemmas.isin({*self.like_actions(words)} - {*unlike}).to_numpy()[numbers]

    @cached_property
    def scripts(self) -> dict[int, str]:
        """The name of each text's script."""
        rows, firsts = np.unique(self.rows, return_index=True)
        return dict(zip(rows.tolist(), self._stored["script"].take(firsts).to_pylist(), strict=True))

    @cached_property
    def names_by_text(self) -> dict[int, list[tuple[str, str]]]:
        """The role and name of each named party."""
        named, found = self.parties[self.parties["type"] != ""], defaultdict(list)
        for row, role, name in zip(self.rows[named["event"]].tolist(), named["role"], named["name"], strict=True):
            found[row].append((role, name))
        return dict(found)

    @cached_property
    def groups(self) -> NDArray[np.intp]:
        """For each text, the first text that reports the same occurrence."""
        from segcl_core.search.grouping import group_texts  # scikit-learn takes over a second to import

        names = defaultdict(list, {row: [name for _, name in own] for row, own in self.names_by_text.items()})
        for event, place in self.events["place"][self.events["place"] != ""].items():
            names[self.rows[event]].append(place)
        days = None if self.dates is None else (self.dates["first"] - self.dates["first"].min()).dt.days.to_numpy()
        return group_texts([document.text for document in self.documents], names, days)

    def _when(self) -> pd.Series:
        timed = np.flatnonzero(pc.not_equal(self._stored["moment"], "").to_numpy(zero_copy_only=False))
        moments, ahead = (self._stored[name].take(timed).to_pylist() for name in ("moment", "is_ahead"))
        dates = (self.documents[row].date for row in self.rows[timed])
        return (
            pd.Series([*map(cache(when), moments, dates, ahead)], timed, "str")
            .reindex(range(len(self.rows)))
            .fillna("")
        )

    @cached_property
    def _lemmas(self) -> tuple[NDArray[np.intp], pd.Series]:
        numbers, lemmas = self.events["lemma"].factorize()
        return numbers, pd.Series(lemmas, dtype="str")

    def _texts_matching(self, query: Query) -> Mask:
        fits = np.ones(len(self.texts), dtype=bool)
        if query.labels:
            fits &= np.array(
                [not {*query.labels}.isdisjoint([document.label, *document.labels]) for document in self.documents]
            )
        if self.dates is not None and query.since:
            fits &= (self.dates["first"] >= pd.Timestamp(query.since)).to_numpy()
        if self.dates is not None and query.until:
            fits &= (self.dates["last"] <= pd.Timestamp(query.until)).to_numpy()
        for column, words in query.cells:
            fits &= has_words(self.texts[column].astype("str"), words)
        return fits

    def _listed(self, role: str) -> pd.Series:
        """For each event, the parties in a role as one text: "Ada Quill; Acme"."""
        parties = self._in_role[role]
        offsets = np.searchsorted(parties["event"], np.arange(len(self.rows) + 1))
        names = pa.array(parties["name"].tolist(), pa.string())
        return pd.Series(pc.binary_join(pa.ListArray.from_arrays(offsets, names), "; "), dtype="str")


def _forms(words: str) -> set[str]:
    """The lemmas that the typed words may be a form of."""
    first, *rest = words.lower().split()
    return {" ".join([form, *rest]) for form in (lemmas_of(first) if first.isascii() else {first})}
