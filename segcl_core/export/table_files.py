"""A benchmark's tables as files to publish: Markdown, LaTeX and CSV. They are always in English."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from segcl_core.evaluation.registry import entry_of
from segcl_core.evaluation.results import EXPERIMENTS, MEASURES, Report, Result
from segcl_core.evaluation.tables import Table, best_in, table_of
from segcl_core.translation import speaking

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "±": r"$\pm$", "†": r"\dag{}", "‡": r"\ddag{}"}
    | {"Δ": r"$\Delta$", "η": r"$\eta$", "θ": r"$\theta$", "ₑ": "$_e$", "ₛ": "$_s$", "’": "'", "“": "``", "”": "''"}
)


@speaking("en")
def as_markdown(report: Report) -> str:
    lines = [_markdown(report.summary)]
    for title, table in _tables(report):
        rows = [[f"**{text}**" if is_best else _markdown(text) for text, is_best in row] for row in table.rows]
        cells = [table.heads, ["---"] * len(table.heads), *rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines += ["", f"## {title}", "", *(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)]
        lines += ["", _markdown(" ".join(table.notes))] if table.notes else []
    return "\n".join(lines)


@speaking("en")
def as_latex(report: Report) -> str:
    lines = [r"% Needs \usepackage{booktabs} and \usepackage{graphicx}."]
    for title, table in _tables(report):
        rows = [[rf"\textbf{{{_latex(text)}}}" if best else _latex(text) for text, best in row] for row in table.rows]
        heads, *body = (" & ".join(row) + r" \\" for row in [[*map(_latex, table.heads)], *rows])
        columns = "l" + "".join("p{6cm}" if head == "Note" else "r" for head in table.heads[1:])
        lines += [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_latex(' '.join([title.partition(' (')[0] + '.', report.summary, *table.notes]))}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", heads, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(lines)


def as_csv(report: Report) -> str:
    """A row for each result, with numbers as numbers. No cell begins with a user's text, so none can be a formula."""
    rows, text = [_csv_row(report, result) for result in report.results], io.StringIO()
    heads = [head for head in rows[0] if any(row[head] != "" for row in rows)]
    writer = csv.DictWriter(text, heads, extrasaction="ignore", lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().rstrip("\n")


class Format(NamedTuple):
    title: str
    ending: str
    write: Callable[[Report], str]


FORMATS = {
    "markdown": Format("Markdown", "md", as_markdown),
    "latex": Format("LaTeX", "tex", as_latex),
    "csv": Format("CSV", "csv", as_csv),
    "json": Format("JSON", "json", Report.as_json),
}


def _tables(report: Report) -> Iterator[tuple[str, Table]]:
    return ((title, table_of(report, name)) for name, title in EXPERIMENTS.items() if report.of(name))


def _csv_row(report: Report, result: Result) -> dict[str, Any]:
    row: dict[str, Any] = {"experiment": result.experiment, "name": result.name}
    row |= {"value": "" if result.value is None else result.value, "seeds": len(result.runs)}
    for measure in (*MEASURES, "seconds"):
        mean = result.mean(measure)
        row[measure] = "" if mean is None else round(mean, 3)
        row[f"{measure}_sd"] = round(result.spread(measure), 3) if mean is not None and len(result.runs) > 1 else ""
    entry, test = entry_of(result.name) if result.experiment == "methods" else None, report.paired_test(result)
    return row | {
        "best_in": " ".join(measure for measure in MEASURES if best_in(report, result, measure)),
        "accuracy_minus_segcl": round(test.gain, 3) if test else "",
        "p": float(f"{test.p:.3g}") if test else "",
        "sees_labels": int(entry.sees_labels) if entry else "",
        "sees_test_texts": int(entry.sees_test_texts) if entry else "",
        "settings": " ".join(f"{name}={value}" for name, value in result.settings.items()),
        "note": result.failure and f"Not run. {result.failure}",
    }


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[|]|<(?! )", r"\\\g<0>", " ".join(text.split()))


def _latex(text: str) -> str:
    return re.sub(r"^-(?=\d)", "$-$", text.translate(_LATEX))
