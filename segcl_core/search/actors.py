"""What a table of events says about one actor."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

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
    """The actor of `query`, within its other filters. Its target limits only what the actor did."""
    did = table.matching(query)
    underwent = table.matching(replace(query, actor="", target=query.actor))
    named = table.parties[(table.parties["type"] != "") & (table.parties["name"] != table.name_of(query.actor))]
    acts, suffers, role = did[named["event"]], underwent[named["event"]], named["role"].to_numpy()
    links = np.select([acts & (role == "target"), suffers & (role == "actor"), acts | suffers], [0, 1, 2], -1)
    counts = pd.DataFrame(links[:, None] == np.arange(3), named["name"], ["towards", "from", "with"])
    partners = counts[links >= 0].groupby(level=0).sum()
    order = np.argsort(-partners.sum(axis=1).to_numpy(), kind="stable")
    return Actor(did, underwent, partners.iloc[order], *_timeline(table, did, underwent))


def commonest(table: EventTable, events: Mask, column: str, count: int) -> pd.Series:
    """The commonest lemmas of some events, or their commonest parties in a role, with their counts."""
    if column == "lemma":
        return table.events["lemma"][events].value_counts().head(count)
    parties = table.parties[(table.parties["role"] == column) & events[table.parties["event"]]]
    return parties["name"][parties["type"] != ""].value_counts().head(count)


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
