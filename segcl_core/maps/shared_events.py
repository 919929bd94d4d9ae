"""What two texts share: events, roles and words. The map lists them under each neighbour of a text."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple
from unicodedata import east_asian_width

from segcl_core.events.event import Event
from segcl_core.events.stance import marked
from segcl_core.pipeline.event_roles import MOST_EVENTS
from segcl_core.translation import _

Share = Callable[[str], float]
"""The share of a run's texts that contain one of the `role_terms`. It is never 0."""

_COMMON = 0.1  # an action in a larger share of the texts, such as "say", tells little about one text
_LINE = 52  # the width of a short line, in Latin letters
_MOST_WORDS = 3
_EVENT, _EXCHANGE = "both", "exchanged roles"


class Shared(NamedTuple):
    """One part of the line under a neighbour, such as "both: police → arrest" or "actor: police"."""

    kind: str
    value: str


@dataclass(frozen=True)
class Reason:
    shared: list[Shared]  # the strongest evidence first
    remark: str = ""  # says what the texts do not share


class _Evidence(NamedTuple):
    shared: Shared
    terms: frozenset[str]  # the `role_terms` that it states
    is_event: bool = False  # false also for an event whose action is common


def role_terms(events: Sequence[Event]) -> set[str]:
    """A text's actions and roles as terms that can be counted: "action: arrest", "actor: police"."""
    return {_term(role, name) for event in events for role, name in _roles(event)}


def shared_events(first: Sequence[Event], second: Sequence[Event], share: Share) -> list[Shared]:
    """Shared and reversed events, then shared roles. In each group, what fewer texts contain comes first.

    An event whose action is common is ranked among the roles. What an earlier entry states is not repeated.
    """

    def strength(evidence: _Evidence) -> tuple[bool, float]:
        return evidence.is_event, -math.fsum(math.log(share(term)) for term in evidence.terms)

    found = [*_same_events(first, second, share), *_exchanges(first, second), *_same_roles(first, second)]
    listed: list[Shared] = []
    stated: list[frozenset[str]] = []
    for evidence in sorted(found, key=strength, reverse=True):
        if not any(evidence.terms <= terms for terms in stated):
            listed.append(evidence.shared)
            stated.append(evidence.terms)
    return listed


def short_reason(
    first: Sequence[Event] | None, second: Sequence[Event] | None, words: Sequence[str], share: Share
) -> Reason:
    """As much of the evidence as fits a short line.

    `words` are the shared words, the rarest first. The events are None if the run was stored without them.
    """
    if first is None or second is None:
        return Reason(_with_words([], words), "" if words else _("no shared word was found"))
    if not (found := shared_events(first, second, share)):
        return Reason(_with_words([], words), _nothing_shared(bool(words), MOST_EVENTS in (len(first), len(second))))
    line: list[Shared] = []
    for shared in found:
        if not _is_common_action(shared, share) and (not line or _fits(_joined(line, shared))):
            line = _joined(line, shared)
    if not line:  # the texts share only common actions, and their rare words say more
        return Reason(_with_words(found[:1], words)[::-1])
    return Reason(_with_words(line, words))


def _nothing_shared(has_words: bool, is_cut: bool) -> str:
    if not is_cut:
        return _("no shared event or role") if has_words else _("no shared event, role or word was found")
    if has_words:
        return _("no shared event or role among the first {count} events").format(count=MOST_EVENTS)
    return _("no shared event, role or word was found among the first {count} events").format(count=MOST_EVENTS)


def _same_events(first: Sequence[Event], second: Sequence[Event], share: Share) -> Iterator[_Evidence]:
    """Two events are the same if they have the same action, and an actor or a target in common."""
    for one, other in product(first, second):
        if (action := _action(one)).casefold() != _action(other).casefold():
            continue
        terms = role_terms([other])
        same = Event(parties=tuple(party for party in one.parties if _term(party.role, party.text) in terms))
        actors, targets = (", ".join(same.names(role)) for role in ("actor", "target"))
        if actors or targets:
            stated = {_term(role, name) for role in ("actor", "target") for name in same.names(role)}
            text = " → ".join(filter(None, (actors or "…", action, targets)))
            is_rare = share(_term("action", action)) <= _COMMON
            yield _Evidence(Shared(_EVENT, text), frozenset({_term("action", action), *stated}), is_rare)


def _exchanges(first: Sequence[Event], second: Sequence[Event]) -> Iterator[_Evidence]:
    """The actor of an event in one text is the target of an event in the other text, and the other way round."""
    ones, others = _directed(first), _directed(second)
    reversed_pairs = {(target, actor) for actor, _action, target in others.keys() - ones.keys()}
    for (actor, action, target), names in ones.items():
        if (actor, target) in reversed_pairs and (actor, action, target) not in others:
            text, terms = " ⇄ ".join(names), {_term("actor", actor), _term("target", target)}
            if (target, action, actor) in others:
                text, terms = f"{text} ({action})", {*terms, _term("action", action)}
            yield _Evidence(Shared(_EXCHANGE, text), frozenset(terms), is_event=True)


def _directed(events: Sequence[Event]) -> dict[tuple[str, str, str], tuple[str, str]]:
    """Each actor, action and target in lower case, with the two names as they are written."""
    return {
        (actor.casefold(), _action(event).casefold(), target.casefold()): (actor, target)
        for event in events
        for actor, target in product(event.names("actor"), event.names("target"))
        if actor.casefold() != target.casefold()
    }


def _same_roles(first: Sequence[Event], second: Sequence[Event]) -> Iterator[_Evidence]:
    terms = role_terms(second)
    for event in first:
        for role, name in _roles(event):
            if _term(role, name) in terms:
                yield _Evidence(Shared(role, name), frozenset([_term(role, name)]))


def _roles(event: Event) -> list[tuple[str, str]]:
    return [*((party.role, party.text) for party in event.parties), ("action", _action(event))]


def _action(event: Event) -> str:
    return marked(event.stance, event.action)


def _joined(line: list[Shared], new: Shared) -> list[Shared]:
    """Two names in the same role are listed together: "actor: police, judge"."""
    if new.kind in (_EVENT, _EXCHANGE) or all(shared.kind != new.kind for shared in line):
        return [*line, new]
    return [Shared(kind, f"{value}, {new.value}" if kind == new.kind else value) for kind, value in line]


def _with_words(line: list[Shared], words: Sequence[str]) -> list[Shared]:
    """Add the shared words that the line does not show yet, as far as there is room."""
    shown = " ".join(shared.value for shared in line).casefold()
    new = [word for word in words if word not in shown]
    for count in range(min(len(new), _MOST_WORDS), 0, -1):
        longer = [*line, Shared("words", ", ".join(new[:count]))]
        if not line or _fits(longer):
            return longer
    return line


def _is_common_action(shared: Shared, share: Share) -> bool:
    return shared.kind == "action" and share(_term(*shared)) > _COMMON


def _fits(line: Sequence[Shared]) -> bool:
    text = " · ".join(f"{kind}: {value}" for kind, value in line)
    return sum(1 + (east_asian_width(character) == "W") for character in text) <= _LINE


def _term(role: str, name: str) -> str:
    return f"{role}: {name.casefold()}"
