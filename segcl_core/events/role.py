"""The part that a phrase has in an event. The model reads this too, and must not need what the rules import."""

from typing import Literal

Role = Literal["actor", "target", "time", "place", "other"]
"""The actor does the event, and the target is who or what it is done to, in active and passive sentences alike."""
