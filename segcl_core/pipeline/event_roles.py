"""A text's events cut down to what can be compared across texts: the main words of each action and party."""

import re
from collections import defaultdict

from segcl_core.events.event import Event, Party
from segcl_core.events.role import Role
from segcl_core.graph.structure import Graph, Node
from segcl_core.skeleton.selection import Skeleton

MOST_EVENTS = 40  # of one text
MOST_ROLES = 8  # of one event
LONGEST_NAME = 60  # characters
_UNNAMED = ("", "NUMBER", "MONEY")  # node labels; "he" or "million" in two texts need not mean the same thing
_TIME_PREPOSITION = re.compile(r"^(?:(?:on|in|at) |[在于])(?=.)", re.IGNORECASE)


def event_roles(graph: Graph, skeleton: Skeleton) -> list[Event]:
    """The skeleton's events, most central first, and then the others in reading order.

    A passive sentence gives the same result as its active. "Ann is a pilot" has no roles and is left out.
    """
    roles: dict[int, list[Party]] = defaultdict(list)  # by predicate node
    for edge in graph.edges:
        if edge.role and edge.role != "other":
            verb, party = (edge.target, edge.source) if edge.reason == "subject" else (edge.source, edge.target)
            name = _name(graph.nodes[party], edge.role)
            roles[verb] += [Party(edge.role, name)] if name else []
    central = [graph.triples[block] for ranked in skeleton.events for block in ranked.blocks]
    verbs = [triple.predicate for triple in (*central, *graph.triples) if triple and triple.predicate in roles]
    events = (_event(graph.nodes[verb], sorted(set(roles[verb]))[:MOST_ROLES]) for verb in verbs)
    return list(dict.fromkeys(events))[:MOST_EVENTS]


def _event(verb: Node, parties: list[Party]) -> Event:
    return Event(action=verb.key.removeprefix("to ")[:LONGEST_NAME], stance=verb.stance, parties=tuple(parties))


def _name(node: Node, role: Role) -> str:
    """An entity's name or a phrase's main word. A time keeps its words, because "last week" is not "next week"."""
    if role == "time":
        return _TIME_PREPOSITION.sub("", node.text)[:LONGEST_NAME]
    return "" if node.label in _UNNAMED else node.key[:LONGEST_NAME]
