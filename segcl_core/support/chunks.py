"""Split a sequence into parts of about the same amount of work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def by_size(items: Sequence[T], size: Callable[[T], int], full: int) -> Iterator[Sequence[T]]:
    """A part ends as soon as the sizes of its items add up to `full`."""
    start = total = 0
    for stop, item in enumerate(items, start=1):
        total += size(item)
        if total >= full or stop == len(items):
            yield items[start:stop]
            start, total = stop, 0
