"""Show progress on stderr."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from tqdm import tqdm

from segcl_core.support.progress import Progress, silent


class ProgressBars:
    """One bar for each stage."""

    def __init__(self, delay: float = 0) -> None:
        self._delay = delay  # a stage that takes fewer seconds gets no bar
        self._bar: Any = None
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self.close()
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                total=total,
                delay=self._delay,
                bar_format=None if total else "{desc} [{elapsed}]",
                mininterval=0.1 if _is_watched() else 5,
            )
        self._bar.update(done - self._bar.n)
        if total and done == total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._stage = None, ""


@contextmanager
def showing_progress(verbose: bool | None) -> Iterator[Progress]:
    """With None, slow stages get a bar in a terminal or a notebook."""
    with closing(ProgressBars(delay=0 if verbose else 1)) as bars:
        yield bars if verbose or (verbose is None and _is_watched()) else silent


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
