"""The Playground's questions. tests/teaching/test_playground.py checks the claims in each answer, over three seeds."""

from dataclasses import dataclass
from typing import Any

from segcl_core.translation import N_


@dataclass(frozen=True)
class Question:
    question: str
    answer: str
    settings: dict[str, Any]  # those that differ from the Playground's defaults


QUESTIONS = {
    "no-margin": Question(
        N_("Set η to 0. What keeps the texts apart now?"),
        N_(
            "Very little. The triplet loss now asks only that a negative is no closer than the positive. With the "
            "other controls at their defaults, the loss falls to zero while the nearest texts are far closer together "
            "than at η = 1. Even all nodes at one point would have no loss. This is called *collapse*, and the margin "
            "is what rules it out."
        ),
        {"eta": 0.0},
    ),
    "no-upper-bound": Question(
        N_("Set Wᵤ to 0. What was the upper bound doing?"),
        N_(
            "It kept the negatives inside the outer ring. A plain triplet loss is content with a negative at any "
            "distance beyond the margin. With the other controls at their defaults, some negatives now end far outside "
            "that ring, and the nodes of a text stay more spread out."
        ),
        {"w_upper": 0.0},
    ),
    "narrow-band": Question(
        N_("With four texts, make θ smaller than η. Why does the loss stay above zero?"),
        N_(
            "Take one node of each text. Among any four points in a plane, some three make an angle of 90° or more. If "
            "its two sides have squared lengths of at least η, then the opposite side is longer than each of them by "
            "at least η, again in squared length. But the band between the rings is only θ wide. So while the triplet "
            "loss and the upper bound both have a weight, no layout is free of loss. At η = 1 and θ = 0.5, three texts "
            "fit, and four usually settle for a square."
        ),
        {"theta": 0.5},
    ),
    "merging": Question(
        N_("Set η to 3 and θ to 0, and try several seeds. Can a contrastive loss merge two texts?"),
        N_(
            "Yes. From some starts, two texts end at one point and the four texts form a triangle. That pair misses "
            "the margin, but all other pairs fit the narrow band. From other starts the texts form a square, which has "
            "a lower loss. So the triangle is a *local minimum*. The line under the picture says whether texts have "
            "merged with your settings."
        ),
        {"eta": 3.0, "theta": 0.0},
    ),
    "false-negatives": Question(
        N_("Turn on shuffled negatives. Why does the loss never settle?"),
        N_(
            "A shuffle also draws nodes of the anchor’s own text. They are *false negatives*: examples that are "
            "treated as negatives although they belong with the anchor. The triplet loss pushes them away, while the "
            "positives pull the same nodes together. In a real corpus, a text of the anchor’s own class is a false "
            "negative too, and without labels it cannot be ruled out."
        ),
        {"shuffled": True},
    ),
}
