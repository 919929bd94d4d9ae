"""Phrases for notes and error messages."""

from collections.abc import Iterable
from itertools import islice

from segcl_core.translation import _


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}" if number else f"no {noun}s"


def duration(seconds: float) -> str:
    """An estimate, rounded."""
    if seconds < 55:
        return _("{count} s").format(count=max(1, round(seconds)) if seconds < 10 else round(seconds / 5) * 5)
    if seconds < 90 * 60:
        return _("{count} min").format(count=round(seconds / 60))
    return _("{count} h").format(count=f"{seconds / 3600:.1f}")


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first `most` items, separated by commas. A long item is shortened."""
    shown = [text if len(text) <= 60 else f"{text[:59]}…" for text in map(str, islice(items, most + 1))]
    return ", ".join(shown[:most]) + (", …" if len(shown) > most else "")
