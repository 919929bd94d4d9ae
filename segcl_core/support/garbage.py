"""Run Python's cycle collector less often while millions of small objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 100_000  # between two collections; with Python's usual 700, they take a quarter of the time


@contextmanager
def fewer_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS:  # another thread has raised it, or the collector is off
        yield
        return
    gc.set_threshold(_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For the large imports of a command. No collection looks at their objects, not even that at the exit."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        if not gc.get_freeze_count():  # only once, since frozen garbage is never freed
            gc.freeze()
    finally:
        if was_enabled:
            gc.enable()
