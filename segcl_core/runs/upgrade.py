"""Bring what an earlier release stored up to date, in memory. No other file knows an earlier format."""

import re
from typing import TYPE_CHECKING, Any, Literal

from segcl_core.corpus import Document
from segcl_core.corpus.dates import dated, dates_in

if TYPE_CHECKING:
    from torch import Tensor

FIRST_BUILT = {"demo-en": "2026-12-29T14:12:31+00:00", "demo-zh": "2026-12-29T14:13:01+00:00"}
"""The names of a built-in run's clusters are stored under this date, so they stay when the run is built again."""
_FIRST_WITH_DATES = {"run": 3, "corpus": 2}
_STANCE = re.compile(r"\(([a-z ]+)\) ")


def upgraded_manifest(stored: dict[str, Any]) -> dict[str, Any]:
    """Formats 1 and 2 hold version 1 or 2 of the model. Each is today's encoder with other options."""
    if stored["format"] >= 3:
        return stored
    is_first = stored["config"].get("model_version", 1) == 1 and not stored.get("method")
    first = {"scale": 1, "middle": 0} if stored["config"]["preset"] == "paper" else {"role_part": False}
    second = {} if stored["config"]["preset"] == "paper" or stored.get("method") else {"event_part": False}
    return (
        {"rules": 1} | stored | {"config": upgraded_config(stored["config"]), "options": first if is_first else second}
    )


def upgraded_config(stored: dict[str, Any]) -> dict[str, Any]:
    return {"vectors": "parser"} | {name: value for name, value in stored.items() if name != "model_version"}


def upgraded_weights(weights: dict[str, "Tensor"], version: int, options: dict[str, Any]) -> dict[str, "Tensor"]:
    """Version 1 of `paper` did not centre its hidden layer. That of `default` gave all roles and edges weight 1."""
    from segcl_core.features.roles import RELATIONS, ROLES

    if version >= 3 or options.keys() <= {"event_part"}:
        return weights
    if "scale" in options:
        return weights | {"mlp.1.bias": weights["mlp.1.bias"] + 0.5 * weights["mlp.1.weight"].sum(dim=1)}
    ones, width = weights["words"].new_ones, weights["words"].shape[1]
    return weights | {"inputs.role_weights": ones(len(ROLES) + 2), "relations": ones(2 * len(RELATIONS), width)}


def upgraded_documents(documents: list[Document], kind: Literal["run", "corpus"], version: int) -> list[Document]:
    return documents if version >= _FIRST_WITH_DATES[kind] else dated(documents, dates_in(documents))


def upgraded_matches(entry: list[Any], version: int) -> list[Any]:
    """Formats 1 and 2 have triples for quotes, with a stance in the predicate. Format 1 lacks the rest."""
    if version >= 3:
        return entry
    places, told, mentions, quotes, events = entry + [None] * (5 - len(entry))
    told = [
        (" · ".join(filter(None, (a, words, b))), stance) for a, text, b in told for stance, words in [_apart(text)]
    ]
    if events is not None:
        events = [(words, parties, stance) for text, parties in events for stance, words in [_apart(text)]]
    return [places, told, mentions, quotes, events]


def _apart(predicate: str) -> tuple[str, str]:
    return (found[1], predicate[found.end() :]) if (found := _STANCE.match(predicate)) else ("", predicate)
