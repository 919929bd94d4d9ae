"""The loss curves, as Plotly figures."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from segcl_core.export.palette import CONTRAST, LOSSES
from segcl_core.translation import N_, _

History = Sequence[dict[str, float]]

_CURVES = {
    "event": N_("Event loss ζ<sub>e</sub>"),
    "structure": N_("Structure loss ζ<sub>s</sub>"),
    "upper": N_("Upper bound ζ<sub>u</sub>"),
    "total": N_("Weighted total ζ"),
    "active": N_("Triplets still active"),
}
_COLOURS = LOSSES | {"active": CONTRAST["negative"]}
_MOST_POINTS = 500  # on a curve


def loss_curves(histories: Mapping[str, History], epochs: int) -> go.Figure:
    """Each loss has its own panel, as the weighted total can be far larger. Only the last run's lines are solid."""
    halves = [[{"colspan": 2}, None] * 3, [{"colspan": 3}, None, None] * 2]
    titles, panels = [_(title) for title in _CURVES.values()], [(1, 1), (1, 3), (1, 5), (2, 1), (2, 4)]
    figure = make_subplots(2, 6, specs=halves, subplot_titles=titles, vertical_spacing=0.24, horizontal_spacing=0.08)
    hover = _("epoch {epoch}: {value}")
    for name, (row, column) in zip(_CURVES, panels, strict=True):
        value = "%{y:.0%}" if name == "active" else "%{y:.4g}"
        for number, (run, history) in enumerate(histories.items(), start=1):
            steps = [step for step in history[:: len(history) // _MOST_POINTS + 1] if name in step]
            curve = go.Scatter(
                x=[step["epoch"] for step in steps],
                y=[step[name] for step in steps],
                mode="lines" if len(steps) > 1 else "markers",
                line={"color": _COLOURS[name], "dash": "solid" if number == len(histories) else "3px,3px"},
                hovertemplate=f"{run} {hover.format(epoch='%{x:.2f}', value=value)}<extra></extra>",
            )
            figure.add_trace(curve, row=row, col=column)
    figure.update_xaxes(range=[0, max(epochs, 1)], title_standoff=4)
    figure.update_yaxes(rangemode="nonnegative", exponentformat="power", minexponent=4)
    figure.update_yaxes(range=[0, 1.05], tickformat=".0%", row=panels[-1][0], col=panels[-1][1])
    figure.update_annotations(font_size=14)
    figure.update_xaxes(title_text=_("epoch"), row=2)
    return figure.update_layout(height=340, showlegend=False, margin={"l": 0, "r": 10, "t": 30, "b": 0})
