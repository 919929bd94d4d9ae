"""SE-GCL: event-based graph contrastive learning for text.

The names in `__all__` and the `segcl` command are the public interface. The modules are internal.
"""

from typing import TYPE_CHECKING

from segcl_core.errors import SEGCLError

if TYPE_CHECKING:
    from segcl_core.estimator import SEGCL

__all__ = ["SEGCL", "SEGCLError"]


def __getattr__(name: str) -> type:
    """Import the estimator on first use: it brings in spaCy and torch, which many commands do without."""
    if name != "SEGCL":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from segcl_core.estimator import SEGCL

    return SEGCL
