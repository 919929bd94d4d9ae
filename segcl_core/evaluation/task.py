"""A corpus's labels as a classification task."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

if TYPE_CHECKING:
    from torch_geometric.data import Data

_TEST_SHARE = 0.3  # section 4.3
_MOST_CLASSES = 200
SEARCHED_TEXTS, VALIDATION_SHARE = 1000, 0.4  # the sample on which settings are chosen, and its part that is held out

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Task:
    labels: Rows  # a class's number for each text of the corpus; -1 for none
    train: Rows
    test: Rows
    is_given: bool  # whether the split is the corpus's own

    @property
    def classes(self) -> int:
        return int(self.labels.max()) + 1


def held_out(texts: Sequence[str], labels: Sequence[Hashable], rows: Sequence[int], share: float) -> set[int]:
    """The first of `rows` in each class, up to `share` of it. Copies of a text are all on the same side."""
    copies = defaultdict(list)
    for row in rows:
        copies[" ".join(re.findall(r"\w+", texts[row].casefold()))].append(row)
    sizes = Counter(labels[row] for row in rows)
    wanted, held = {label: round(share * size) for label, size in sizes.items()}, set()
    for group in copies.values():
        if 2 * wanted[labels[group[0]]] >= len(group):
            held.update(group)
            for row in group:
                wanted[labels[row]] -= 1
    return held


def node_task(graph: "Data") -> Task | None:
    """The split of an ordinary graph's masks, or else 70/30 within each class. None if that leaves nothing to score."""
    labels, is_given = graph.y.numpy(), "train_mask" in graph and "test_mask" in graph
    rows = np.flatnonzero(labels >= 0)
    if is_given:
        train, test = (rows[graph[mask].numpy()[rows]] for mask in ("train_mask", "test_mask"))
    else:
        shuffled = np.random.default_rng(0).permutation(rows).tolist()
        held = np.isin(rows, [*held_out([*map(str, range(len(labels)))], labels.tolist(), shuffled, _TEST_SHARE)])
        train, test = rows[~held], rows[held]
    return Task(labels, train, test, is_given) if len(test) and 2 <= len(set(labels[train])) <= _MOST_CLASSES else None


def task_of(corpus: Corpus, most: int | None = None) -> Task:
    """The corpus's own split, or else 70/30 within each class, always the same. `most` texts are sampled, if given."""
    names = [document.label for document in corpus.documents]
    rows = [row for row in np.random.default_rng(0).permutation(len(names)).tolist() if names[row]][:most]
    if not rows:
        raise SEGCLError(N_("The corpus has no labels to score against."))
    training = set(corpus.training_rows())
    if not (is_given := not training.issuperset(rows)):
        training -= held_out(corpus.texts, names, rows, _TEST_SHARE)
    train, test = ([row for row in sorted(rows) if (row in training) == side] for side in (True, False))
    classes = len({names[row] for row in train})
    if not test or not 2 <= classes <= _MOST_CLASSES:
        raise SEGCLError(
            N_(
                "Scoring needs 2 to {most} classes among the training texts, and labelled texts to test on; "
                "there are {classes} and {texts}."
            ).format(most=_MOST_CLASSES, classes=classes, texts=len(test))
        )
    numbers = {name: number for number, name in enumerate(sorted({names[row] for row in rows}))}
    return Task(np.array([numbers.get(name, -1) for name in names]), np.array(train), np.array(test), is_given)
