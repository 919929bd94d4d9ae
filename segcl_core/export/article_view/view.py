"""Which part of an inspection is on the screen. The page and its downloads take the same view."""

from dataclasses import dataclass

from segcl_core.pipeline.article import Inspection
from segcl_core.skeleton.events import Match

FIRST_EVENTS = 7  # on the first screen


@dataclass(frozen=True)
class View:
    inspection: Inspection
    skeleton_only: bool = False
    with_context: bool = False
    chosen_step: int | None = None
    date: str = ""  # the article's

    @property
    def events(self) -> tuple[Match, ...]:
        return self.inspection.story if self.skeleton_only else self.inspection.ranked_events

    @property
    def nodes(self) -> list[int]:
        """The nodes of the last step."""
        graph = self.inspection.graph
        if self.skeleton_only:
            return sorted(self.inspection.skeleton.nodes)
        return list(range(len(graph.nodes)) if self.with_context else graph.event_nodes)

    @property
    def step(self) -> int:
        """How many events are shown. The step after the last event shows all of `nodes`."""
        statements = sum(not match.event.told.flaw and not match.is_repeat for match in self.events)  # these rank first
        opening = len(self.events) if self.skeleton_only else min(FIRST_EVENTS, statements)
        return self.chosen_step or max(1, opening)
