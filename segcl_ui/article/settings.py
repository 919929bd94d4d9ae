"""The sliders of the Inspect page, which offer only values that have an effect, and a line that says what they did."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from segcl_core.config import SETTINGS, Config
from segcl_core.events.extraction import Extraction
from segcl_core.export.article_view.content import article_id
from segcl_core.graph.structure import Graph
from segcl_core.pipeline.article import Inspection
from segcl_core.pipeline.article_graphs import inspect_graph
from segcl_core.pipeline.setting_effects import describe_change, describe_state, support_values, with_support, y_values
from segcl_core.runs.run import Run
from segcl_core.translation import _, current_language
from segcl_ui.common import controls
from segcl_ui.common.messages import literal


def settings_sliders(extraction: Extraction, loosest: Graph, run: Run, config: Config) -> Config:
    supports = support_values(inspect_graph(extraction, loosest, run.library, config))
    meaning = SETTINGS["y"].help  # inside _(), an older pybabel would take "y" for a text
    y_help = _(meaning) + " " + _("Each step changes the number of such links in this article.")
    y = _slider("y", y_values(loosest, config.y), config.y, f"y-{run.folder}", y_help, "{:.2f}")
    support_help = _(
        "The share of a kind’s stories that must hold a step of its script. Patterns need the same share of the "
        "training texts. Each value that is offered drops a step or, if no script fits, a pattern."
    )
    support = _slider("min_support", supports, config.min_support, f"support-{run.folder}", support_help, "{:.0%}")
    share = controls.slider("skeleton_share", config.skeleton_share, f"share-{run.folder}", step=0.05, format="percent")
    return with_support(replace(config, y=y, skeleton_share=share), support, loosest)


def _slider(name: str, values: Sequence[float], default: float, key: str, help: str, form: str) -> Any:
    """The value that was chosen for another article stays on offer."""
    options = sorted({*values, default, st.session_state.get(key, default)})
    return st.select_slider(
        _(SETTINGS[name].title),
        options if len(options) > 1 else [default, default + 1],
        default,
        format_func=form.format,
        help=help if len(options) > 1 else _("No other value has an effect on this article."),
        disabled=len(options) == 1,
        key=key,
        persist_state="session",
    )


def show_effect(inspection: Inspection, run: Run, config: Config) -> None:
    subject = (article_id(inspection), run.folder, current_language())
    values = {
        "y": f"{config.y:.2f}",
        "min_support": f"{config.min_support:.0%}",
        "skeleton_share": f"{config.skeleton_share:.0%}",
        "sentence_support": config.sentence_support,
    }
    last_subject, last, last_inspection, message = st.session_state.get("effect", (None,) * 4)
    if subject != last_subject:
        message = describe_state(inspection)
    elif moved := [
        _("{setting}: {old} → {new}.").format(setting=_(SETTINGS[name].title), old=last[name], new=now)
        for name, now in values.items()
        if now != last[name]
    ]:
        message = f"**{' '.join(moved)}** {describe_change(last_inspection, inspection)}"
    st.session_state["effect"] = (subject, values, inspection, message)
    parser = _("Parser: {parser}").format(parser=literal(inspection.extraction.parse.parser))
    st.container(key="effect").caption(f"{message} {parser}")
