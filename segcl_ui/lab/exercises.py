"""Pairs of methods to compare, each with a question. tests/teaching/test_claims.py checks every answer."""

from dataclasses import dataclass, replace

from segcl_core.methods.method import METHODS, Method
from segcl_core.translation import N_


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: str
    methods: tuple[Method, Method]
    picture: str = "training"
    communities: tuple[float, int] | None = None  # their homophily and noise; None for a demo corpus


_BGRL, _SEGCL, _HEADLESS = METHODS["BGRL"], METHODS["SE-GCL"], replace(METHODS["GRACE"], head=False)

EXERCISES = {
    "homophily": Exercise(
        N_("Does message passing always help?"),
        N_(
            "Only where neighbours are alike. At a homophily of 35%, the edges say almost nothing of the classes, and "
            "two layers mix each node’s features with those of other classes: the probe is far below that of depth 0. "
            "Now raise the homophily to 80%, and two layers win."
        ),
        (METHODS["GRACE"], replace(METHODS["GRACE"], depth=0)),
        communities=(0.35, 6),
    ),
    "views": Exercise(
        N_("Does a damaged copy of a sentence still say the same thing?"),
        N_(
            "Often it does not. Press **Draw again** a few times: GraphCL’s copies lose the actor or the negated verb, "
            "and the loss still treats the two copies as one meaning. SE-GCL leaves the graph whole. This is the "
            "paper’s argument. A topic label hardly depends on such details, so the linear probe does not test it."
        ),
        (METHODS["GraphCL"], _SEGCL),
        "views",
    ),
    "collapse": Exercise(
        N_("Remove the negatives. The loss falls almost to zero: is that good?"),
        N_(
            "No. With positives only, the encoder gives every text almost the same vector. Alignment is then perfect, "
            "but uniformity rises to almost 0 and the effective rank falls below 4. This is collapse. InfoNCE has the "
            "same views and a much higher loss, and its negatives keep the texts apart. The linear probe may miss a "
            "collapse, because it can still read the tiny differences that are left."
        ),
        (METHODS["GRACE"], replace(METHODS["GRACE"], objective="positives")),
    ),
    "bootstrap": Exercise(
        N_("BGRL has no negatives either. Does it collapse?"),
        N_(
            "No: its effective rank stays above 15. Views and encoder are the same on both sides. BGRL adds a "
            "predictor after the anchor, and takes the positive from a moving average of the encoder, which gets no "
            "gradient. So the two sides of a pair cannot simply move towards each other."
        ),
        (_BGRL, replace(_BGRL, objective="positives")),
    ),
    "temperature": Exercise(
        N_("What does a low temperature do?"),
        N_(
            "It gives most of the softmax’s weight to the nearest negatives, and pushes those away. At τ = 0.1 the "
            "texts spread more evenly than at τ = 1: uniformity is lower, and the effective rank is higher. The "
            "projection head is off here, so that the loss acts on the encoder’s own output."
        ),
        (replace(_HEADLESS, temperature=0.1), replace(_HEADLESS, temperature=1.0)),
    ),
    "depth": Exercise(
        N_("Are eight layers better than none?"),
        N_(
            "Not on these graphs. Each layer averages a node with its neighbours, so after eight layers linked nodes "
            "are almost equal: smoothness is above 0.9, against less than 0.4 without message passing. The effective "
            "rank is lower too. This is over-smoothing. The values at epoch 0 show that it needs no training."
        ),
        (_SEGCL, replace(_SEGCL, depth=8)),
    ),
    "start": Exercise(
        N_("SE-GCL’s linear probe is above GRACE’s. Does that prove its loss is better?"),
        N_(
            "No. Look at epoch 0: on average over seeds, SE-GCL’s encoder is ahead before any training, because it has "
            "no message passing. The test set is also small, so the probe moves by several points from seed to seed. "
            "Change one part at a time, and try several seeds."
        ),
        (METHODS["GRACE"], _SEGCL),
    ),
}
