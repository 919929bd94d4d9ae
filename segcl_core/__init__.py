"""SE-GCL: event-based graph contrastive learning for text.

The names in `__all__` and the `segcl` command are the public interface. The modules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from segcl_core.errors import SEGCLError

if TYPE_CHECKING:
    from segcl_core.analysis import Analyses, Analysis, analyze
    from segcl_core.classifier import SEGCLClassifier
    from segcl_core.estimator import SEGCL
    from segcl_core.events.event import Event
    from segcl_core.methods.objectives import Objective
    from segcl_core.methods.views import View
    from segcl_core.teaching.homework import check_homework
    from segcl_core.teaching.lab.embedder import NodeEmbedder

__version__ = "0.2.0"
__all__ = [
    "SEGCL",
    "Analyses",
    "Analysis",
    "Event",
    "NodeEmbedder",
    "Objective",
    "SEGCLClassifier",
    "SEGCLError",
    "View",
    "__version__",
    "analyze",
    "check_homework",
]

_MODULES = {
    **dict.fromkeys(("Analyses", "Analysis", "analyze"), "analysis"),
    "Event": "events.event",
    "SEGCL": "estimator",
    "SEGCLClassifier": "classifier",
    "Objective": "methods.objectives",
    "View": "methods.views",
    "NodeEmbedder": "teaching.lab.embedder",
    "check_homework": "teaching.homework",
}


def __getattr__(name: str) -> Any:
    """Import each name on first use: they bring in spaCy or torch, which many commands do without."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
