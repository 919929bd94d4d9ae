"""The lesson's steps in order. A step turns a `Lesson` into a `Slide`, which the app or a handout then lays out."""

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import N_
from segcl_ui.lesson.steps import graph_steps, idea, search_step
from segcl_ui.lesson.steps.slide import Slide

STEPS = (
    *(N_("Idea"), N_("Events"), N_("Graph"), N_("gSpan"), N_("Anchor")),
    *(N_("Positives"), N_("Negatives"), N_("Losses"), N_("Readout"), N_("Full model")),
)


def make_slide(step: int, lesson: Lesson) -> Slide:
    """`step` counts from 0. The first four steps need no model, so they do not import torch."""
    first = (idea.idea, graph_steps.events, graph_steps.graph, search_step.gspan)
    if step < len(first):
        return first[step](lesson)
    from segcl_ui.lesson.steps import full_model, loss_steps, model_steps

    small = (model_steps.anchor, model_steps.positives, loss_steps.negatives, loss_steps.losses, model_steps.readout)
    return (*small, full_model.full_model)[step - len(first)](lesson)
