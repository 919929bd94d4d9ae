"""Where the mined patterns lie in a run's texts, each text's skeleton, and the roles in its events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from sys import intern
from typing import Any

import msgspec

from segcl_core.pipeline.event_roles import EventRoles
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.pipeline.quotes import Mention
from segcl_core.runs.run import Run
from segcl_core.skeleton.codes import Code


@dataclass(frozen=True)
class Matches:
    codes: list[Code]
    texts: Sequence[list[tuple[int, int, int]]]  # for each text: a code's number, and where a sentence with it lies
    skeletons: Sequence[list[tuple[str, str, str]]]  # for each text: subjects, predicates and objects
    quotes: Sequence[list[Any]]  # for each text: the result of `quote_matches`; empty if the run was stored without it
    roles: Sequence[list[EventRoles]] | None  # for each text; None if the run was stored without roles

    def mentions(self, row: int, position: int) -> list[Mention]:
        """The sentences and words of the match `texts[row][position]`. Without quotes, one sentence and no words."""
        if not self.quotes[row]:
            return [self.texts[row][position][1:]]
        mentions, quotes = self.quotes[row]
        return [mentions[i] for i in quotes[position]]


def read_matches(run: Run) -> Matches:
    def convert(texts: list[Any]) -> Matches:
        run.check_rows(MATCHES_FILE, len(texts))
        roles = [*map(_event_roles, texts)] if all(map(_has_roles, texts)) else None
        return Matches(
            list(run.library.supports), [*map(_places, texts)], [*map(_skeleton, texts)], [*map(_quotes, texts)], roles
        )

    return run.read_json(MATCHES_FILE, convert)


def open_matches(run: Run) -> Matches:
    """Like `read_matches`, but a text's entry is decoded each time that it is asked for. A map needs few of them."""
    entries = run.read(MATCHES_FILE, lambda path: msgspec.json.decode(path.read_bytes(), type=list[msgspec.Raw]))
    run.check_rows(MATCHES_FILE, len(entries))
    column = partial(_Column, run, entries)
    roles = column(_event_roles) if all(column(_has_roles)[:1]) else None
    return Matches(list(run.library.supports), column(_places), column(_skeleton), column(_quotes), roles)


@dataclass(frozen=True)
class _Column(Sequence[Any]):
    run: Run
    entries: list[msgspec.Raw]
    convert: Callable[[list[Any]], Any]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, row: int | slice) -> Any:
        if isinstance(row, slice):
            return replace(self, entries=self.entries[row])
        entry = self.entries[row]
        with self.run.reading(MATCHES_FILE):
            return self.convert(msgspec.json.decode(entry))


def _places(entry: list[Any]) -> list[Any]:
    return [*map(tuple, entry[0])]


def _skeleton(entry: list[Any]) -> list[Any]:
    return [*map(tuple, entry[1])]


def _quotes(entry: list[Any]) -> list[Any]:
    return entry[2:4]


def _has_roles(entry: list[Any]) -> bool:
    return len(entry) > 4


def _event_roles(entry: list[Any]) -> list[EventRoles]:
    """`intern` keeps one copy of each name in memory, and refuses a value that is not text."""
    return [
        EventRoles(intern(action), tuple((role, intern(name)) for role, name in roles)) for action, roles in entry[4]
    ]
