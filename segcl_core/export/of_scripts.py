"""Scripts as JSON and as a table."""

from collections.abc import Iterator
from typing import Any

from segcl_core.export.cells import as_csv
from segcl_core.export.pattern_shape import code_lines
from segcl_core.skeleton.codes import Code
from segcl_core.skeleton.scripts import Scripts
from segcl_core.skeleton.scripts.mining import pattern_parties

_ROLES = ("actor", "target")


def describe_pattern(code: Code) -> str:
    """Example: "police → arrest → X; charge → X". A letter is a party that the pattern says no more of."""
    slots: dict[str, dict[str, str]] = {}
    letters = iter("XYZW")
    for filled, label in pattern_parties(code):
        name = label or next(letters)
        for verb, role in filled:
            slots.setdefault(verb, {})[role] = name
    return "; ".join(
        " → ".join(filter(None, (own.get("actor"), verb, own.get("target")))) for verb, own in slots.items()
    )


def scripts_as_json(scripts: Scripts) -> Iterator[dict[str, Any]]:
    for script in scripts.scripts:
        steps = [
            {"action": script.action(step), "support": step.support, "verbs": step.verbs}
            | {role: script.label(step, role) for role in _ROLES}
            | {"parties": step.parties, "examples": [event.line for event in step.examples]}
            for step in script.steps
        ]
        patterns = [
            {"pattern": describe_pattern(code), "support": support, "code": " ".join(code_lines(code))}
            for code, support in script.patterns
        ]
        yield {"name": script.title(), "texts": script.texts, "steps": steps, "patterns": patterns}


def scripts_as_csv(scripts: Scripts) -> bytes:
    rows = (
        (script["name"], script["texts"], number, step["actor"], step["action"], step["target"], step["support"], *rest)
        for script in scripts_as_json(scripts)
        for number, step in enumerate(script["steps"], start=1)
        for rest in [("; ".join(step["verbs"]), next(iter(step["examples"]), ""))]
    )
    return as_csv(("script", "texts", "step", "actor", "action", "target", "support", "verbs", "example"), rows)
