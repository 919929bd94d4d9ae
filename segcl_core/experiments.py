"""Ready experiments on the English demo corpus."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Experiment:
    title: str
    question: str
    look_for: str
    settings: dict[str, Any]
    control: dict[str, Any] = field(default_factory=dict)  # the run to compare with; by default the built-in one


EXPERIMENTS = {
    "no-margin": Experiment(
        "No margin",
        "What is left to learn if η is 0?",
        "Compare the share of triplets that are still active, and how far the texts move in the replay.",
        {"eta": 0.0},
    ),
}
