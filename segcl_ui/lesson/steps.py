"""The lesson's steps, in order."""

from segcl_ui.lesson import graph_steps, search_step
from segcl_ui.lesson.slide import Scene, Slide

STEPS = ("Events", "Graph", "gSpan", "Anchor", "Positives", "Negatives", "Losses", "Readout")


def make_slide(step: int, scene: Scene) -> Slide:
    """From 1. The first steps load no model."""
    first = (graph_steps.events, graph_steps.graph, search_step.gspan)
    if step <= len(first):
        return first[step - 1](scene)
    from segcl_ui.lesson import loss_steps, model_steps, trial

    later = (model_steps.anchor, model_steps.positives, loss_steps.negatives, loss_steps.losses, model_steps.readout)
    return trial.with_model(later[step - 1 - len(first)], scene)
