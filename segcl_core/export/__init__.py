"""Results as files for other tools. The app and the command line both name an export by its file name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

Source = TypeVar("Source")


@dataclass(frozen=True)
class Export(Generic[Source]):
    about: str
    make: Callable[[Source], bytes]
