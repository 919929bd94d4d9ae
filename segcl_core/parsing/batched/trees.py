"""Find dependency trees by spaCy's moves: the non-monotonic arc-eager system of Honnibal and Johnson (2015)."""

from itertools import product
from typing import Any

import numpy as np

from segcl_core.parsing.batched.networks import MoveScorer

_KINDS = "SDLRB"  # spaCy's names of the five kinds of move below
_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_BELOW = 3  # cells with "no token" under each stack and buffer, since a state shows the top three of its stack


class TreeFinder:
    def __init__(self, component: Any) -> None:
        self._scorer = MoveScorer(component)
        self._kinds = np.array([_KINDS.index(kind) for kind in self._scorer.kinds])
        self._root = component.vocab.strings.add("ROOT")
        cases = product((False, True), repeat=4)
        allowed = np.array([(shift, reduce, arc, arc, cut) for shift, reduce, arc, cut in cases])
        self._penalties = self._scorer.penalties(allowed[:, self._kinds])

    def __call__(self, vectors: np.ndarray, lengths: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's distance to its head, and its relation.

        `starts` is 1 where a sentence must start, -1 where none may, and 0 where the parser decides.
        """
        inputs, states = self._scorer.inputs(vectors), _States(lengths, starts)
        while len(seen := states.seen()):
            moves = self._scorer.best(inputs, seen, self._penalties[states.allowed(seen)])
            states.move(seen, self._kinds[moves], self._scorer.labels[moves])
        heads, tokens = states.head[:-1], np.arange(len(vectors))
        return np.where(heads < 0, 0, heads - tokens), np.where(heads < 0, np.uint64(self._root), states.relation[:-1])


class _States:
    """Every text's stack and buffer, and the arcs so far. Tokens are numbered through all texts; -1 is none."""

    def __init__(self, lengths: np.ndarray, starts: np.ndarray) -> None:
        count, text = int(lengths.sum()), np.repeat(np.arange(len(lengths)), lengths)
        self.stack, self.buffer = np.full((2, count + _BELOW * len(lengths)), -1)
        self.buffer_top = (lengths + _BELOW).cumsum() - 1  # each has its top at the higher end
        self.stack_top = self.buffer_top - lengths
        self.buffer[self.buffer_top[text] - np.arange(count) + (lengths.cumsum() - lengths)[text]] = np.arange(count)
        # For each token, and then for "no token":
        self.head, self.left_child, self.right_child, self.elder_sibling = np.full((4, count + 1), -1)
        self.relation = np.zeros(count + 1, np.uint64)
        self.starts = np.append(starts, 1)
        self.is_put_back = np.zeros(count + 1, bool)

    def seen(self) -> np.ndarray:
        """Forget the finished texts. For each other text, give the eight tokens that the network reads."""
        unfinished = (self.stack[self.stack_top] >= 0) | (self.buffer[self.buffer_top] >= 0)
        self.stack_top, self.buffer_top = self.stack_top[unfinished], self.buffer_top[unfinished]
        seen = np.empty((8, len(self.stack_top)), int)
        seen[:2] = self.buffer[self.buffer_top - np.arange(2)[:, None]]
        seen[2:5] = self.stack[self.stack_top - np.arange(3)[:, None]]
        seen[5:7], seen[7] = self.left_child[seen[:3:2]], self.right_child[seen[2]]
        return seen.T

    def allowed(self, seen: np.ndarray) -> np.ndarray:
        """Four bits for each text: whether it may shift, reduce, make an arc, and break the sentence."""
        front, second, top, under = seen.T[:4]
        starts, has_top = self.starts[front], top >= 0
        arc = has_top & (starts != 1)
        shift = ~has_top | arc & (second >= 0) & ~self.is_put_back[front]
        reduce = has_top & ((under >= 0) | (starts != -1))
        cut = (second == front + 1) & (self.starts[second] == 0)
        return 8 * shift + 4 * reduce + 2 * arc + cut

    def move(self, seen: np.ndarray, kinds: np.ndarray, labels: np.ndarray) -> None:
        front, second, top, under = seen.T[:4]
        left, right, reduce = kinds == _LEFT, kinds == _RIGHT, kinds == _REDUCE
        push, put_back = right | (kinds == _SHIFT), reduce & (self.head[top] < 0) & (under >= 0)

        head, child = front[left], top[left]
        self.right_child[self.head[child]] = self.elder_sibling[child]  # a child that had a head leaves it
        self.head[child], self.relation[child], self.left_child[head] = head, labels[left], child
        self.is_put_back[head] = False

        head, child = top[right], front[right]
        self.elder_sibling[child] = self.right_child[head]
        self.head[child], self.relation[child], self.right_child[head] = head, labels[right], child

        self.starts[second[kinds == _BREAK]] = 1
        self.is_put_back[top[put_back]] = True
        self.stack_top = self.stack_top + push - (left | reduce)
        self.buffer_top = self.buffer_top + put_back - push
        self.stack[self.stack_top[push]] = front[push]
        self.buffer[self.buffer_top[put_back]] = top[put_back]
