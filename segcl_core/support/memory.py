"""Explain a lack of memory, and manage freed memory."""

import ctypes
import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_TORCH_WORDS = re.compile("out of memory|t allocate memory|not enough memory|ALLOC_FAILED")
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's names


@contextmanager
def memory_advice() -> Iterator[None]:
    """Turn an out-of-memory error into advice for the user. This also works as a decorator."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if not _TORCH_WORDS.search(str(error)) and not isinstance(error, MemoryError):
            raise
        raise SEGCLError(
            N_(
                "The device ran out of memory. Lower the batch size, the dimensions or the number of negatives, close "
                "other programs that use the device, or choose another device."
            )
        ) from error


def reuse_freed_memory() -> None:
    """Let this process keep up to 256 MB that it has freed. Linux would take it back after each training step."""
    if platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_MMAP_THRESHOLD, 2**25)
        set_option(_M_TRIM_THRESHOLD, 2**28)


def return_freed_memory() -> None:
    """Give Linux back the freed gaps between the objects that are still in use. They can add up to gigabytes."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
