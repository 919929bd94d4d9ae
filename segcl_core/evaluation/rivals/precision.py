"""Matrix products in bfloat16, for the baselines. Where the processor has it, they are several times faster."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from segcl_core.support.devices import has_bfloat16


def mixed_precision(device: torch.device) -> torch.autocast:
    """The layers give bfloat16. The weights stay in float32."""
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device))


@contextmanager
def fast_products(device: torch.device) -> Iterator[None]:
    """All tensors stay in float32, and are rounded only inside a product."""
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("medium" if has_bfloat16(device) else before)
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)
