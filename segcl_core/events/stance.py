"""Whether a text asserts an event. It does only where the grammar shows it; any other event has a stance."""

from typing import Literal

from segcl_core.translation import N_

Stance = Literal[
    "", "denied", "planned", "supposed", "asked", "possible", "urged", "alleged", "rumoured", "unconfirmed", "claimed"
]
"""The empty stance is that of a fact. Only a node of the graph is "claimed": an event names its source instead."""

TITLES: dict[str, str] = {
    "denied": N_("did not happen"),
    "planned": N_("planned"),
    "supposed": N_("supposed"),
    "asked": N_("asked"),
    "possible": N_("possible"),
    "urged": N_("urged"),
    "alleged": N_("alleged"),
    "rumoured": N_("rumoured"),
    "unconfirmed": N_("unconfirmed"),
    "claimed": N_("claimed"),
}


def is_uncertain(stance: str) -> bool:
    return stance not in ("", "denied", "planned", "claimed")


def within(outer: Stance, inner: Stance) -> Stance:
    """The stance of what has the stance `inner` in a clause that has the stance `outer`."""
    if not outer or not inner or outer == inner != "denied":
        return outer or inner
    return outer if is_uncertain(outer) else inner if is_uncertain(inner) else "unconfirmed"


def stances(**words: str) -> dict[str, Stance]:
    """For a lexicon: the stance that each word gives. Those under `stated` keep a fact a fact."""
    named = (("" if name == "stated" else name, listed) for name, listed in words.items())
    return {word.replace("_", " "): stance for stance, listed in named for word in listed.split()}  # type: ignore[misc]


def marked(stance: str, words: str) -> str:
    """For a reader or a label: "(supposed) sells". The result is never taken apart again."""
    return f"({stance}) {words}" if stance else words
