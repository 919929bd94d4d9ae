"""A second process for a command, so that it can import one large library while the command imports another."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from joblib.externals.loky import ProcessPoolExecutor

_IDLE_SECONDS = 60  # then the process ends and frees its memory; new work starts another


@contextmanager
def helper_process(prepare: Callable[[], None]) -> Iterator[Executor]:
    """It calls `prepare` at once. Ctrl-C is left to the command."""
    helper = ProcessPoolExecutor(
        1, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    helper.submit(prepare)
    try:
        yield helper
    finally:
        helper.shutdown(kill_workers=True)
