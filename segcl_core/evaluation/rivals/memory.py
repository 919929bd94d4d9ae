"""Refuse work that will not fit in memory. The system would kill the whole benchmark, with no error to catch."""

import psutil
import torch

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_CPU = torch.device("cpu")


def require_memory(needed: float, device: torch.device = _CPU) -> None:
    """`needed` is in bytes. A GPU is not checked, because it raises an error of its own."""
    if device.type == "cpu" and needed > (free := psutil.virtual_memory().available):
        message = N_("It needs about {needed:.1f} GB of memory, and {free:.1f} GB are free.")
        raise SEGCLError(message.format(needed=needed / 1e9, free=free / 1e9))
