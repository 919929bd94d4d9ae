"""Where the mined patterns lie in a run's texts, each text's skeleton, and the parties in its events."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from segcl_core.events.event import Event, Party
from segcl_core.events.role import Role
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.pipeline.quotes import Mention
from segcl_core.runs.run import Run
from segcl_core.runs.upgrade import upgraded_matches


class TextMatches(NamedTuple):
    """An entry of the file. A run may have been stored without the last three."""

    places: list[tuple[int, int, int]]  # a pattern's number, and where a sentence with it lies
    told: list[tuple[str, str]]  # the skeleton's quotes, each with its stance
    mentions: list[Mention] | None  # these two are the result of `quote_matches`
    quotes: list[list[int]] | None
    roles: list[tuple[str, list[tuple[Role, str]], str]] | None

    def quote(self, position: int) -> list[Mention]:
        """The sentences and words of the match `places[position]`. Without quotes, one sentence and no words."""
        if self.mentions is None or self.quotes is None:
            return [self.places[position][1:]]
        return [self.mentions[i] for i in self.quotes[position]]

    @property
    def events(self) -> list[Event] | None:
        if self.roles is None:
            return None
        return [
            Event(action=action, stance=stance, parties=tuple(Party(*party) for party in parties))
            for action, parties, stance in self.roles
        ]


class Matches(Sequence[TextMatches]):
    """A text's entry is decoded each time that it is asked for. A map needs few of them."""

    def __init__(self, run: Run) -> None:
        self._run, self.codes = run, list(run.library.supports)
        self._entries = run.read(
            MATCHES_FILE, lambda path: msgspec.json.decode(path.read_bytes(), type=list[msgspec.Raw])
        )
        run.check_rows(MATCHES_FILE, len(self._entries))

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, row: Any) -> Any:
        entry = self._entries[row]
        with self._run.reading(MATCHES_FILE):
            return msgspec.convert(upgraded_matches(json.loads(bytes(entry)), self._run.manifest.format), TextMatches)
