"""The reversal test: does an embedding know who did it to whom?

Its sentences come in threes: an event, the same event in other words, and that rewording with the parties exchanged.
The last two have the same words, so a bag of words cannot tell them apart.
"""

from itertools import cycle, product

import numpy as np
from sklearn.metrics.pairwise import cosine_similarity

from segcl_core.corpus import Corpus, Document
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.measures import Vectors
from segcl_core.translation import N_

_LEAD = 0.01  # the same event must be nearer by this cosine
_MODEL_WRITTEN = {  # the active and the passive sentence, pairs of parties, and verbs
    "en": (
        ("The {actor} {verb} the {target} yesterday.", "The {target} was {verb} by the {actor} yesterday."),
        [("driver", "cyclist"), ("union", "airline"), ("mayor", "builder"), ("coach", "referee"), ("school", "parent")],
        ["accused", "warned", "thanked", "followed", "rescued", "ignored"],
    ),
    "zh": (
        ("{actor}今天{verb}了{target}。", "{target}今天被{actor}{verb}了。"),
        [("司机", "乘客"), ("工会", "工厂"), ("市长", "记者"), ("教练", "裁判"), ("学校", "家长")],
        ["警告", "投诉", "拒绝", "跟踪", "举报", "欺骗"],
    ),
}


def built_in_threes(language: str) -> Corpus:
    templates, pairs, verbs = _MODEL_WRITTEN[language]
    texts = []
    for ((a, b), verb), (first, second) in zip(product(pairs, verbs), cycle([templates, templates[::-1]])):
        wordings = ((first, a, b), (second, a, b), (second, b, a))
        texts += [template.format(actor=actor, verb=verb, target=target) for template, actor, target in wordings]
    return Corpus(N_("the built-in sentences"), tuple(Document(row, text) for row, text in enumerate(texts)))


def check_threes(threes: Corpus) -> None:
    if len(threes.documents) % 3:
        raise SEGCLError(
            N_(
                "{name} has {count} texts. The reversal test needs them in threes: a sentence, "
                "the same event in other words, and that rewording with the two parties exchanged."
            ).format(name=threes.name, count=len(threes.documents))
        )


def reversal_score(vectors: Vectors) -> float:
    """The percentage of threes in which the first sentence is nearer to the second than to the third."""
    same, exchanged = (cosine_similarity(vectors[0::3], vectors[start::3]).diagonal() for start in (1, 2))
    return 100 * float(np.mean(same - exchanged > _LEAD))
