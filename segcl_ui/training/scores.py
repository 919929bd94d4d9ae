"""A run's scores beside those of the untrained encoder and of TF-IDF."""

from collections import defaultdict
from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segcl_core.runs.records import TFIDF, TRAINED, UNTRAINED, read_summary
from segcl_core.runs.run import Run
from segcl_core.translation import N_, _, translated
from segcl_ui.common.messages import literal, show_table

_SCORES = {
    "five_shot": (
        N_("Five-shot accuracy"),
        N_("A text gets the class whose five labelled examples have the nearest mean."),
    ),
    "accuracy": (N_("Accuracy"), N_("Logistic regression on all training labels; for TF-IDF, a linear SVM.")),
}
_GEOMETRY = {
    "alignment": (N_("Alignment"), N_("The squared distance between two halves of one text. Lower is better.")),
    "uniformity": (
        N_("Uniformity"),
        N_("0 if all texts lie at one point, about −4 if they spread evenly. Lower is better."),
    ),
}
_TABLE_ROWS = {"five_shot": N_("Five-shot, %"), "accuracy": N_("Accuracy, %")}


def show_scores(run: Run, place: DeltaGenerator) -> None:
    """The scores go in `place`, and warnings go below it. A run without labels shows its geometry."""
    if (summary := read_summary(run)) is None:
        return
    measures, form = (_SCORES, "{:.1f}%") if summary.scores else (_GEOMETRY, "{:.2f}")
    by_method = summary.scores or summary.geometry
    caveat = _("The demo texts are model-written, so this score says nothing about real news.") * run.is_built_in
    for column, (name, (title, meaning)) in zip(place.columns(2), measures.items(), strict=True):
        figures = {method: form.format(values[name]).replace("-", "−") for method, values in by_method.items()}
        baselines = " · ".join(f"{_(method)} {figures[method]}" for method in (UNTRAINED, TFIDF) if method in figures)
        about = f"{_(meaning)} {literal(translated(summary.method))} {caveat}".rstrip()
        column.metric(_(title), figures[TRAINED], baselines, delta_color="off", delta_arrow="off", help=about)
    for warning in summary.warnings:
        st.warning(literal(translated(warning)), icon=":material/warning:")


def show_score_table(runs: Mapping[str, Run]) -> None:
    """A column for each run, under its key in `runs`."""
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for column, summary in zip(runs, map(read_summary, runs.values()), strict=True):
        if summary and (scores := summary.scores):
            for name, title in _TABLE_ROWS.items():
                rows[_(title)][column] = f"{scores[TRAINED][name]:.1f} ({scores[UNTRAINED][name]:.1f})"
            rows[_("TF-IDF accuracy, %")][column] = f"{scores[TFIDF]['accuracy']:.1f}"
        if summary and (geometry := summary.geometry):
            for name, (title, _meaning) in _GEOMETRY.items():
                figures = f"{geometry[TRAINED][name]:.2f} ({geometry[UNTRAINED][name]:.2f})"
                rows[_(title)][column] = figures.replace("-", "−")
    show_table(
        (_("Scores"), *runs), [(title, *(row.get(column, "–") for column in runs)) for title, row in rows.items()]
    )
    if rows:
        st.caption(_("Scores before training are in brackets. Lower alignment and uniformity are better."))
