"""A run's frequent patterns as cards."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from segcl_core.events.mentions import ENTITY_TYPES
from segcl_core.export.palette import CLASSES
from segcl_core.export.pattern_shape import code_lines, pattern_shape
from segcl_core.maps.pattern_statistics import PatternSummary, summarise
from segcl_core.runs.matches import Matches
from segcl_core.runs.run import Run
from segcl_core.skeleton.codes import vertex_labels
from segcl_core.skeleton.patterns import VERB
from segcl_core.translation import _
from segcl_ui.common.drawing import show_drawing
from segcl_ui.common.visitor import RUN_HASH

_CLASSES_SHOWN = 3


@st.cache_resource(max_entries=4, show_spinner=False, hash_funcs=RUN_HASH)
def summaries_of(run: Run) -> list[PatternSummary]:
    return summarise(run.library, Matches(run), run.documents)


def show_cards(summaries: Sequence[PatternSummary], run: Run, label: str | None, page: int) -> None:
    labels = sorted({document.label for document in run.documents} - {""})
    colours = {label: CLASSES[i % len(CLASSES)] for i, label in enumerate(labels)}
    cards = [_card(summary, run.library.texts, colours, label) for summary in summaries]
    show_drawing(__name__, {"cards": cards, "page": page, "language": run.manifest.config.language, "texts": _texts()})


def _texts() -> dict[str, str]:
    return {
        "entity": _("entity"),
        "predicate": _("predicate"),
        "argument": _("argument"),
        "arrows": _(
            "Arrows run from actor to verb to target; a plain line leads to another party, or to a name in a phrase."
        ),
        "tick": _("The tick on a bar is the class's share of all texts."),
        "classTip": _("{label}: {share} of the texts with this pattern ({count}), against {usual} of all texts."),
        "favours": _("Favours {classes}"),
        "favoursNone": _("Favours no class"),
        "toggleTip": _("Show or hide."),
        "more": _("More examples and the DFS code"),
        "code": _("DFS code"),
    }


def _card(summary: PatternSummary, texts: int, colours: dict[str, str], label: str | None) -> dict[str, Any]:
    kinds = [
        "predicate" if each.startswith(VERB) else "entity" if each in (*ENTITY_TYPES.values(), "entity") else "argument"
        for each in vertex_labels(summary.code)
    ]
    shares = sorted(summary.classes, key=lambda share: share.label != label)[:_CLASSES_SHOWN]
    return {
        "text": summary.text,
        "shape": pattern_shape(summary.code, kinds),
        "code": " ".join(code_lines(summary.code)),
        "support": _("{support:,} of {texts:,} training texts").format(support=summary.support, texts=texts),
        "classes": [
            share._asdict() | {"isFavoured": share.is_favoured, "colour": colours[share.label]} for share in shares
        ],
        "examples": [example._asdict() for example in sorted(summary.examples, key=lambda each: each.label != label)],
    }
