"""A run's scripts as cards."""

from math import ceil
from typing import Any

import streamlit as st

from segcl_core.export.article_view.content import event_tags
from segcl_core.export.article_view.script import step_words
from segcl_core.export.article_view.texts import mark_titles
from segcl_core.export.of_scripts import describe_pattern
from segcl_core.export.pattern_shape import code_lines
from segcl_core.export.script_shape import script_shape
from segcl_core.runs.run import Run
from segcl_core.runs.scripts import name_script, named_library
from segcl_core.skeleton.scripts import Script
from segcl_core.translation import _, current_language, joined
from segcl_ui.common.drawing import show_drawing
from segcl_ui.common.messages import showing_errors
from segcl_ui.common.visitor import visitor_folder

CARDS = 12  # on a page


def show_scripts(run: Run, words: str) -> None:
    def rename() -> None:
        if (asked := st.session_state["script_cards"].get("name")) and any(s.name == asked[0] for s in found.scripts):
            with showing_errors():
                name_script(run, asked[0], str(asked[1])[:60], visitor_folder())

    found = named_library(run, visitor_folder()).scripts
    if found.is_built_in:
        about = _(
            "These scripts come with the app. They were mined from public news corpora, whose sentences cannot be "
            "shown here. Train on your own texts to get their scripts, with examples."
        )
    else:
        about = _("Mined from this run’s training texts. A kind of story is a label or, without labels, a cluster.")
    st.caption(about)
    if not found.scripts:
        st.info(
            _("No kind of story in this run has five typical steps. That needs more texts of a kind, or longer ones.")
        )
        return
    if not (scripts := [script for script in found.scripts if script.has_words(words)]):
        st.info(_("No script has these words in its name, its steps or its parties. Clear the search."))
        return
    cards = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        key = f"scripts-page-{hash((str(run.folder), words))}"
        page = st.pagination(ceil(len(scripts) / CARDS), key=key, persist_state="session")
        st.caption(_("{count:,} of {total:,} scripts").format(count=len(scripts), total=len(found.scripts)))
    with cards:
        data = {"cards": [*map(_card, scripts[(page - 1) * CARDS : page * CARDS])], "page": page, "texts": _texts()}
        show_drawing(__name__, data | {"language": run.manifest.config.language}, on_name_change=rename)


def _texts() -> dict[str, str]:
    return mark_titles() | {
        "legend": _(
            "Steps run from top to bottom, each with the share of texts that hold it. Arrows run from actor to target."
        ),
        "rename": _("Rename"),
        "renameTip": _("Type a name and press Enter. An empty name brings back the first one."),
        "toggleTip": _("Show or hide."),
        "examples": _("Examples"),
        "patterns": _("Patterns and DFS codes"),
        "letters": _("A letter is any party. The same letter is the same party."),
    }


def _card(script: Script) -> dict[str, Any]:
    def support(count: int) -> str:
        return _("{support:,} of {texts:,} texts").format(support=count, texts=script.texts)

    steps = [
        {"words": step_words(script, step), "verbs": joined(step.verbs[1:6]), "support": support(step.support)}
        | {"examples": [{"quote": event.parts, "tags": event_tags(event)} for event in step.examples]}
        for step in script.steps
        if step.examples
    ]
    return {
        "name": script.name,
        "title": script.title(current_language()),
        "size": _("{texts:,} texts").format(texts=script.texts),
        "shape": script_shape(script),
        "steps": steps,
        "patterns": [
            {"words": describe_pattern(code), "support": support(count), "code": " ".join(code_lines(code))}
            for code, count in script.patterns
        ],
    }
