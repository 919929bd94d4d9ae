"""Draws that a link can repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import torch

_LOCK = Lock()  # torch has one random state, and each visitor's page runs in a thread


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with _LOCK, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield
