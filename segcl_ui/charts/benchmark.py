"""A benchmark's results as Plotly figures."""

from collections.abc import Sequence
from itertools import groupby

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from segcl_core.evaluation.reported import RELATIVE_TIME
from segcl_core.evaluation.results import MEASURES, Report, Result
from segcl_core.export.palette import CONTRAST, KINDS
from segcl_core.translation import _, translated

_OURS, _OTHERS = CONTRAST["anchor"], KINDS["context"]
_LINEAR_UP_TO = 50  # times SE-GCL's; beside BERT's bar, the others would vanish
_MARGIN = {"l": 0, "r": 10, "t": 10, "b": 0}


def score_dots(results: Sequence[Result], measure: str) -> go.Figure:
    """The best method is at the top, with its spread over the seeds. Bars would need an axis that starts at zero."""
    scored = sorted((own for own in results if own.mean(measure) is not None), key=lambda own: own.mean(measure) or 0)
    means = [own.mean(measure) or 0 for own in scored]
    ends = [mean + own.spread(measure) for mean, own in zip(means, scored, strict=True)]
    names = [own.title for own in scored]
    is_ours = [own.name.startswith("SE-GCL") and not own.name.endswith("untrained") for own in scored]
    dots = go.Scatter(
        x=means,
        y=names,
        mode="markers",
        error_x={"array": [own.spread(measure) for own in scored], "color": _OTHERS, "thickness": 1},
        marker={
            "size": 10,
            "color": [_OURS if ours else _OTHERS for ours in is_ours],
            "symbol": ["diamond" if ours else "circle" for ours in is_ours],
        },
        hoverinfo="skip",
        cliponaxis=False,
    )
    labels = [f"   {mean:.1f}" for mean in means]
    texts = go.Scatter(x=ends, y=names, text=labels, mode="text", textposition="middle right", cliponaxis=False)
    figure = go.Figure([dots, texts])
    room = max(max(ends, default=0) - min(means, default=0), 5) / 8
    figure.update_xaxes(
        showgrid=False,  # a line would run through the labels
        title_text=_axis_title(measure),
        range=[min(means, default=0) - room, max(ends, default=0) + room / 4],
    )
    figure.update_yaxes(range=[-0.6, len(scored) - 0.4], dtick=1, showgrid=False)
    return figure.update_layout(
        height=max(200, 60 + 20 * len(scored)), showlegend=False, hovermode=False, margin=_MARGIN | {"r": 44}
    )


def sweep_lines(results: Sequence[Result], measure: str) -> go.Figure:
    """A panel for each setting, on one scale."""
    sweeps = [list(own) for _name, own in groupby(results, lambda result: result.name)]
    figure = make_subplots(1, len(sweeps), shared_yaxes=True)
    for column, sweep in enumerate(sweeps, start=1):
        values = [own.value for own in sweep]
        line = go.Scatter(
            x=values,
            y=[own.mean(measure) for own in sweep],
            error_y={"array": [own.spread(measure) for own in sweep], "thickness": 1},
            mode="lines+markers",
            line_color=_OURS,
            hovertemplate="%{x}: %{y:.1f}<extra></extra>",
        )
        figure.add_trace(line, row=1, col=column)
        scale = "log" if sweep[0].experiment == "weights" else "linear"
        ticks = {"tickvals": values, "ticktext": [f"{value:g}" for value in values]}
        figure.update_xaxes(title_text=sweep[0].name, type=scale, **ticks, col=column)
    figure.update_yaxes(title_text=_axis_title(measure), col=1)
    return figure.update_layout(height=300, showlegend=False, margin=_MARGIN)


def time_bars(report: Report) -> go.Figure:
    names, times = zip(*report.relative_times().items(), strict=True)
    theirs = [*map(RELATIVE_TIME.get, names)]
    figure = go.Figure()
    for title, own, colour in ((_("Measured"), times, _OURS), (_("The paper’s"), theirs, _OTHERS)):
        pattern = "" if own is times else "/"
        marker = {"color": colour, "pattern_shape": pattern}
        figure.add_bar(x=[*map(translated, names)], y=own, name=title, marker=marker)
    figure.update_traces(texttemplate="%{y:,.1f}×", textposition="outside", cliponaxis=False, hoverinfo="skip")
    figure.update_yaxes(title_text=_("Time, relative to SE-GCL"), showgrid=False)
    if max(times) > _LINEAR_UP_TO:
        figure.update_yaxes(type="log", dtick=1, tickformat=",")
    return figure.update_layout(height=300, margin=_MARGIN | {"t": 20})


def _axis_title(measure: str) -> str:
    return _("{measure}, %").format(measure=translated(MEASURES[measure]))
