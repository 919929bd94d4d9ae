"""Exercises on the demo corpora. tests/teaching/test_exercises.py checks each text's claims, over three seeds."""

from dataclasses import dataclass, field
from typing import Any

from segcl_core.parsing.languages import Language
from segcl_core.translation import N_


@dataclass(frozen=True)
class Exercise:
    title: str
    question: str
    look_for: str  # true on both demo corpora
    settings: dict[str, Any]
    control: dict[str, Any] = field(default_factory=dict)  # the control run's settings; none for the built-in run
    on_corpus: dict[Language, str] = field(default_factory=dict)  # what is true on one demo corpus only


_NARROW_BAND = {"eta": 0.2, "theta": 0.1}  # at the usual margins, few negatives reach the bound

EXERCISES = {
    "no-margin": Exercise(
        N_("No margin"),
        N_("What is left to learn if η is 0?"),
        N_(
            "Compare the **Curves**. A triplet is *active* if it misses the margin, and only then does the triplet "
            "loss have a gradient. At the start, nearly all triplets are active in the control run, but fewer than a "
            "quarter in this run. The upper bound is now at θ, so it pulls back negatives that were at a good "
            "distance: the gap between negative and positive shrinks, while it grows in the control run. The demo is "
            "easy, so the five-shot score moves by less than three points in both runs."
        ),
        {"eta": 0.0},
    ),
    "no-upper-bound": Exercise(
        N_("No upper bound"),
        N_("Where do the negatives go if nothing holds them back?"),
        N_(
            "Both runs use small margins, because few negatives reach the bound at the default margins. Compare the "
            "**Distances**. In the control run, the bound pulls the negatives in towards η + θ. Without the bound they "
            "stay out, and the mean gap between negative and positive ends at least a quarter larger. But the "
            "five-shot scores differ by less than two points. The Benchmark page’s ablations agree: at the default "
            "margins, removing the bound changes that score by less than a point."
        ),
        _NARROW_BAND | {"w_upper": 0.0},
        _NARROW_BAND,
    ),
    "no-skeleton": Exercise(
        N_("No skeleton"),
        N_("Does gSpan’s skeleton make a better positive than the whole graph?"),
        N_(
            "The event positive is now the mean of all nodes. The five-shot scores differ by less than two points: "
            "sorting texts by topic does not need the skeleton. The Benchmark page’s ablations agree: even a random "
            "skeleton costs less than two points. Change the seed to see how much the scores vary by chance."
        ),
        {"skeleton": "all"},
    ),
    "own-text-only": Exercise(
        N_("No related texts"),
        N_("Do related texts help in training or in the readout?"),
        N_(
            "This run uses no related texts, in the event positive or in the readout. Compare the **Scores**. In the "
            "control run, training pulls texts on one topic together, so uniformity rises more than twice as much as "
            "in this run. In the Benchmark page’s ablations, related texts add more than a point to the five-shot "
            "score on every corpus."
        ),
        {"related_texts": 1},
        on_corpus={
            "en": N_(
                "On the English demo, this run’s five-shot score is lower. But it is even lower before training "
                "(the numbers in brackets), so the difference comes from the readout."
            ),
            "zh": N_(
                "On the smaller Chinese demo, the five-shot scores differ by less than three points, both before and "
                "after training. So a gain on one corpus need not appear on another: try the English demo too."
            ),
        },
    ),
    "paper": Exercise(
        N_("Paper against default"),
        N_("Does a loss that falls further mean better embeddings?"),
        N_(
            "Compare the **Curves**: the paper preset’s total loss falls to less than a third, while the control’s "
            "does not even halve. But its five-shot score stays more than five points below the control’s, even below "
            "the control’s before training. The inputs and the readout matter more than the loss."
        ),
        {"preset": "paper"},
    ),
}
