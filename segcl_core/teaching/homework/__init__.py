"""Marks the tasks of examples/homework.ipynb, by comparing a student's function with the engine on hidden inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from segcl_core.errors import SEGCLError
from segcl_core.learning.seeding import seeded
from segcl_core.parsing.languages import Language
from segcl_core.teaching.homework import formulas, growing, training, views
from segcl_core.teaching.lab.embedder import NodeEmbedder
from segcl_core.translation import _, joined, speaking

TASKS: dict[str, Callable[..., str]] = {
    "gcn_layer": formulas.mark_gcn_layer,
    "drop_edges": views.mark_drop_edges,
    "info_nce": formulas.mark_info_nce,
    "bounded_triplet": formulas.mark_bounded_triplet,
    "grow": growing.mark_grow,
}
"""Each gives a hint, or nothing if the function is right."""


@dataclass(frozen=True, repr=False)
class Mark:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.message}"


def check_homework(work: Callable[..., Any] | NodeEmbedder, graph: Any = None, language: Language = "en") -> Mark:
    """`work` is a function with the name of its task, or the last task's fitted embedder, with its `graph`."""
    with speaking(language), seeded(0):
        if isinstance(work, NodeEmbedder):
            return Mark(*training.mark_training(work, graph))
        if (name := getattr(work, "__name__", "")) not in TASKS:
            raise SEGCLError(
                _("No task is called {name}. The tasks are: {tasks}.").format(name=repr(name), tasks=joined(TASKS))
            )
        try:
            hint = TASKS[name](work)
        except NotImplementedError:
            hint = _("This task is not written yet.")
        except Exception as error:  # a student's function may raise anything
            hint = _("Your function failed on a hidden input: {error}").format(error=f"{type(error).__name__}: {error}")
        return Mark(not hint, hint or _("It agrees with the engine on all hidden inputs."))
