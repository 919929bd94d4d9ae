"""What a table of events says about one actor."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from segcl_core.events.like_verbs import like
from segcl_core.search.table import EventTable, Mask, Query

_PERIODS = (("D", 60, 1), ("W", 400, 7), ("M", 2500, 31))  # the most days that each is used for, and its own days


@dataclass(frozen=True)
class Actor:
    did: Mask  # for each event
    underwent: Mask
    partners: pd.DataFrame  # by name, most events first: the actor's events "towards" it, "from" it, and "with" it
    timeline: pd.DataFrame | None  # by the first day of a period: how many events it "did" and "underwent"
    period: str  # "D", "W", "M" or "Y"


def actor_of(table: EventTable, query: Query) -> Actor:
    """The actor of `query`, within all its other filters."""
    did, underwent = table.matching(query), undergone(table, query)
    named = table.parties[(table.parties["type"] != "") & (table.parties["name"] != table.name_of(query.actor))]
    acts, suffers, role = did[named["event"]], underwent[named["event"]], named["role"].to_numpy()
    links = np.select([acts & (role == "target"), suffers & (role == "actor"), acts | suffers], [0, 1, 2], -1)
    counts = pd.DataFrame(links[:, None] == np.arange(3), named["name"], ["towards", "from", "with"])
    partners = counts[links >= 0].groupby(level=0).sum()
    order = np.argsort(-partners.sum(axis=1).to_numpy(), kind="stable")
    return Actor(did, underwent, partners.iloc[order], *_timeline(table, did, underwent))


def undergone(table: EventTable, query: Query) -> Mask:
    """What was done to the actor of `query`, within all its other filters."""
    return table.matching(replace(query, actor="")) & table.with_party("target", query.actor)


def commonest(table: EventTable, query: Query, field: str, find: Callable[[Query], Mask], count: int) -> dict[str, int]:
    """The commonest values of a filter among the events found, each with the number that it would find itself."""
    events = find(query)
    if field == "action":
        values = table.events["lemma"][events]
        commonest_of = {like(verb): verb for verb in values.value_counts().index[::-1]}  # it finds its like verbs too
        values = values[values.isin({*commonest_of.values()})]
    else:
        parties = table.parties[(table.parties["role"] == field) & events[table.parties["event"]]]
        values = parties["name"][parties["type"] != ""]
    counts = {value: int(find(replace(query, **{field: value})).sum()) for value in values.value_counts().index[:count]}
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def _timeline(table: EventTable, did: Mask, underwent: Mask) -> tuple[pd.DataFrame | None, str]:
    if table.dates is None:
        return None, ""
    dates = table.dates.take(table.rows)
    is_shown = (did | underwent) & dates["first"].notna().to_numpy()
    if not is_shown.any():
        return None, ""
    events = pd.DataFrame({"did": did, "underwent": underwent}, pd.DatetimeIndex(dates["first"]))[is_shown]
    days, vaguest = (
        (events.index.max() - events.index.min()).days,
        (dates["last"] - dates["first"])[is_shown].max().days,
    )
    period = next((period for period, most, length in _PERIODS if days <= most and vaguest < length), "Y")
    counts = events.groupby(events.index.to_period(period)).sum()
    periods = pd.period_range(counts.index.min(), counts.index.max())  # the empty ones too, so a bar is one period wide
    return counts.reindex(periods, fill_value=0).set_axis(periods.start_time), period
