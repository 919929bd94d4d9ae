"""What the visitor of this browser session may see."""

from segcl_core.runs import Run, list_runs


def visible_runs() -> tuple[list[Run], list[str]]:
    """The visitor's runs, newest first, then the built-in ones; and what is wrong with any that do not open."""
    return list_runs()
